"""The tokens of each turn, their sums for each model, and a scenario's budget for them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import pairwise
from statistics import fmean
from typing import TypeVar, get_args

from replay.analysis.session import Session
from replay.model import Finding, Message, Recording, Reply, Usage
from replay.model.cost import (
    NEXT_TO_NONE,
    Amount,
    Context,
    ModelCost,
    Money,
    Price,
    Script,
    Spread,
    Trace,
    TurnCost,
)
from replay.tracking.exchanges import RequestPath
from replay.tracking.trips import ENDPOINT

_BYTES_PER_TOKEN = 4
_NO_ANSWER = Message(None, "assistant")
_Rows = dict[RequestPath, TurnCost]


def turn_costs(session: Session) -> tuple[TurnCost, ...]:
    """Return a row for each request that the endpoint accepted, as the nearest tap saw it."""
    script = script_of(session.recording)
    rows: _Rows = {}
    for path in session.paths:
        if path.arrived and path.last.exchange.ok:
            row = _issued(path, script)
            if script in (None, "scripted engine"):
                row = _in_context(session, path, _counted(path, row), rows)
            rows[path] = row
    return tuple(map(_counts_only, rows.values()) if session.recording.masked else rows.values())


def _counts_only(row: TurnCost) -> TurnCost:
    """Return the row without estimates, since a stand-in's length says nothing of the text's."""
    carried, growth = (
        None if each and each.estimated else each for each in (row.carried, row.carried_growth)
    )
    return replace(row, reasoning_estimate=None, carried=carried, carried_growth=growth)


def script_of(recording: Recording) -> Script | None:
    if recording.source == "scripted":
        return "scripted model"
    if recording.source == "stand-in":
        return "stand-in"
    return "scripted engine" if recording.provenance.get("engine") == "scripted" else None


def _issued(path: RequestPath, script: Script | None) -> TurnCost:
    tap = path.last
    trace, inferred = _trace(tap.reply, path.contract.trace)
    model = str(tap.reply.model or tap.request.model or "unknown")
    place = str(path.place) if path.place else None
    return TurnCost(model, place, Usage(), script, trace, inferred)


def _trace(reply: Reply, stated: Trace | None) -> tuple[Trace | None, bool]:
    message, billed = reply.message or _NO_ANSWER, reply.usage.reasoning or 0
    kinds = {value.kind for value in message.state if value.text}
    if not (text := _shown(message)):
        hidden = billed > NEXT_TO_NONE or kinds - {"reasoning", "summary"}
        return "hidden" if hidden else None, False
    if "summary" in kinds and "reasoning" not in kinds:
        return "summary", False
    if stated:
        return "raw" if stated == "raw" else "summary", False
    # Signed or encrypted reasoning is shown only in summary, and a whole text has at least
    # one byte for each token.
    withheld = kinds & {"signature", "encrypted"} or _size(text) < billed
    return "summary" if withheld else "raw", True


def _counted(path: RequestPath, row: TurnCost) -> TurnCost:
    """Add the token counts to the row.

    A 0 for something that the reply visibly holds means that the endpoint did not count it.
    """
    given, message = path.last.reply.usage, path.last.reply.message or _NO_ANSWER
    shown = _shown(message)
    said = (message.text or "") + "".join(call.name + call.arguments for call in message.calls)
    prompt = _count(given.prompt, True)
    completion = _count(given.completion, bool(said or shown or not prompt))
    reasoning = _count(given.reasoning, bool(shown) or completion is None)
    estimate = None
    if reasoning is None and row.trace == "raw":
        estimate = min(_tokens(shown), completion or _tokens(shown))
    elif reasoning is None and row.trace and completion:
        estimate = completion - _tokens(said) if completion > _tokens(said) else None
    return replace(row, usage=Usage(prompt, completion, reasoning), reasoning_estimate=estimate)


def _count(given: int | None, present: bool) -> int | None:
    return given if given is not None and given >= present else None


def _in_context(session: Session, path: RequestPath, row: TurnCost, rows: _Rows) -> TurnCost:
    if not path.last.exchange.has_request:
        return row  # only the response was recorded
    parts = list(_carried(session, path, row, rows))
    known = [each for each in parts if each]
    if len(known) == len(parts):
        total = Amount(sum(each.tokens for each in known), any(each.estimated for each in known))
        row = replace(row, carried=total)
    latest = next(reversed(path.last.returned), None)
    before = rows.get(session.origin[latest]) if latest else None
    if before is None or before.model != row.model:
        return row
    if row.usage.prompt and before.usage.prompt:
        row = replace(row, prompt_growth=row.usage.prompt - before.usage.prompt)
    if (now := row.carried) and (then := before.carried):
        growth = Amount(now.tokens - then.tokens, now.estimated or then.estimated)
        row = replace(row, carried_growth=growth)
    return row


def _carried(
    session: Session, path: RequestPath, row: TurnCost, rows: _Rows
) -> Iterator[Amount | None]:
    """Yield the size of each piece of reasoning in the prompt, or None where it is unknown."""
    tap, request = path.last, path.last.request
    successor = dict(pairwise(session.origin[turn] for turn in tap.returned))

    def as_issued(origin: RequestPath) -> Amount | None:
        first = rows[origin]
        if (tokens := first.usage.reasoning) is None:
            guess = first.reasoning_estimate
            return Amount(guess, True) if guess else None if first.trace else Amount(0)
        # A prompt that only grew, and by less than the reasoning, does not hold it.
        sent = successor.get(origin, path)
        untrimmed = len(sent.last.request.messages) > len(origin.last.request.messages)
        now, then = rows.get(sent, row).usage.prompt, first.usage.prompt
        return Amount(0 if untrimmed and now and then and then <= now < then + tokens else tokens)

    turns = {held.message.index: turn for turn, held in tap.returned.items() if held.message}
    start = 0 if path.contract.uses_earlier_turns(request, tap.reply) else request.turn_start
    for message in request.messages[start:]:
        if message.role != "assistant" or message.index in tap.reply.discarded:
            continue
        turn = turns.get(message.index)
        if turn and _substance(message) & _substance(turn.message):
            yield as_issued(session.origin[turn])
        elif any(value.opaque and value.text for value in message.state):
            yield None
        elif text := _shown(message):
            yield Amount(_tokens(text), True)
    if request.on_server == "history" and not any(tap.returned[t].current for t in turns.values()):
        held = next((turn for turn, each in reversed(tap.returned.items()) if each.current), None)
        if held is None and (start == 0 or request.turn_start < len(request.messages)):
            yield None
        while held:
            yield as_issued(session.origin[held])
            held = held.previous


def _substance(message: Message) -> set[str]:
    """Return the values from which the endpoint can restore the whole reasoning."""
    texts = (text for value in message.state if value.kind != "summary" for text in value.texts)
    return {text for text in (*texts, _tagged(message)) if text}


def _shown(message: Message) -> str:
    """Return the readable reasoning. The same text under two names counts once."""
    texts = dict.fromkeys(value.text or "" for value in message.state if not value.opaque)
    return "".join(texts).strip() or _tagged(message)


def _tagged(message: Message) -> str:
    found = re.match(r"\s*<think>(.*?)(?:</think>|\Z)", message.text or "", re.DOTALL)
    return found[1].strip() if found else ""


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _tokens(text: str) -> int:
    return math.ceil(_size(text) / _BYTES_PER_TOKEN)


_T = TypeVar("_T")


def by_model(
    turns: Iterable[TurnCost],
    prices: Mapping[str, Price] | None = None,
    windows: Mapping[str, int] | None = None,
) -> list[ModelCost]:
    """Return the totals of each model, with scripted turns kept apart from real ones.

    The keys of `prices` and `windows` are patterns for a model's name.
    """
    groups: dict[tuple[str, str], list[TurnCost]] = defaultdict(list)
    for turn in turns:
        groups[turn.model, turn.script or ""].append(turn)
    return [
        _summed(rows, _chosen(prices or {}, model), _chosen(windows or {}, model))
        for (model, _), rows in sorted(groups.items())
    ]


def names(pattern: str, model: str) -> bool:
    return pattern == model or fnmatchcase(model, pattern)


def spread(values: Iterable[int | None]) -> Spread:
    """Summarise the known values. Percentiles use the nearest rank, so each was really seen."""
    known = sorted(each for each in values if each is not None)
    if not known:
        return Spread()
    p50, p95 = (known[math.ceil(len(known) * percent / 100) - 1] for percent in (50, 95))
    return Spread(len(known), sum(known), p50, p95, known[-1])


def whole(counts: Iterable[int | None]) -> int | None:
    """Return the sum, or None if any count is missing."""
    listed = list(counts)
    return None if None in listed or not listed else sum(filter(None, listed))


def _chosen(by_pattern: Mapping[str, _T], model: str) -> _T | None:
    fitting = [pattern for pattern in by_pattern if names(pattern, model)]
    return (
        by_pattern[max(fitting, key=lambda each: (each == model, len(each)))] if fitting else None
    )


def _summed(rows: Sequence[TurnCost], price: Price | None, window: int | None) -> ModelCost:
    usages = [row.usage for row in rows]
    prompt = spread(each.prompt for each in usages)
    completion = spread(each.completion for each in usages)
    reasoning = spread(each.reasoning for each in usages)
    both = [(u.reasoning, u.completion) for u in usages if u.reasoning is not None and u.completion]
    trace = next((each for each in get_args(Trace) if any(r.trace == each for r in rows)), None)
    blind = [row.blind for row in rows]
    return ModelCost(
        rows[0].model,
        rows[0].script,
        len(rows),
        trace,
        all(row.trace_inferred for row in rows if row.trace == trace),
        any(blind) or (None if None in blind else False),
        blind.count(True),
        prompt,
        completion,
        reasoning,
        sum(part for part, _ in both) / sum(of for _, of in both) if both else None,
        spread(row.reasoning_estimate for row in rows),
        _context(rows, window),
        _money(price, len(rows), prompt, completion, reasoning) if price else None,
    )


def _context(rows: Sequence[TurnCost], window: int | None) -> Context:
    """Return how fast the context grows.

    Steps that shrink it are left out of the rate, since the next tool loop will grow as before.
    """
    carried = [row.carried for row in rows if row.carried]
    growths = [row.carried_growth.tokens for row in rows if row.carried_growth]
    rate, prompt_rate = _rate(growths), _rate(row.prompt_growth for row in rows)
    used = spread(whole((row.usage.prompt, row.usage.completion)) for row in rows).max

    def left(per_turn: float | None) -> int | None:
        return max(0, int((window - used) / per_turn)) if window and used and per_turn else None

    return Context(
        window,
        used,
        spread(each.tokens for each in carried).max,
        rate,
        any(each.estimated for each in carried),
        left(rate),
        prompt_rate,
        left(prompt_rate),
    )


def _rate(growths: Iterable[int | None]) -> float | None:
    grown = [each for each in growths if each is not None and each >= 0]
    return fmean(grown) if grown else None


def _money(
    price: Price, turns: int, prompt: Spread, completion: Spread, reasoning: Spread
) -> Money:
    def cost(tokens: Spread, each: float) -> float | None:
        return None if tokens.total is None else round(tokens.total * each / 1e6, 12)

    read, written = cost(prompt, price.prompt), cost(completion, price.completion)
    total = None if read is None or written is None else round(read + written, 12)
    complete = prompt.counted == completion.counted == turns
    return Money(read, written, cost(reasoning, price.completion), total, complete)


_Bounds = tuple[int, int | None]
"""The least and the most that was spent. The most is None where nothing limits it."""


def overspent(session: Session) -> Iterator[Finding]:
    """A script spends what its author wrote, so under one a budget that holds only warns."""
    script = script_of(session.recording)
    for name, limit, (least, most) in _spending(session):
        if least > limit:
            spent = f"{least:,}" if least == most else f"at least {least:,}"
            detail = f"The scenario took {spent} {name}, over its budget of {limit:,}."
            yield Finding("budget", "error", "parameters", detail, name, hop=ENDPOINT)
        elif script:
            detail = f"The budget for {name} was not checked on a model: the {script} answered."
            yield Finding("budget", "warning", "endpoint", detail, name, hop=ENDPOINT)


def unchecked_budget(session: Session) -> str | None:
    if script_of(session.recording):
        return None
    unsure = [name for name, limit, (_, most) in _spending(session) if most is None or most > limit]
    if not unsure:
        return None
    return f"the budget can't be checked: not every answer has a count for {', '.join(unsure)}"


def _spending(session: Session) -> Iterator[tuple[str, int, _Bounds]]:
    budget = session.scenario.budget if session.scenario else {}
    turns = turn_costs(session) if budget else ()
    for name, limit in budget.items():
        parts = [each for turn in turns for each in _parts(name, turn.usage)]
        most = whole(most for _, most in parts) if parts else 0
        yield name, limit, (sum(least for least, _ in parts), most)


def _parts(name: str, usage: Usage) -> list[_Bounds]:
    """Reasoning that nobody counted is no more than the completion that holds it."""
    prompt = usage.prompt or 0, usage.prompt
    completion = usage.completion or usage.reasoning or 0, usage.completion
    ceiling = usage.completion if usage.reasoning is None else usage.reasoning
    return {
        "reasoning_tokens": [(usage.reasoning or 0, ceiling)],
        "completion_tokens": [completion],
        "total_tokens": [prompt, completion],
    }[name]
