"""A scenario's token budget, held against counts and never against an estimate."""

from collections.abc import Iterator

from replay.analysis.cost.totals import whole
from replay.analysis.cost.turns import script_of, turn_costs
from replay.analysis.session import Session
from replay.analysis.tracking.trips import ENDPOINT
from replay.model import Finding, Usage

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
