"""Grading what a template does, and what differs between two templates."""

import difflib
from collections.abc import Iterator
from typing import Literal, NamedTuple

from replay.dialects import template_trials
from replay.model import JSON
from replay.model.recording import RESULTS
from replay.model.template import (
    FormResult,
    Template,
    TemplateFacts,
    TemplateFinding,
    TemplateResult,
)
from replay.templates.facts import VARIATIONS


class _Rule(NamedTuple):
    message: str
    field: str
    if_it_raises: Literal["error", "warning"]
    advice: str


_RULES = {
    "null_content": _Rule(
        "a tool call with `content: null`",
        "content",
        "error",
        "Models issue such calls. Have the template read `message.content or ''`, "
        'or send `content: ""`.',
    ),
    "missing_content": _Rule(
        "a tool call with no `content` key",
        "content",
        "error",
        "transformers makes this of `content: null`. Have the template read "
        "`message.content or ''`.",
    ),
    "empty_content": _Rule(
        'a tool call with `content: ""`',
        "content",
        "error",
        "Several servers turn null into this. Have the template treat empty content as none.",
    ),
    "text_content": _Rule(
        "a tool call with text beside it",
        "content",
        "warning",
        "Have the template print the reasoning, the text and the call, or leave the text out.",
    ),
    "string_arguments": _Rule(
        "arguments as a JSON string",
        "arguments",
        "warning",
        "Most servers parse the string first. Do so too if you render the template yourself.",
    ),
    "object_arguments": _Rule(
        "arguments as an object",
        "arguments",
        "error",
        "Most servers hand a template an object. Have it use `tojson` on what is not a string.",
    ),
    "no_reasoning": _Rule(
        "a tool call with no reasoning",
        template_trials.KEYS[0],
        "error",
        "Have the template test that the reasoning is there before it uses it.",
    ),
}
_MISSING = {"none": "The", "some": "Some parallel or earlier"}
_PRINT_IT = (
    f"Use a template that prints `message.{template_trials.KEYS[0]}` for each assistant message "
    "after the last user message."
)


def judge(file: str, template: Template, facts: TemplateFacts) -> TemplateResult:
    findings = sorted(_findings(facts), key=lambda each: each.severity) if facts.tools else []
    if any(each.severity == "error" for each in findings):
        return TemplateResult(file, "fail", template, facts, tuple(findings))
    reason = _why_inconclusive(facts)
    verdict: Literal["inconclusive", "pass"] = "inconclusive" if reason else "pass"
    return TemplateResult(file, verdict, template, facts, tuple(findings), reason)


def _why_inconclusive(facts: TemplateFacts) -> str | None:
    if not facts.calls:
        return (
            "It prints no tool calls, so it has no tool turn to judge. "
            "If the model has a template for tools, give that one."
        )
    if not facts.reasons:
        return (
            "It has no think tags and reads no reasoning key. That is right for a model that "
            "does not reason. For a reasoning model, use another template."
        )
    return None


def _findings(facts: TemplateFacts) -> Iterator[TemplateFinding]:
    if facts.error:
        detail = "It raises on an ordinary tool loop."
        advice = "Correct the template at that line, or use the model's newest one."
        yield TemplateFinding("raises", "error", None, detail, advice, facts.error)
    if facts.printed_calls in _MISSING:
        detail = f"{_MISSING[facts.printed_calls]} tool calls do not reach the prompt whole."
        advice = "Have the template print the name and the arguments of every call of a message."
        yield TemplateFinding("dropped", "error", template_trials.CALLS_KEY, detail, advice)
    if facts.printed_results in _MISSING:
        detail = f"{_MISSING[facts.printed_results]} tool results do not reach the prompt."
        advice = "Have the template print the content of every tool message."
        yield TemplateFinding("dropped", "error", RESULTS[0], detail, advice)
    if facts.forms and facts.reasons and not facts.reads:
        detail = (
            f"Reasoning does not reach the prompt under any of {', '.join(template_trials.KEYS)}."
        )
        other = " or as ".join(facts.also_reads)
        advice = f"{_PRINT_IT} This one does print reasoning sent as {other}."
        yield TemplateFinding(
            "ignored", "error", template_trials.KEYS[0], detail, advice if other else _PRINT_IT
        )
    if facts.reads and facts.within_turn is False:
        detail = "The reasoning of some rounds of a tool turn does not reach the prompt."
        yield TemplateFinding("ignored", "error", facts.reads[0], detail, _PRINT_IT)
    elif facts.stable_within_turn is False:
        detail = "Earlier messages render differently as a tool turn grows."
        advice = (
            "The prefix cache misses on each round. Have the template render a message the same "
            "way in every position."
        )
        yield TemplateFinding("altered", "warning", None, detail, advice)
    yield from _of_forms(facts)


def _of_forms(facts: TemplateFacts) -> Iterator[TemplateFinding]:
    """transformers removes a null key, so raising on null alone is harmless under it."""
    outcomes = {name: result.outcome for name, result in facts.forms.items()}
    for name, result in facts.forms.items():
        rule = _RULES[name]
        if name == "null_content" and outcomes["missing_content"] == "ok":
            advice = f"{rule.advice} transformers 5.27.1 removes the key, and is not affected."
            rule = rule._replace(if_it_raises="warning", advice=advice)
        told = name == "missing_content" and result.outcome == outcomes["null_content"]
        if result.outcome != "ok" and not told:
            yield _of_form(rule, result, facts)


def _of_form(rule: _Rule, result: FormResult, facts: TemplateFacts) -> TemplateFinding:
    detail = f"Given {rule.message}, it {result.outcome}."
    match result.outcome:
        case "raises":
            severity = rule.if_it_raises
            return TemplateFinding(
                "raises", severity, rule.field, detail, rule.advice, result.error
            )
        case "drops the reasoning":
            return TemplateFinding("ignored", "error", facts.reads[0], detail, rule.advice)
        case "drops the call":
            return TemplateFinding("dropped", "error", rule.field, detail, rule.advice)
        case _:
            return TemplateFinding("altered", "warning", rule.field, detail, rule.advice)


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
