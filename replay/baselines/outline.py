"""A session's shape, with no conversation text and nothing that differs between two equal runs.

An outline is plain data, since it is stored as the baseline. Each request lists only the rows that
are new or changed since the request before.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from replay.analysis.gaps import CAVEATS
from replay.analysis.scripted_run import TURNS
from replay.analysis.scripted_turn import UNTRIED
from replay.analysis.session import Session
from replay.dialects import ALL_KEYS
from replay.model import JSON, Message, Result
from replay.model.servers import SETTINGS
from replay.tracking.checks.statuses import error_text
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.trips import ISSUED, Trip
from replay.tracking.turns import IssuedTurn

Outline: TypeAlias = dict[str, JSON]
_Rows: TypeAlias = dict[str, dict[str, JSON]]
"""By message, then by hop."""

_NO_FACTS = ("candidate", SETTINGS, *CAVEATS, *UNTRIED, TURNS)
"""Neither how a version was chosen nor advice is a fact about what answered, so neither drifts."""
_STATES = {None: "present", "dropped": "absent", "nulled": "null", "emptied": "empty"}


def outline(session: Session, result: Result) -> Outline:
    followed: dict[RequestPath | None, list[Trip]] = defaultdict(list)
    for trip in session.trips:
        followed[trip.path].append(trip)
    # The last try of each request stands for it, so retries and side requests leave no mark.
    main = {(each.place, not each.broken): each for each in session.paths if each.place}
    requests = {}
    listed: dict[tuple[str, str], JSON] = {}
    for (place, intact), path in sorted(main.items()):
        fresh: _Rows = defaultdict(dict)
        for name, hops in _rows(path, followed[path]).items():
            for hop, row in hops.items():
                if listed.get((name, hop)) != row:
                    fresh[name][hop] = listed[name, hop] = row
        requests[f"{place}" if intact else f"{place} broken"] = {
            "messages": dict(fresh),
            "parameters": {tap.exchange.hop: _parameters(tap) for tap in path.taps},
            "answer": _answer(path),
        }
    return {
        "scenario": result.scenario,
        "entry": result.entry,
        "stream": result.stream,
        "scenario_digest": session.scenario.digest if session.scenario else None,
        "verdict": result.verdict,
        "findings": [f"{each.kind} at {each.hop or 'endpoint'}" for each in result.findings],
        "provenance": {
            key: each for key, each in result.provenance.items() if key not in _NO_FACTS
        },
        "requests": requests,
    }


def _rows(path: RequestPath, followed: list[Trip]) -> _Rows:
    rows: _Rows = defaultdict(dict)
    for trip in followed:
        # The first two stops are the endpoint's own answer, which is listed with its request.
        for seen in trip.observations[2:]:
            hop = f"{seen.hop} (response)" if seen.response else seen.hop
            blank = {"index": seen.index, "fields": sorted(seen.fields)}
            row = rows[_name(trip.turn)].setdefault(hop, blank)
            row[trip.field] = _STATES.get(seen.fault, seen.fault)
    for tap in path.taps:
        for name, message, ids in _named(tap):
            blank = {"index": message.index, "fields": sorted(message.fields)}
            rows[name].setdefault(tap.exchange.hop, blank).update(ids)
    return dict(sorted(rows.items(), key=lambda item: [*item[1].values()][-1]["index"] or 0))


def _named(tap: HopExchange) -> Iterator[tuple[str, Message, dict[str, JSON]]]:
    """Each message under a name that outlasts shifted indexes, with its ids as call numbers."""
    turns = {held.message.index: turn for turn, held in tap.returned.items() if held.message}
    messages = tap.request.messages
    numbers = {
        call.id: f"{turns[message.index].place if message.index in turns else '?'}#{number}"
        for message in messages
        for number, call in enumerate(message.calls, 1)
    }
    counts: Counter[str] = Counter()
    for message in messages:
        counts[message.role] += 1
        turn = turns.get(message.index)
        ids = {
            "calls": [numbers[call.id] for call in message.calls],
            "answers": [numbers.get(id_, "no call") for id_ in message.answers],
        }
        name = _name(turn) if turn else f"{message.role} {counts[message.role]}"
        yield name, message, {key: value for key, value in ids.items() if value}


def _name(turn: IssuedTurn) -> str:
    return f"assistant {turn.place}"


def _parameters(tap: HopExchange) -> JSON:
    sent = tap.request.parameters
    kept = {
        name: sent[name] if name in ALL_KEYS.in_baselines else "present" for name in sorted(sent)
    }
    return kept | {"messages": len(tap.request.messages)}


def _answer(path: RequestPath) -> JSON:
    tap = path.failed or path.last
    answer: JSON = {"status": tap.exchange.status}
    if not (path.arrived and tap is path.last):
        answer["from"] = tap.exchange.hop
    if tap.reply.message is None:
        return answer | {"error": error_text(tap)}
    message = tap.reply.message
    row = {"fields": sorted(message.fields), "calls": len(message.calls)}
    states = {v.field: {None: "null", "": "empty"}.get(v.text, "present") for v in message.state}
    return answer | {"finish": tap.reply.finish, ISSUED: row | states}
