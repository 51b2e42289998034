"""Finds the texts that derive from an issued one: a piece, or a wrapped or damaged copy."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from replay.analysis import Session
from replay.dialects import SIGNATURE_IN_ID, reasoning_in_tags, standard_base64
from replay.model import Call, Message, Value
from replay.tracking.compare import SLOTS
from replay.tracking.differences import unlisted_state
from replay.tracking.exchanges import HopExchange
from replay.tracking.history import hiding_places
from replay.tracking.likeness import Likeness, likeness
from replay.tracking.matching import mentions_calls
from replay.wire import shapes

_DISTINCTIVE = 8
"""A text shorter than this may occur in a longer one by chance."""
_NO_STATE = re.compile(
    r"(?i)(^| )((tool_)?(arguments|args|input)( |$)|(\S*name|role|type|status)$)"
)


class Part(NamedTuple):
    source: str
    start: int
    end: int
    change: Literal["", "alphabet", "damage"] = ""


def whole(text: str) -> Part:
    return Part(text, 0, len(text))


class DerivedTexts:
    """The parts of each derived text.

    A text is compared with its own turn only, which keeps the work linear and chance matches rare.
    """

    def __init__(self, session: Session) -> None:
        issued = [turn.message for turn in session.turns]
        values = [value for message in issued for value in _values(message)]
        self.opaque = {value.text for value in values if value.opaque}
        self.parts: dict[str, list[Part]] = {}
        self._issued = {value.text for value in values}
        self.blobs: set[str] = set()
        """The texts in which a hop may hide a value."""
        for origin, held in _pairs(session):
            self._relate(_values(origin), held)
            for value in origin.state:
                self.blobs.update(hiding_places(value, held, self._issued))
        self.unlisted = {
            text
            for turn in session.turns
            for text in unlisted_state(turn.message, turn.origin.dialect)
        }
        """The texts that look like state, in fields that no dialect lists."""
        for tap in (tap for path in session.paths for tap in path.taps):
            self._relate_questions(session, tap)
            self._relate_retold_calls(tap)
            self._relate_continuation(tap)

    def _relate_continuation(self, tap: HopExchange) -> None:
        """A client may send the token of an unfinished answer in the other base64 alphabet."""
        if token := tap.request.continuation:
            self.opaque.add(token)
            for _, text in shapes.leaves(tap.request.parameters):
                if text and text != token and standard_base64(text) == token:
                    self.parts[text] = [whole(token)._replace(change="alphabet")]

    def _relate_questions(self, session: Session, tap: HopExchange) -> None:
        """A turn may be known only by its question, which the app has since put in a template."""
        questions, question = {}, None
        for message in tap.request.messages:
            questions[id(message)] = question = message if message.role == "user" else question
        for turn, held in tap.returned.items():
            now = questions.get(id(held.message), question if held.as_text else None)
            if not now or now.text == turn.context.question:
                continue
            earlier = reversed(session.origin[turn].last.request.messages)
            then = next((each for each in earlier if each.role == "user"), None)
            source, text = _longest_text(then), _longest_text(now)
            if source and text and source != text and source not in self.parts:
                piece = _piece(text, [source], None)
                self.parts.setdefault(text, piece or [whole(source), whole(text)])

    def _relate_retold_calls(self, tap: HopExchange) -> None:
        """A round that was flattened to text is known by the names, ids and arguments in it."""
        for turn in (turn for turn, held in tap.returned.items() if held.as_text):
            marks = [
                mark
                for call in turn.message.calls
                for mark in (call.id, call.name, *_argument_texts(call))
            ]
            for message in tap.request.messages:
                if mentions_calls(message, turn.message) and (text := _longest_text(message)):
                    parts = self.parts.get(text) or [whole(text)]
                    told = (whole(mark) for mark in marks if mark and mark != text and mark in text)
                    self.parts[text] = [*dict.fromkeys((*parts, *told))]

    def _relate(self, values: Sequence[Value], held: Message) -> None:
        leaves = [leaf for leaf in shapes.leaves(held.raw) if leaf.text]
        intact = {leaf.text for leaf in leaves}
        last = None
        for path, text in leaves:
            assert text
            if _NO_STATE.search(" ".join(path)) or (
                shapes.unpacked(text) is not text and not shapes.is_state(path)
            ):
                continue
            id_, joint, signature = text.partition(SIGNATURE_IN_ID)
            if joint and signature:
                self._relate(values, Message(None, "assistant", raw={"signature": signature}))
                self.parts[text] = [whole(id_ + joint), whole(signature)]
                continue
            candidates = [value for value in values if _may_be(value, path) and value.text != text]
            wrapped = [v for v in values if v.field != "content" or shapes.is_content(path)]
            if text in self._issued:
                parts = _wrapping(text, wrapped, intact)
            else:
                sources = [value.text or "" for value in candidates]
                parts = (
                    _recoded(text, values)
                    or _piece(text, sources, last)
                    or _wrapping(text, wrapped, intact)
                    or _damaged(text, candidates, path)
                )
            if parts:
                last = self.parts.setdefault(text, parts)[-1]


def _pairs(session: Session) -> Iterator[tuple[Message, Message]]:
    """Yield each issued message, paired with each form in which a hop held it."""
    for path in session.paths:
        for tap in path.taps:
            if path.issued and tap.reply.message:
                yield path.issued.message, tap.reply.message
            yield from (
                (t.message, held.message) for t, held in tap.returned.items() if held.message
            )
    moments = [(turn, each.moment) for each in session.paths for turn in each.last.returned]
    for turn, moment in (*moments, *((turn, float("inf")) for turn in session.turns)):
        for shown in session.shown.values():
            if (kept := shown.find(turn.message, moment)) and kept.message:
                yield turn.message, kept.message


def _values(message: Message) -> list[Value]:
    """Return a message's state, tagged reasoning and visible text, longest first."""
    said = message.text or ""
    state = (Value(v.field, text, v.kind) for v in message.state for text in v.texts)
    values = (*state, Value("think", reasoning_in_tags(said)), Value("content", said))
    return sorted((v for v in values if (v.text or "").strip()), key=lambda v: -len(v.text or ""))


