"""Cost, for the terminal and as JSON. In the terminal, `?` is no count and `~` an estimate."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from rich.text import Text

from replay.analysis.tokens import by_model, spread, whole
from replay.model import JSON, Result, Usage
from replay.model.cost import Context, FileCost, ModelCost, Money, Spread, TurnCost
from replay.report import wording
from replay.report.wording import columns, side_by_side, styled


def as_json(models: Sequence[ModelCost], files: Sequence[FileCost]) -> str:
    listed = [
        {"file": file.file, "error": file.error, "turns": [_turn(each) for each in file.turns]}
        for file in files
    ]
    return json.dumps({"version": 1, "models": [*map(asdict, models)], "files": listed}, indent=2)


def _turn(turn: TurnCost) -> JSON:
    fields = asdict(turn)
    counts = {f"{name}_tokens": count for name, count in fields.pop("usage").items()}
    return fields | counts | {"blind": turn.blind}


def of_result(result: Result) -> JSON:
    """Return the `cost` key of a result in `run`, or None if nothing was counted."""
    if not _has_counts(turns := _turns([result])):
        return None
    totals = {name: asdict(each) for name, each in _per_sample(result).items()}
    return {"models": [*map(asdict, by_model(turns))], "per_sample": totals}


def run_lines(results: Sequence[Result]) -> Iterator[Text]:
    """Yield a line for each entry's model, and one for each scenario that was sampled."""
    entries: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        entries[result.entry].append(result)
    rows = [
        (entry, f"cost of {_name(model)}: {_in_short(model)}")
        for entry, its in entries.items()
        if _has_counts(turns := _turns(its))
        for model in by_model(turns)
        if not model.script
    ]
    rows += [(each.entry, _sampled(each)) for each in results if len(each.samples) > 1]
    if rows:
        yield Text()
        yield from columns([[styled(cell, "dim") for cell in row] for row in rows])


def _turns(results: Iterable[Result]) -> list[TurnCost]:
    return [turn for result in results for sample in result.samples for turn in sample.turns]


def _has_counts(turns: Sequence[TurnCost]) -> bool:
    return any(turn.usage != Usage() for turn in turns)


def _per_sample(result: Result) -> dict[str, Spread]:
    return {
        f"{name}_tokens": spread(
            whole(getattr(turn.usage, name) for turn in sample.turns) for sample in result.samples
        )
        for name in ("prompt", "completion", "reasoning")
    }


def _in_short(model: ModelCost) -> str:
    reasoning, turns = model.reasoning_tokens, model.turns
    parts = [
        f"{_total(model.prompt_tokens, turns)} prompt",
        f"{_total(model.completion_tokens, turns)} completion",
        f"{_total(reasoning, turns)} reasoning tokens",
    ]
    detail = [_share(model), f"a turn {_percentiles(reasoning)}" if reasoning.counted else ""]
    return "; ".join(filter(None, (", ".join(parts), *detail, _trace(model))))


