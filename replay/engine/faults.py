"""Joins the attempts that show one fault into one finding, and gives each scenario its result."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.analysis.scripted_turn import (
    CHUNK,
    GRAMMAR,
    NO_REASONING,
    ONE_DELTA,
    TURN,
    UNSTREAMED,
    UNTRIED,
)
from replay.engine.trials import CHUNKS, ROUTES, Played, Server
from replay.model import Coverage, Finding, Recording, Result, Unjudged, Verdict


class _Sign(NamedTuple):
    """One faulty attempt."""

    scenario: str
    turn: str
    route: str
    chunk: str
    finding: Finding
    recording: Recording

    @property
    def part(self) -> Hashable:
        """What went wrong. One fault may cut a call at one chunk size, and lose it at the next."""
        found = self.finding
        if found.kind == "moved" or found.direction == "request":
            return found.detail
        return found.field or "tool_calls"


class Judged(NamedTuple):
    result: Result
    recording: Recording | None
    """The attempt that shows its first fault, or else a sound one."""


def judged(server: Server, plays: Sequence[Played]) -> Iterator[Judged]:
    """Yield each scenario's result. The first play is that of the plainest call.

    A finding is listed in the first scenario that shows it.
    """
    faults = _faults([sign for each in plays for sign in _signs(each)], plays[0].scenario.name)
    for played in plays:
        name = played.scenario.name
        shown = [signs for signs in faults if any(sign.scenario == name for sign in signs)]
        findings = tuple(_finding(signs) for signs in shown if signs[0].scenario == name)
        own = [sign for signs in shown for sign in signs if sign.scenario == name]
        errors = [sign for sign in own if sign.finding.severity == "error"]
        verdict: Verdict = "fail" if errors else "pass" if played.attempts else "skipped"
        reason = next(iter(played.left_out), None) if verdict == "skipped" else None
        if errors and not any(each.severity == "error" for each in findings):
            first = dict.fromkeys(signs[0].scenario for signs in shown if signs[0].scenario != name)
            reason = f"Its faults are listed under {', '.join(first)}."
        facts = {GRAMMAR: UNTRIED[GRAMMAR]}
        if played.without_reasoning:
            facts[NO_REASONING] = UNTRIED[NO_REASONING]
        result = Result(
            name,
            server.entry,
            verdict,
            "scripted-engine",
            exchanges=played.requests,
            provenance=server.provenance | facts,
            findings=findings,
            proof="engine" if played.attempts else None,
            reason=reason,
            coverage=_coverage(played),
        )
        listed = [signs[0] for signs in shown if signs[0] in errors]
        examples = [each.recording for each in (*listed, *errors, *own)]
        examples += (each.recording for each in played.attempts[:1])
        yield Judged(result, next(iter(examples), None))


def _signs(played: Played) -> Iterator[_Sign]:
    for recording, finding in played.attempts:
        if finding and finding.trial:
            [route], facts = finding.trial.routes, recording.provenance
            yield _Sign(played.scenario.name, facts[TURN], route, facts[CHUNK], finding, recording)


def _faults(signs: list[_Sign], plain: str) -> list[list[_Sign]]:
    """Return the signs of each fault, the errors first. The first of each is its example."""
    signs = sorted(signs, key=lambda each: each.finding.severity != "error")
    # The routes share their parsers. A fault is a route's own where Chat does not have it too.
    in_chat = {(e.scenario, e.turn, e.chunk, e.part) for e in signs if e.route == ROUTES[0]}
    own = {
        (each.scenario, each.turn, each.route, each.finding.detail)
        for each in signs
        if (each.scenario, each.turn, each.chunk, each.part) not in in_chat
        and each.chunk != ONE_DELTA
    }
    by_turn: dict[Hashable, list[_Sign]] = defaultdict(list)
    in_plain_call: dict[Hashable, Hashable] = {}
    for sign in signs:
        is_own = (sign.scenario, sign.turn, sign.route, sign.finding.detail) in own
        key: Hashable = sign.scenario, sign.turn, sign.part, is_own and sign.route
        # What the plainest call shows at one route and chunk size, a harder one shows there too.
        key = in_plain_call.get((sign.route, sign.chunk, sign.part), key)
        if sign.scenario == plain:
            in_plain_call[sign.route, sign.chunk, sign.part] = key
        by_turn[key].append(sign)
    faults: dict[Hashable, list[_Sign]] = defaultdict(list)
    for alike in by_turn.values():
        found, route, chunk = alike[0].finding, alike[0].route, alike[0].chunk
        # Chat has one parser for a whole text and another for a stream.
        parser = (route, chunk == UNSTREAMED) if route == ROUTES[0] else None
        in_stream = found.detail, found.severity, (ROUTES[0], False)
        if not parser and any(each.route == route for each in faults.get(in_stream, ())):
            faults[in_stream] += alike
        else:
            faults[found.detail, found.severity, parser] += alike
    return list(faults.values())


def _finding(signs: list[_Sign]) -> Finding:
    finding = signs[0].finding
    assert finding.trial
    graded = [each for each in signs if each.finding.severity == finding.severity]
    cells = {(each.route, each.chunk) for each in graded}
    routes = {route: tuple(c for c in CHUNKS if (route, c) in cells) for route in ROUTES}
    trial = replace(finding.trial, routes={name: each for name, each in routes.items() if each})
    detail = finding.detail
    if all(chunk == ONE_DELTA for _, chunk in cells):
        detail += " It takes a server that lags so far that the whole answer is one delta."
    elif finding.severity == "warning":
        detail += " An argument holds one of the format's own markers, which it may not carry."
    turns = {(each.scenario, each.turn) for each in graded}
    return replace(finding, trial=trial, count=len(turns), detail=detail)


def _coverage(played: Played) -> Coverage:
    exact = sum(each.finding is None for each in played.attempts)
    unjudged = tuple(_unjudged(played.left_out))
    return Coverage(
        played.requests, int(bool(played.attempts)), len(played.attempts), exact, unjudged
    )


def _unjudged(reasons: Iterable[str]) -> Iterator[Unjudged]:
    for reason, count in Counter(reasons).items():
        yield Unjudged("unscripted", count, detail=reason)
