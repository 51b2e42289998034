"""What to do about a finding, and what the guard did or would do about it."""

from typing import TYPE_CHECKING

from replay.contracts.case import MEANINGS
from replay.model import Finding, Fix, Result

_FIXES: dict[Fix, str] = {
    "sdk": "Fix the SDK code that parses the response or joins the stream's chunks.",
    "memory": "Fix the code that copies the message into memory.",
    "storage": "Fix the schema, the serializer or the queue consumer; a retry won't help.",
    "adapter": "Fix the code that turns the stored messages into a request.",
    "gateway": "Fix the gateway's version or settings.",
    "messages": (
        "Fix the order and ids of the messages: send the model's message whole, then its results."
    ),
    "parameters": "Fix the request's parameters.",
    "endpoint": "Look at the endpoint: its version, its parsers and its chat template.",
    "unknown": (
        "Send the same conversation straight to the endpoint. If that fails too, look at the "
        "endpoint. Otherwise, look at the app or its gateway."
    ),
}
_FOR_CULPRIT = {
    "model": "Look at the model: its prompt, its sampling settings and its weights.",
    "parser": "Look at the server's parsers: their version, and whether they fit this model.",
}
_CURES = {
    "renamed": "Send the value under the name that the endpoint reads.",
    "duplicated": "Send the value only under the name that the endpoint reads.",
    "forbidden": "Leave the field out.",
    "added": "Send the turn back as it was issued, with nothing added.",
}
_RULE_CURES = {
    MEANINGS["empty_text"][1]: "Leave the empty block out, even if the endpoint issued it.",
    MEANINGS["split_results"][1]: "Send all the results of one turn's calls in one message.",
}
_ROUND_CURES = {
    "error": (
        "Add the model's turn and its results to the history before the next request. "
        "Trim or summarise only older rounds."
    ),
    "warning": "If the app trims its history on purpose, there is nothing to fix.",
}


def advice(finding: Finding, *, with_causes: bool = True) -> str:
    """Return what to do, on one line. A report that has room lists the causes by itself."""
    said = [_general_advice(finding), finding.remedy]
    if finding.causes and with_causes:
        causes = "; ".join(f"({number}) {each}" for number, each in enumerate(finding.causes, 1))
        said.insert(0, f"Possible causes, the likeliest first: {causes}.")
    return " ".join(filter(None, said))


def _general_advice(finding: Finding) -> str:
    if code := finding.located and finding.located.code:
        where = f"Report it to {code.package}, or override" if code.package else "Change"
        return f"{where} the function {code.function}: it must keep {finding.name} unchanged."
    if finding.culprit:
        return _FOR_CULPRIT[finding.culprit]
    if finding.remedy and finding.fix in ("storage", "adapter") and not finding.hop:
        return ""  # it is about a stored conversation, which has no hops
    if finding.remedy and finding.error and not finding.trip:
        return ""  # a refusal's remedy is the whole of it
    if finding.kind == "budget":
        if finding.severity == "error":
            return "Lower the reasoning effort, or raise the budget."
        return "Run it with --live, against a real model."
    if finding.fix == "unknown" and finding.remedy and not finding.hop:
        return ""
    if finding.fix == "unknown" and finding.hop:
        return (
            f"Look at the code before the hop {finding.hop}. For closer advice, give that hop a "
            "`layer`, or add a probe before it."
        )
    if finding.kind == "status" and finding.severity == "warning" and finding.error:
        return "Record it again once the endpoint answers."
    if is_about_a_round(finding):
        return _ROUND_CURES[finding.severity]
    if cure := _cure(finding):
        return cure if finding.fix == "messages" else f"{_FIXES[finding.fix]} {cure}"
    inside = [seen for seen in finding.trip[1:] if not seen.response and seen.hop != finding.hop]
    if finding.fix == "adapter" and finding.after in (None, finding.hop) and not inside:
        return (  # no hop shows the inside of the app, so the fault may be at either end of it
            "Check where the app saves the model's answer, and where it builds the next request. "
            f"Both must keep {finding.name or 'the turn'} unchanged."
        )
    return _FIXES[finding.fix]


def _cure(finding: Finding) -> str | None:
    """Return what to send instead, where naming the layer would not make that plain."""
    if is_foreign(finding):
        return "Leave a model's state out of requests to any other model or host."
    if finding.kind == "order" and finding.after:
        return (
            "Send each turn back in one piece, with each value on the turn that issued it, in its "
            "original position."
        )
    rule_cures = (_RULE_CURES.get(seen.note) for seen in finding.trip)
    return next(filter(None, rule_cures), _CURES.get(finding.kind))


def is_about_a_round(finding: Finding) -> bool:
    """Return whether a whole round is missing: the turn, and its results too."""
    return (finding.kind, finding.fix) == ("dropped", "messages") and not finding.trip


def is_foreign(finding: Finding) -> bool:
    """Return whether the value arrived intact, and only its recipient is wrong."""
    return finding.kind == "forbidden" and len(finding.trip) > 1 and not finding.trip[-1].fault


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
    "it restores state only to a turn whose calls, or text, come back as they were issued, "
    "and it replaces no text that may be another answer's"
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
