"""What the guard says, once for each kind of loss, miss and failure."""

from replay.commands.guard import News

_LOSSES = {
    "dropped": "dropped {}",
    "nulled": "set {} to null",
    "emptied": "emptied {}",
    "altered": "cut or altered {}",
    "placeholder": "sent a placeholder for {}",
    "renamed": "renamed {}",
    "moved": "moved {} into the content",
    "order": "put {} in another place",
}
_MISSES = {
    "unknown": "the guard has no turn that fits it. It may be older than the store, be another "
    "caller's or model's, or have had its calls or its history changed",
    "ambiguous": "two different answers fit it, and the wrong one would be worse than none",
    "bound": "its signature is bound to a prompt, tools or messages that have changed since, so "
    "the endpoint would refuse it",
    "signed": "the request is signed over its body, so a change would be refused",
}


def sentence(news: News, *, observe: bool) -> str:
    if news.what == "failure":
        return f"{news.kind}. Traffic still flows"
    if news.what == "miss":
        return f"missed: a tool turn went on without its state, because {_MISSES[news.kind]}"
    done = "The guard would put it back" if observe else "The guard puts it back, as a stopgap"
    return (
        f"the client {_LOSSES[news.kind].format(news.field)}. {done}. Fix the client: it must keep "
        f"{news.field} with the model's turn, and send it back as it came"
    )
