"""Sums the costs of turns for each model."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from statistics import fmean
from typing import TypeVar, get_args

from replay.model.cost import Context, ModelCost, Money, Price, Spread, Trace, TurnCost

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
