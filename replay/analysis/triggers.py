"""What set a fault off, such as "cut after 255 characters" or "only with parallel calls".

A trigger is told only where the evidence shows it, and it holds no conversation text.
"""

import html
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from replay.analysis.session import Session
from replay.dialects import ALL_KEYS, without_tags
from replay.model import Finding, Message
from replay.model.recording import CALLS
from replay.tracking.chain import Chain
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.required_values import ABSENT
from replay.tracking.trips import Trip
from replay.tracking.turns import IssuedTurn

_PARALLEL, _TEXT, _EMPTY = "parallel calls", "text beside a call", "empty reasoning"
_STRIPPED = "white space stripped at its edges"
_EMOJI = r"\U00010000-\U0010ffff\ud800-\udfff\u2600-\u27bf\u200d\ufe0f"
_BASE64 = str.maketrans("-_", "+/")
_ESCAPES = ("backslashreplace", "xmlcharrefreplace")
_SHORTEST_MATCH = 16
"""Two texts may begin or end with fewer equal characters by chance."""
_LONGEST_MARK = 80
"""The most characters of a note that says that a text was cut, such as "[truncated]"."""


def with_triggers(findings: Iterable[Finding], session: Session | None = None) -> list[Finding]:
    """Return the findings, each with its trigger. Without a session, only the values can tell."""
    return [replace(each, trigger=", ".join(_triggers(each, session)) or None) for each in findings]


def _triggers(finding: Finding, session: Session | None) -> Iterator[str]:
    if session and session.recording.masked:  # its texts are stand-ins
        return
    seen = next((each for each in finding.trip if each.fault), None)
    issued = finding.trip[0].remains if finding.trip else None
    found = seen and (seen.filler if seen.remains is None else seen.remains)
    change = None
    if issued and found and finding.kind in ("altered", "placeholder"):
        change = _change(issued, found)
    elif issued == "" and finding.count == 1 and finding.kind in ABSENT:
        change = f"with {_EMPTY}"
    # A real model's turns differ in too many ways for a comparison of a few to show a cause.
    if session and session.recording.is_scripted:
        damaged, intact = _outcomes(finding, session)
        when, intact = _moment(damaged, intact, session.tracker.chain)
        if not (change and issued):
            change = _shape(finding, session, damaged, intact) or change
        yield from filter(None, (change, when))
    elif change:
        yield change


# How the value was changed.


def _without(pattern: str) -> Callable[[str], str]:
    return partial(re.compile(pattern).sub, "")


_EDITS: dict[str, Callable[[str], str]] = {
    "line breaks changed": partial(re.compile(r"\r\n|[\r\n]").sub, " "),
    "white space changed": _without(r"\s"),
    "control characters dropped": _without(r"[\x00-\x1f\x7f]"),
    "Unicode normalised": partial(unicodedata.normalize, "NFKC"),
    "emoji replaced or dropped": _without(rf"[{_EMOJI}?\ufffd]"),
    "characters outside ASCII replaced or dropped": _without(r"[^\x00-\x7f]|\?"),
    "quotes or backslashes changed": _without(r"""[\\"']"""),
    "braces changed": _without(r"[{}]"),
    "markup changed": _without(r"</?\w[^<>]*>|&(#?\w+;)?|[<>]"),
}
"""Each function makes two texts equal if they differ only in that way. The narrowest is first."""