def _longest_text(message: Message | None) -> str:
    said = (message and message.text) or ""
    texts = (leaf.text or "" for leaf in shapes.leaves(message.raw if message else None))
    return max((text for text in texts if text in said), key=len, default="")


def _argument_texts(call: Call) -> list[str]:
    arguments = shapes.unpacked(call.arguments)
    return [leaf.text for leaf in shapes.leaves(arguments) if leaf.text and leaf.text.strip()]


def _may_be(value: Value, path: tuple[str, ...]) -> bool:
    """Whether `path` is a place where a damaged copy of `value` could be."""
    if value.opaque:
        return bool(re.search(SLOTS[value.kind], " ".join(path)))
    if value.field in ("content", "think"):
        return shapes.is_content(path)
    return not (shapes.is_content(path) or re.search(r"(?i)(id|format|signature)$", path[-1]))


def _recoded(text: str, values: Sequence[Value]) -> list[Part]:
    bare = standard_base64(text).rstrip("=")
    opaque = (value.text or "" for value in values if value.opaque)
    same = (signature for signature in opaque if standard_base64(signature).rstrip("=") == bare)
    return [whole(signature)._replace(change="alphabet") for signature in same][:1]


def _piece(text: str, sources: Sequence[str], last: Part | None) -> list[Part]:
    """Return where `text` lies in one of `sources`, if it does.

    `last` is the previous piece in the same message, since an app may store one text in several
    parts.
    """
    if last and last.source in sources and last.source.startswith(text, last.end):
        return [Part(last.source, last.end, last.end + len(text))]
    for source in sources if text.strip() else ():
        start = source.find(text)
        if start < 0 or len(text) < min(_DISTINCTIVE, len(source)):
            continue
        if start and source.endswith(text):
            start = len(source) - len(text)
        return [Part(source, start, start + len(text))]
    return []


def _wrapping(text: str, values: Sequence[Value], intact: set[str | None]) -> list[Part]:
    for at, value in enumerate(values):
        source = value.text or ""
        core = source if source in text else source.strip()
        distinctive = source not in intact or (
            len(core) >= _DISTINCTIVE and len(source) < len(text)
        )
        if distinctive and core in text:
            start, parts = source.index(core), []
            for between in text.split(core):
                parts += _wrapping(between, values[at + 1 :], intact) or [whole(between)]
                parts.append(Part(source, start, start + len(core)))
            return parts[:-1]
    return []


def _damaged(text: str, candidates: Sequence[Value], path: tuple[str, ...]) -> list[Part]:
    for value in candidates:
        source = value.text or ""
        named = shapes.is_state(path)
        if likeness(text, source, opaque=value.opaque, named=named) >= Likeness.SIMILAR:
            return [whole(source)._replace(change="damage")]
    return []
