"""What the page says of each result, and which results it draws in full."""

import shlex
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from replay.analysis.cost.turns import turn_costs
from replay.commands.show import Reading
from replay.model import Result
from replay.model.cost import TurnCost
from replay.report import wording
from replay.report.html.tracks import Track, of_finding, of_values
from replay.report.listing import Listed, kind_of, listing

Command = Literal["run", "diff", "check", "show"]

_DRAWN, _OPEN = 100, 10
_WORST_FIRST = ("fail", "error", "drift", "inconclusive", "warning", "known", "pass", "skipped")


@dataclass(frozen=True, slots=True)
class Drawing:
    findings: Sequence[Track]
    values: Sequence[Track]
    turns: Sequence[TurnCost]
    requests: Sequence[Listed]


@dataclass(frozen=True, slots=True)
class Case:
    result: Result
    anchor: str
    replay: str
    open: bool
    masked: bool
    stored: Sequence[str]
    """The findings that a baseline names. They are shown where no traffic has them."""
    drawing: Drawing | None


def cases(
    command: Command, readings: Sequence[Reading], given: Sequence[str], text: bool
) -> list[Case]:
    """Worst first. The first of each kind of result is drawn before any second, and may be open."""
    ranked = sorted(enumerate(readings, 1), key=lambda each: _mildness(each[1].result))
    kinds: dict[Hashable, int] = {}
    for number, reading in ranked:
        kinds.setdefault(_kind(reading.result), number)
    firsts = set(kinds.values())
    numbers = sorted((number for number, _ in ranked), key=lambda each: each not in firsts)
    drawn, opened = set(numbers[:_DRAWN]), firsts.intersection(numbers[:_OPEN])
    return [
        Case(
            reading.result,
            f"r{number}",
            _replay(command, reading, given),
            open=len(ranked) == 1 or (number in opened and _notable(reading.result)),
            masked=kind_of(reading) == "masked bundle",
            stored=reading.outline["findings"] if reading.outline else (),
            drawing=_drawing(command, reading, text) if number in drawn else None,
        )
        for number, reading in ranked
    ]


def _mildness(result: Result) -> int:
    return min(map(_WORST_FIRST.index, wording.states(result)))


def _notable(result: Result) -> bool:
    return _mildness(result) < _WORST_FIRST.index("pass")


def _kind(result: Result) -> Hashable:
    found = tuple((each.kind, each.hop, each.field) for each in result.findings)
    drifted = tuple((each.cause, each.hop) for each in result.drift[:1])
    return result.entry, result.verdict, result.expected, found, drifted


def _drawing(command: Command, reading: Reading, text: bool) -> Drawing:
    result, session, _ = reading
    return Drawing(
        [of_finding(each, text) for each in result.findings],
        of_values(session, result, text) if session else (),
        turn_costs(session) if session else (),
        listing(reading, text=text) if command == "show" else (),
    )


def _replay(command: Command, reading: Reading, given: Sequence[str]) -> str:
    result = reading.result
    if command == "diff" and given:
        return shlex.join(["hopreplay", "diff", *given])
    if reading.outline:  # `check` does not read a baseline
        return wording.replay_command(replace(result, file=None))
    return " ".join([wording.replay_command(result), *map(shlex.quote, given)])
