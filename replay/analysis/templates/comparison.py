"""What differs between two templates."""

import difflib
from typing import NamedTuple

from replay.analysis.templates.facts import VARIATIONS
from replay.model import JSON
from replay.model.template import TemplateFacts, TemplateResult

_LINES = 2000
"""A real prompt has under a tenth of this, and the time of a diff grows with its square."""


class Comparison(NamedTuple):
    before: str
    after: str
    facts: dict[str, tuple[JSON, JSON]]
    """Each fact that differs, with its value before and after."""
    prompt: list[str]
    """The lines of a unified diff, with no heading."""


def flat(facts: TemplateFacts) -> dict[str, JSON]:
    """Return the facts that reports show, by their names in `--json`."""
    return {
        "reads": list(facts.reads),
        "also_reads": list(facts.also_reads),
        "within_turn": facts.within_turn,
        "after_turn": facts.after_turn,
        "stable_within_turn": facts.stable_within_turn,
        "stable_after_turn": facts.stable_after_turn,
    } | {name: facts.forms[name].outcome if facts.forms else None for name in VARIATIONS}


def compare(results: list[TemplateResult]) -> Comparison | None:
    """Return what differs, if there are exactly two templates and both could be rendered."""
    if len(results) != 2 or any(each.verdict == "error" for each in results):
        return None
    old, new = ({"verdict": each.verdict} | flat(each.facts) for each in results)
    facts = {name: (old[name], new[name]) for name in old if old[name] != new[name]}
    before, after = (each.facts.prompt.split("\n", _LINES) for each in results)
    lines = list(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]
    return Comparison(results[0].file, results[1].file, facts, lines)
