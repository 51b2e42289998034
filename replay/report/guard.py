"""What the guard says of each kind of loss, miss and failure, and what it did for a result."""

from typing import TYPE_CHECKING

from replay.model import Result

if TYPE_CHECKING:
    from replay.guard.proxy import News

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
    "user's or model's, or have had its calls, its question or its history changed",
    "ambiguous": "two different answers fit it, and the wrong one would be worse than none",
    "bound": "its signature is bound to a prompt, tools or messages that have changed since, so "
    "the endpoint would refuse it",
    "signed": "the request is signed over its body, so a change would be refused",
    "unlisted": "it is in a field that the endpoint's contract is not known to take back",
    "failed": "the guard failed on this request",
}
_UNRECOGNISED = (
    "it restores state only to a turn whose calls, or text, come back as they were issued"
)
_NO_LOSS = "it only puts lost state back, and this fault is of another kind"


def sentence(news: "News", *, observe: bool) -> str:
    if news.what == "failure":
        return f"{news.kind}. Traffic still flows"
    if news.what == "miss":
        return f"missed: a tool turn went on without its state, because {_MISSES[news.kind]}"
    done = "The guard would put it back" if observe else "The guard puts it back, as a stopgap"
    return (
        f"the client {_LOSSES[news.kind].format(news.field)}. {done}. Fix the client: it must keep "
        f"{news.field} with the model's turn, and send it back as it came"
    )


def effect(result: Result) -> str:
    """Return what the guard did for the result, or would do. It is empty if nothing is known."""
    if not result.guard:
        return ""
    if not result.guard.ran:
        return "The guard would put back what was lost here: `hopreplay guard` is a stopgap."
    restored = dict.fromkeys(each.field for each in result.findings if each.restored)
    left = [each for each in result.findings if each.severity == "error"]
    said = []
    if restored:
        said.append(f"The app loses {' and '.join(map(str, restored))}, and the guard put it back.")
    if left:
        reasons = [_MISSES[each] for each in result.guard.misses]
        lost = any(each.kind in _LOSSES and each.trip for each in left)
        why = "; ".join(reasons) or (_UNRECOGNISED if lost else _NO_LOSS)
        lacking = "a tool turn went on without its state, because " if reasons else ""
        said.append(f"The guard does not cure this app: {lacking}{why}.")
    return " ".join(said) or "The guard put nothing back."