def _sampled(result: Result) -> str:
    verdicts = Counter(sample.verdict for sample in result.samples)
    parts = [", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())]
    for name, each in _per_sample(result).items():
        if each.counted and name != "prompt_tokens":
            of = f" ({each.counted} counted)" if each.counted < len(result.samples) else ""
            parts.append(f"{name.replace('_', ' ')} a sample {_percentiles(each)}{of}")
    return f"{len(result.samples)} samples of {wording.label(result)}: {'; '.join(parts)}"


def cost_report(
    models: Sequence[ModelCost], files: Sequence[FileCost], *, turns: bool = False
) -> Iterator[Text]:
    for file in files:
        if turns and file.turns:
            yield from (styled(file.file, "bold"), *_table(_turn_rows(file.turns)), Text())
    for model in models:
        yield from (*_model(model), Text())
    for file in files:
        if file.error:
            yield styled("ERROR  ", "bold red") + styled(file.error)
    tally = {
        "counted": sum(bool(file.turns) for file in files),
        "with no answer of a model": sum(not (file.turns or file.error) for file in files),
        "unreadable": sum(bool(file.error and not file.turns) for file in files),
    }
    yield styled("Files: " + ", ".join(f"{n} {what}" for what, n in tally.items() if n) + ".")
    if models:
        yield styled(
            "? is a count that was not given. ~ is an estimate, which totals leave out.", "dim"
        )


def _model(model: ModelCost) -> Iterator[Text]:
    trace = styled(_trace(model), "yellow" if model.blind else "")
    yield side_by_side(
        styled(_name(model), "bold"), styled(wording.counted(model.turns, "turn")), trace
    )
    spreads = {
        "prompt": model.prompt_tokens,
        "completion": model.completion_tokens,
        "reasoning": model.reasoning_tokens,
    }
    if model.reasoning_estimate.counted:
        spreads["reasoning, not counted"] = model.reasoning_estimate
    rows = [["tokens", "total", "p50", "p95", "max", ""]]
    for name, each in spreads.items():
        figures = (each.total, each.p50, each.p95, each.max)
        estimated = each is model.reasoning_estimate
        notes = (_coverage(each, model.turns), _share(model) if name == "reasoning" else "")
        cells = (_number(figure, estimated) for figure in figures)
        rows.append([name, *cells, ", ".join(filter(None, notes))])
    yield from _table(rows)
    yield from (styled(f"  {line}") for line in _context(model.context))
    if model.money:
        yield styled(f"  {_money(model.money)}")


def _context(context: Context) -> Iterator[str]:
    rate, rough = context.carried_per_turn, context.estimated
    if context.carried_max:
        growth = f", growing by {_number(rate, rough)} a turn" if rate else ""
        yield f"Carried reasoning takes up to {_number(context.carried_max, rough)} tokens{growth}."
    elif rate == 0:
        yield "No reasoning is carried into a later prompt."
    if context.window is None:
        if rate:
            yield "For the turns left, give --context-window."
        return
    paces = []
    if context.turns_left is not None:
        paces.append(f"{_number(context.turns_left, rough)} at that rate")
    if context.turns_left_by_prompt is not None:
        growth = _number(context.prompt_per_turn)
        paces.append(
            f"{context.turns_left_by_prompt:,} as the whole prompt grows ({growth} a turn)"
        )
    left = ", ".join(paces) or "? (no growth was counted)"
    yield f"Turns left with {_number(context.used)} of {context.window:,} tokens used: {left}."


def _money(money: Money) -> str:
    total, prompt, completion, reasoning = (
        "?" if each is None else f"{each:,.6f}"
        for each in (money.total, money.prompt, money.completion, money.reasoning)
    )
    over = "" if money.complete else ", for the counted turns only"
    parts = f"prompt {prompt}, completion {completion}, of which reasoning {reasoning}"
    return f"At your prices{over}: {total} ({parts})."


def _turn_rows(turns: Iterable[TurnCost]) -> list[list[str]]:
    rows = [["request", "model", "trace", "prompt", "completion", "reasoning", "carried"]]
    for turn in turns:
        usage, guess, carried = turn.usage, turn.reasoning_estimate, turn.carried
        figures = (
            _number(usage.prompt),
            _number(usage.completion),
            _number(guess, True) if guess else _number(usage.reasoning),
            _number(carried.tokens, carried.estimated) if carried else "?",
        )
        rows.append([turn.place or "aside", _name(turn), turn.trace or "none", *figures])
    return rows


def _table(rows: Sequence[Sequence[str]]) -> Iterator[Text]:
    cells = [[styled(cell, "" if at else "dim") for cell in row] for at, row in enumerate(rows)]
    return columns(cells, "  ")


def _name(of: ModelCost | TurnCost) -> str:
    return f"{of.model} ({of.script}, no model)" if of.script else of.model


def _trace(model: ModelCost) -> str:
    if model.trace is None:
        return "no reasoning seen"
    trace = f"trace: {model.trace}"
    if model.trace_inferred:
        trace += " (inferred)"
    if model.blind:
        turns = wording.counted(model.turns, "turn")
        return f"{trace}, billed but blind in {model.blind_turns} of {turns}"
    return trace if model.blind is False else f"{trace}, with no count of what is hidden"


def _share(model: ModelCost) -> str:
    if model.reasoning_share is None:
        return ""
    partly = model.reasoning_tokens.counted < model.turns
    return f"{model.reasoning_share:.0%} of {'their ' if partly else ''}completion"


def _total(tokens: Spread, turns: int) -> str:
    coverage = _coverage(tokens, turns)
    return f"{_number(tokens.total)} ({coverage})" if coverage else _number(tokens.total)


def _coverage(tokens: Spread, turns: int) -> str:
    return (
        f"in {tokens.counted} of {wording.counted(turns, 'turn')}"
        if 0 < tokens.counted < turns
        else ""
    )


def _percentiles(each: Spread) -> str:
    return f"p50 {_number(each.p50)}, p95 {_number(each.p95)}, max {_number(each.max)}"


def _number(value: float | None, estimated: bool = False) -> str:
    return "?" if value is None else f"{'~' if estimated else ''}{value:,.0f}"
