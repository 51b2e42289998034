"""Taking out of two outlines what a real model does differently each time it is asked.

It may say something beside a call, and make more calls, at once or in further rounds. That shifts
every later message, so from the first such difference on, indexes and counts are not compared.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from replay.baselines.outline import Outline
from replay.dialects import ALL_KEYS
from replay.model import JSON
from replay.tracking.trips import ISSUED

_NO_MODEL = ("scripted model", "stand-in")
_RESULTS = "tool results"
_Rows: TypeAlias = dict[str, dict[str, JSON]]
"""By message, then by hop."""


def is_sampled(outline: Outline) -> bool:
    """Return whether its answers may be a model's, live or from a cassette."""
    return not str(outline["provenance"].get("endpoint")).startswith(_NO_MODEL)


@dataclass
class _Side:
    requests: dict[str, JSON]
    extra: set[str] = field(default_factory=set)
    """The rounds of calls that the other side did not make."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The other side's place for the request that ends a turn."""

    def calls(self, place: str) -> int:
        return _calls(self.requests[place]["answer"])

    def shared(self) -> Iterator[tuple[str, JSON]]:
        """Yield each request but the extra ones, with the rows of all its messages."""
        rows: _Rows = {}
        for place, request in self.requests.items():
            for name, hops in request["messages"].items():
                role, _, issued_at = name.partition(" ")
                if issued_at not in self.extra:
                    name = f"{role} {self.renamed.get(issued_at, issued_at)}"
                    rows = rows | {name: rows.get(name, {}) | hops}
            if place not in self.extra:
                yield self.renamed.get(place, place), request | {"messages": rows}


def without_sampling(before: Outline, after: Outline) -> tuple[JSON, JSON]:
    """Return the requests of both, made equal wherever only the model's choices differ.

    Places and indexes are those of `before`.
    """
    same_verdict = before["verdict"] == after["verdict"]
    sides = _Side(before["requests"]), _Side(after["requests"])
    _pair_rounds(*sides, same_verdict=same_verdict)
    old, new = (dict(side.shared()) for side in sides)
    calling = {
        f"assistant {place}"
        for side in (old, new)
        for place in side
        if _calls(side[place]["answer"])
    }
    first_extra = min(map(_order, sides[0].extra | sides[1].extra), default=None)
    shifted = False
    for place in [each for each in old if each in new]:
        was, now = old[place], new[place]
        shifted |= first_extra is not None and _order(place) >= first_extra
        shifted |= any(_wording(was, name) != _wording(now, name) for name in calling)
        if shifted:
            was, now = _unshifted(was, now, calling)
        answers = _answers(was["answer"], now["answer"], same_verdict=same_verdict)
        shifted |= _calls(was["answer"]) != _calls(now["answer"])
        old[place], new[place] = was | {"answer": answers[0]}, now | {"answer": answers[1]}
    return old, new


def _pair_rounds(old: _Side, new: _Side, *, same_verdict: bool) -> None:
    """Pair the last requests of each user turn, where one side made more rounds of calls."""
    turns: dict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for at, side in enumerate((old, new)):
        for place in (each for each in side.requests if not each.endswith("broken")):
            turns[_order(place)[0]][at].append(place)
    for was, now in turns.values():
        (few, brief), (many, lengthy) = sorted(((was, old), (now, new)), key=lambda x: len(x[0]))
        if not 0 < len(few) < len(many) or brief.calls(few[-1]):
            continue
        both_called = len(few) > 1 and not lengthy.calls(many[-1])
        answered = same_verdict and ISSUED in brief.requests[few[-1]]["answer"]
        if (both_called or answered) and all(map(lengthy.calls, many[:-1])):
            lengthy.extra.update(many[len(few) - 1 : -1])
            new.renamed[now[-1]] = was[-1]


def _unshifted(was: JSON, now: JSON, calling: Collection[str]) -> tuple[JSON, JSON]:
    """Return both requests without counts, and with the same index for the same message."""
    rows = [_uncounted(each["messages"], calling) for each in (was, now)]
    if not all(_RESULTS in each for each in rows):
        rows = [{name: hops for name, hops in each.items() if name != _RESULTS} for each in rows]
    for name in rows[0].keys() & rows[1].keys():
        for hop in rows[0][name].keys() & rows[1][name].keys():
            rows[1][name][hop]["index"] = rows[0][name][hop]["index"]
    old, new = (
        request
        | {
            "messages": messages,
            "parameters": {
                hop: each | {"messages": 0} for hop, each in request["parameters"].items()
            },
        }
        for request, messages in zip((was, now), rows, strict=True)
    )
    return old, new


def _uncounted(rows: _Rows, calling: Collection[str]) -> _Rows:
    """The latest tool result stands for all. A wrong pairing is a finding, and drifts as that."""
    kept: _Rows = defaultdict(dict)
    for name, hops in rows.items():
        for hop, row in hops.items():
            row = {key: value for key, value in row.items() if key not in ("calls", "answers")}
            row = _wordless(row) if name in calling else row
            kept[_RESULTS if name.startswith("tool ") else name][hop] = row
    return dict(kept)


def _answers(was: JSON, now: JSON, *, same_verdict: bool) -> tuple[JSON, JSON]:
    if _calls(was) and _calls(now):
        return (
            was | {ISSUED: _wordless(was[ISSUED])},
            now | {ISSUED: _wordless(now[ISSUED]) | {"calls": _calls(was)}},
        )
    if same_verdict and ISSUED in was and ISSUED in now and _calls(was) != _calls(now):
        chosen = {key: was[ISSUED].get(key) for key in ("fields", "calls")}
        return was, now | {"finish": was.get("finish"), ISSUED: now[ISSUED] | chosen}
    return was, now


def _wordless(row: JSON) -> JSON:
    return row | {"fields": [each for each in row.get("fields", ()) if each not in ALL_KEYS.said]}


def _wording(request: JSON, name: str) -> dict[str, set[str]]:
    """Return the fields that hold a message's words, at each hop that has such fields."""
    rows = request["messages"].get(name, {})
    held = {hop: {*row.get("fields", ())} & {*ALL_KEYS.said} for hop, row in rows.items()}
    return {hop: fields for hop, fields in held.items() if fields}


def _calls(answer: JSON) -> int:
    calls: int = answer.get(ISSUED, {}).get("calls", 0)
    return calls


def _order(place: str) -> list[int]:
    """Return the user turn and the round. A place that was edited into something else is first."""
    numbers = place.removesuffix(" broken").split(".")
    return [int(each) if each.isdecimal() else 0 for each in numbers]
