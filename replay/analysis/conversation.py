"""One conversation out of a session, with each turn as the model issued it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from replay.analysis.session import Session
from replay.model import Finding, Message
from replay.tracking.exchanges import RequestPath


@dataclass(frozen=True)
class RecordedTurn:
    """An assistant turn, and the result of each of its calls where one was recorded."""

    message: Message
    results: tuple[str | None, ...]
    origin: RequestPath | None = None
    """None for a turn from before the recording, of which there is only the copy that came back."""


def telling_request(session: Session, findings: Sequence[Finding]) -> RequestPath | None:
    """The request that shows the first finding, or else the end of the longest conversation."""
    sent = [each for each in session.paths if each.last.request.messages]
    for finding in findings:
        for path in sent:
            if finding.moments[-1:] == (path.moment,):
                return path

    def length(path: RequestPath) -> tuple[bool, bool, int, bool]:
        messages = [m for each in lineage(session, path) for m in each.last.request.messages]
        looped = any(message.answers for message in messages)
        return not path.broken, looped, len(messages), bool(path.issued)

    return max(sent, key=length, default=None)


def lineage(session: Session, path: RequestPath) -> list[RequestPath]:
    """The requests whose answers led up to `path`, and then itself."""
    line = [path]
    while parent := _parent(session, line[-1]):
        line.append(parent)
    return line[::-1]


def _parent(session: Session, path: RequestPath) -> RequestPath | None:
    origins = (session.origin[turn] for tap in path.taps for turn in tap.returned)
    return max(origins, key=lambda each: each.moment, default=None)


def thread(session: Session, path: RequestPath) -> Iterator[str | RecordedTurn]:
    """User texts and turns up to `path`. Each request gives only what is new in it, so a turn
    that a later one trimmed, damaged or left on the server is still whole."""
    parent = None
    for each in lineage(session, path):
        messages = each.last.request.messages
        start = 0
        if parent and parent.issued:
            start = _after(parent, each)
            issued = parent.issued.message
            yield RecordedTurn(issued, _results(issued, messages, start), parent)
        for at, message in enumerate(messages[start:], start):
            if message.role == "user":
                yield message.text or ""
            elif message.role == "assistant":
                yield RecordedTurn(message, _results(message, messages, at + 1))
        parent = each


def _after(parent: RequestPath, path: RequestPath) -> int:
    """Where the new messages begin: behind the parent's answer, in however many pieces it came."""
    messages = path.last.request.messages
    held = path.last.returned.get(parent.issued) if parent.issued else None
    if held and held.message:
        start = messages.index(held.message)
    elif path.last.request.on_server == "history":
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