def _change(issued: str, found: str) -> str | None:
    if re.fullmatch(r"[\w+/-]+=*", issued, re.ASCII):  # base64 may come back in either alphabet
        issued, found = (each.translate(_BASE64).rstrip("=") for each in (issued, found))
    if not issued or found == issued or not found.strip():
        return None
    if found.strip() == issued.strip():
        return _STRIPPED if found in issued else "white space changed at its edges"
    if found in _escaped(issued):
        return "escaped twice"
    if found == issued * (len(found) // len(issued)):
        return "repeated"
    if min(len(found), len(issued)) < _SHORTEST_MATCH:
        return None
    if found in issued:
        return _cut(issued, found)
    for name, edit in _EDITS.items():
        if edit(found) == edit(issued):
            return name
        if edit(found.strip()) == edit(issued.strip()):
            return f"{name}, {_STRIPPED}"
    return _cut(issued, found)


def _escaped(text: str) -> Iterator[str]:
    for quoted in (json.dumps(text), json.dumps(text, ensure_ascii=False), repr(text), ascii(text)):
        yield from (quoted, quoted[1:-1])
    yield from (html.escape(text), html.escape(text, quote=False))
    yield from (text.encode("ascii", how).decode() for how in _ESCAPES)


def _cut(issued: str, found: str) -> str | None:
    """Return where the text was cut, if all that came back is its start, its end, or both."""
    lead = "" if found[0].isspace() else issued.removesuffix(issued.lstrip())
    text = issued.removeprefix(lead)
    start, end = (e if len(e) >= _SHORTEST_MATCH else "" for e in shared_ends(text, found))
    kept = len(start) + len(end)
    is_shorter = len(text) - kept > len(found) - kept
    if not (kept and is_shorter and len(found) - kept <= _LONGEST_MARK):
        return None
    if start and end:
        return "its middle cut" if len(text) > len(found) + _LONGEST_MARK else None
    if end:
        return f"its start cut, which left {_limit(end, found) or _size(end)}"
    if len(found) > kept and not re.search(r"(?i)\.\.\.|…|\ufffd|[\[(<]|truncat", found[kept:]):
        return None  # it goes on in other words
    if limit := _limit(start, lead + start, found):
        return f"cut after {limit}"
    if (first := re.search(f"[{_EMOJI}]", text)) and first.start() == len(start):
        return "cut at its first emoji"
    return f"cut after {_size(start)}"


def shared_ends(one: str, other: str) -> tuple[str, str]:
    """Return the start and the end that two texts have in common. The two do not overlap."""
    start = _shared_start(one, other)
    return start, _shared_start(one[len(start) :][::-1], other[len(start) :][::-1])[::-1]


def _shared_start(one: str, other: str) -> str:
    # `os.path.commonprefix` does this too, but Python 3.15 deprecates it.
    equal = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return one[: sum(1 for _ in equal)]


def _limit(*texts: str) -> str | None:
    """Return the size of one of the texts, in a unit in which it is a likely limit."""
    for unit, encoding, width in (
        ("characters", "utf-32-le", 4),
        ("bytes", "utf-8", 1),
        ("UTF-16 units", "utf-16-le", 2),
    ):
        for size in (len(each.encode(encoding, "surrogatepass")) // width for each in texts):
            is_power_of_two = 1 in (size.bit_count(), (size + 1).bit_count())
            if is_power_of_two or size % 100 == 0 or size % 250 == 0:
                return f"{size:,} {unit}"
    return None


def _size(text: str) -> str:
    return f"{len(text):,} characters"


# Which turns were damaged, and when.


def has_parallel_calls(turn: Message) -> bool:
    return len(turn.calls) > 1


def has_text_beside_call(turn: Message) -> bool:
    return bool(turn.calls and without_tags(turn.text or "").strip())


_SHAPES = {_PARALLEL: has_parallel_calls, _TEXT: has_text_beside_call}


def is_in_later_turn(turn: IssuedTurn, path: RequestPath | None) -> bool:
    return bool(path and path.place and path.place.turn > turn.place.turn)


def _outcomes(finding: Finding, session: Session) -> tuple[list[Trip], list[Trip]]:
    """Return the trips of the finding's field that show a fault, and those that show none."""
    damaged, intact = list[Trip](), list[Trip]()
    for trip in session.trips:
        if trip.field == finding.field and trip.path and not finding.unlisted:
            (damaged if any(seen.fault for seen in trip.observations) else intact).append(trip)
    return damaged, intact


def _moment(damaged: list[Trip], intact: list[Trip], chain: Chain) -> tuple[str | None, list[Trip]]:
    """Return when the fault shows, if a damaged turn was intact until then.

    With it come the intact trips of such a moment, which alone can be held against the damaged.
    """
    turns = {trip.turn for trip in damaged}
    moments: dict[str, Callable[[Trip], bool]] = {
        "only after a restart": lambda trip: chain.is_after_restart(trip.turn, trip.path),
        "only in a later user turn": lambda trip: is_in_later_turn(trip.turn, trip.path),
    }
    for words, holds in moments.items():
        if all(map(holds, damaged)) and any(e.turn in turns and not holds(e) for e in intact):
            return words, [*filter(holds, intact)]
    return None, intact


def _shape(
    finding: Finding, session: Session, damaged: list[Trip], intact: list[Trip]
) -> str | None:
    """Return what the damaged turns have, if the damage itself or the intact turns point to it."""
    if finding.kind in ABSENT and damaged and all(_is_one_of_several(e, intact) for e in damaged):
        return "only with several blocks of reasoning in one turn"
    differences = _differences(damaged, intact)
    shown = _shown_by_damage(finding, session)
    if shown and all(_SHAPES[shown](trip.turn.message) for trip in damaged):
        certain = shown in differences or not any(trip.value for trip in damaged)
        return f"only with {shown}" if certain else f"with {shown}"
    if finding.unlisted and finding.field in ALL_KEYS.said and finding.kind in ABSENT:
        turns = (each for each in session.turns if (each.origin.moment,) == finding.moments[:1])
        return next((f"with {_TEXT}" for each in turns if has_text_beside_call(each.message)), None)
    if len(differences) > 1:
        return f"only in a turn that had {', '.join(differences[:-1])} and {differences[-1]}"
    return f"only with {differences[0]}" if differences else None


def _is_one_of_several(lost: Trip, intact: list[Trip]) -> bool:
    """Return whether the same request has another block of the turn, with its like value intact."""
    beside = (each.value for each in intact if each.turn is lost.turn and each.path is lost.path)
    return any(each and lost.value and each.block != lost.value.block for each in beside)


def _differences(damaged: list[Trip], intact: list[Trip]) -> list[str]:
    """Return each thing that every damaged turn has, and no intact one."""
    if not damaged:
        return []
    # An empty value survives almost anything, and a final answer may take another way than a round.
    rounds = all(trip.turn.message.calls for trip in damaged)
    intact = [trip for trip in intact if _text(trip) or not trip.value]
    intact = [trip for trip in intact if trip.turn.message.calls or not rounds]
    if not intact or {trip.turn for trip in damaged} & {trip.turn for trip in intact}:
        return []
    value, longest = damaged[0].value, max(len(_text(trip)) for trip in intact)
    tests: dict[str, Callable[[Trip], bool]] = {
        _PARALLEL: lambda trip: has_parallel_calls(trip.turn.message),
        _TEXT: lambda trip: has_text_beside_call(trip.turn.message),
        "a long value" if value and value.opaque else "long reasoning": (
            lambda trip: len(_text(trip)) > 2 * longest
        ),
        _EMPTY: lambda trip: not any(v.text for v in trip.turn.message.state if not v.opaque),
        "characters outside ASCII": lambda trip: not _text(trip).isascii(),
    }
    return [n for n, has in tests.items() if all(map(has, damaged)) and not any(map(has, intact))]


def _text(trip: Trip) -> str:
    return (trip.value and trip.value.text) or ""


def _shown_by_damage(finding: Finding, session: Session) -> str | None:
    """Return the part of a turn that came back apart from the rest of it, or out of its place."""
    if not (finding.kind in ("order", "pairing") or finding.field in CALLS):
        return None
    path = next((each for each in session.paths if (each.moment,) == finding.moments[-1:]), None)
    tap = path and (path.at(finding.hop or "") or path.last)
    for turn in tap.returned if tap else ():
        if tap and finding.moments[0] in (turn.origin.moment, tap.exchange.started):
            if _calls_are_apart(turn, tap):
                return _PARALLEL
            if _text_has_moved(turn, tap):
                return _TEXT
    return None


def _calls_are_apart(turn: IssuedTurn, tap: HopExchange) -> bool:
    """Return whether only some of the turn's calls, or only some of their results, are there."""
    copy, messages = tap.returned[turn].message, tap.request.messages
    if copy is None:
        return False
    ids = {call.id for call in copy.calls}
    answered = ids & {id_ for each in messages for id_ in each.answers}
    return 0 < len(copy.calls) < len(turn.message.calls) or 0 < len(answered) < len(ids)


def _text_has_moved(turn: IssuedTurn, tap: HopExchange) -> bool:
    issued, copy = turn.message, tap.returned[turn].message
    if not (copy and has_text_beside_call(issued)):
        return False
    if not (copy.text or "").strip():
        others = (each for each in tap.request.messages if each.role == "assistant")
        return any(each.text == issued.text and not each.calls for each in others)
    before, after = ([n for n in each.fields if n in copy.fields] for each in (issued, copy))
    rest = [[name for name in each if name not in ALL_KEYS.said] for each in (before, after)]
    return "content" not in issued.fields and before != after and rest[0] == rest[1]
