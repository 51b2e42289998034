"""One conversation out of a session, with each turn as the model issued it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from replay.analysis.session import Journey, Session
from replay.dialects import shapes
from replay.model import Finding, Message


@dataclass(frozen=True)
class Said:
    """An assistant turn, and the result of each of its calls where one was recorded."""

    message: Message
    results: tuple[str | None, ...]
    origin: Journey | None = None
    """None for a turn from before the recording, of which there is only the copy that came back."""


def telling_request(session: Session, findings: Sequence[Finding]) -> Journey | None:
    """The request that shows the first finding, or else the end of the longest conversation."""
    sent = [each for each in session.journeys if each.last.request.messages]
    for finding in findings:
        for journey in sent:
            if finding.witnesses[-1:] == (journey.moment,) and not _is_outage(finding):
                return journey

    def length(journey: Journey) -> tuple[bool, bool, int, bool]:
        messages = [m for each in lineage(session, journey) for m in each.last.request.messages]
        looped = any(message.answers for message in messages)
        return not journey.broken, looped, len(messages), bool(journey.issued)

    return max(sent, key=length, default=None)


def _is_outage(finding: Finding) -> bool:
    return finding.kind == "status" and finding.severity == "warning"


def lineage(session: Session, journey: Journey) -> list[Journey]:
    """The requests whose answers led up to `journey`, and then itself."""
    line = [journey]
    while parent := _parent(session, line[-1]):
        line.append(parent)
    return line[::-1]


def _parent(session: Session, journey: Journey) -> Journey | None:
    request = journey.last.request
    if carried := [turn for leg in journey.legs for turn in leg.carried]:
        return max((session.origin[turn] for turn in carried), key=lambda each: each.moment)
    if not request.on_server:
        return None
    links = ("previous_response_id", "thread.previous_message_id")
    named = [shapes.at(request.parameters, path) for path in links]
    named += (item.get("id") for m in request.messages for item in m.raw.get("items", ()))
    held_in = request.parameters.get("conversation")
    for earlier in reversed(session.journeys[: session.journeys.index(journey)]):
        if earlier.issued:
            body = earlier.last.reply.body
            ids = [each.get("id") for each in (body, *(body.get("output") or ()))]
            together = held_in and held_in == earlier.last.request.parameters.get("conversation")
            if together or any(id_ and id_ in named for id_ in ids):
                return earlier
    return None


def thread(session: Session, journey: Journey) -> Iterator[str | Said]:
    """User texts and turns up to `journey`. Each request gives only what is new in it, so a turn
    that a later one trimmed, damaged or left on the server is still whole."""
    parent = None
    for each in lineage(session, journey):
        messages = each.last.request.messages
        start = 0
        if parent and parent.issued:
            start = _after(parent, each)
            issued = parent.issued.message
            yield Said(issued, _results(issued, messages, start), parent)
        for at, message in enumerate(messages[start:], start):
            if message.role == "user":
                yield message.text or ""
            elif message.role == "assistant":
                yield Said(message, _results(message, messages, at + 1))
        parent = each


def _after(parent: Journey, journey: Journey) -> int:
    """Where the new messages begin: behind the parent's answer, in however many pieces it came."""
    messages = journey.last.request.messages
    held = journey.last.carried.get(parent.issued) if parent.issued else None
    if held and held.message:
        start = messages.index(held.message)
    elif journey.last.request.on_server == "history":
        start = 0
    else:
        start = max((at + 1 for at, m in enumerate(messages[:-1]) if m.role == "user"), default=0)
    later = range(start, len(messages))
    return next((at for at in later if messages[at].role != "assistant"), len(messages))


def _results(turn: Message, messages: Sequence[Message], start: int) -> tuple[str | None, ...]:
    """By id, or else in order: the ids may be what was damaged."""
    following: list[tuple[str, str]] = []
    for message in messages[start:]:
        if message.role == "assistant":
            break
        following += zip(message.answers, message.results, strict=False)
    anywhere = [pair for m in messages for pair in zip(m.answers, m.results, strict=False)]
    ids = [call.id for call in turn.calls]
    by_id = {i: text for i, text in (*anywhere, *following) if i and ids.count(i) == 1}
    spare = (text for id_, text in following if id_ not in by_id)
    return tuple(by_id[id_] if id_ in by_id else next(spare, None) for id_ in ids)
