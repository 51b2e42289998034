"""Finding out what a template does, by rendering one conversation in many forms."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache

from replay.dialects import template_trials
from replay.dialects import template_trials as trials
from replay.errors import InputError
from replay.model import JSON
from replay.model.template import FormResult, Rendering, Share, TemplateFacts

Render = Callable[[list[JSON], list[JSON] | None], Rendering]
"""Renders these messages with these tools."""

_ROUNDS = (template_trials.FIRST_ROUND, trials.SECOND_ROUND, trials.NEXT_ROUND)
_WORDS = "Let me look that up."
_FORMS = [
    form
    for text in ("", None, _WORDS)
    for form in (template_trials.Form(text), template_trials.Form(text, "string"))
]
"""The form that most servers hand to a template comes first."""
VARIATIONS: dict[str, JSON] = {
    "null_content": {"content": None},
    "missing_content": {"content": None, "null_keys": False},
    "empty_content": {"content": ""},
    "text_content": {"content": _WORDS},
    "string_arguments": {"arguments": "string"},
    "object_arguments": {"arguments": "object"},
    "no_reasoning": {"place": None},
}
_THINK_TAG = re.compile(
    r"[<\[◁][\w/|｜:▁]{0,24}(think|thought|reasoning|inner_prefix)[\w|｜:▁]{0,24}[>\]▷]"
    r"|<\|channel\|?>(analysis|thought)",
    re.IGNORECASE,
)


def find_facts(render: Render, words: Collection[str]) -> TemplateFacts:
    """Return what a template does. `words` are the texts and attribute names in its source."""
    loop = _Loop(render)
    opening, plain = (
        loop.request(template_trials.Form(), 0),
        render(trials.conversation(template_trials.Form(), 0), None),
    )
    if opening.error and plain.error:
        raise InputError(f"it raises on a single user message: {opening.error}")
    reads = tuple(
        key
        for key in template_trials.KEYS
        if any(loop.keeps(replace(f, place=key)) for f in _FORMS)
    )
    candidates = [
        replace(form, place=place)
        for place in reads or (None, *template_trials.KEYS)
        for form in _FORMS
    ]
    best = max(candidates, key=loop.rank)
    first = loop.request(best)
    breaks_on_calls = bool(first.error) and not first.refused and trials.CALLS_KEY in words
    texts = (*words, opening.prompt)
    facts = TemplateFacts(
        tools=loop.calls(best) or trials.TOOL in opening.prompt or breaks_on_calls,
        calls=loop.calls(best),
        reasons=bool(
            reads or {*template_trials.KEYS} & {*words} or any(map(_THINK_TAG.search, texts))
        ),
        reads=reads,
    )
    if not facts.tools:
        return replace(facts, prompt=first.prompt or opening.prompt or plain.prompt)
    requests = [loop.request(best, number) for number in range(len(template_trials.INPUTS))]
    prompts = [each.prompt for each in requests]
    error = next((each.error for each in requests if each.error), None)
    facts = replace(facts, error=error, prompt=next(filter(None, reversed(prompts)), ""))
    if first.error:
        return facts
    places = trials.OTHER_PLACES if facts.reasons and not reads else ()
    others = (place for place in places if loop.prints_from(place, best))
    forms = {name: loop.vary(best, change) for name, change in VARIATIONS.items()}
    facts = replace(facts, also_reads=tuple(others), forms=forms)
    facts = _with_rounds(facts, requests, render(trials.parallel_calls(best), trials.TOOLS))
    return facts if error else _with_growth(facts, prompts)


def _with_rounds(
    facts: TemplateFacts, requests: Sequence[Rendering], parallel: Rendering
) -> TemplateFacts:
    """Add whether each prompt has its calls and results. One that raised loses none silently."""
    calls, results = [], []
    rounds = list(zip(trials.CITIES, _ROUNDS, strict=True))
    held = [
        {c: template_trials.INPUTS[at] for c, at in rounds if at <= number}
        for number in range(len(template_trials.INPUTS))
    ]
    for rendering, sent in zip((*requests, parallel), (*held, trials.PARALLEL), strict=True):
        if not rendering.error:
            prompt = _without_thoughts(rendering.prompt)
            calls += [city in prompt for city in sent]
            results += [result in prompt for result in sent.values()]
    return replace(facts, printed_calls=_share(calls), printed_results=_share(results))


def _without_thoughts(prompt: str) -> str:
    """The thoughts name the cities too."""
    for thought in template_trials.THOUGHTS:
        prompt = prompt.replace(thought, "")
    return prompt


def _share(printed: Collection[bool]) -> Share:
    if all(printed):
        return "all"
    return "some" if any(printed) else "none"


def _with_growth(facts: TemplateFacts, prompts: Sequence[str]) -> TemplateFacts:
    """Add what the five requests of the conversation show together."""

    def extends(request: int) -> bool:
        # What follows the last message's text may close the prompt, and need not stay.
        before, last, rest = prompts[request - 1].rpartition(template_trials.INPUTS[request - 1])
        return prompts[request].startswith(before + last or rest)

    needed = (
        *zip(template_trials.THOUGHTS, _ROUNDS, strict=True),
        (template_trials.THOUGHTS[0], trials.SECOND_ROUND),
    )
    return replace(
        facts,
        within_turn=all(thought in prompts[request] for thought, request in needed),
        after_turn=all(
            thought in prompts[trials.NEXT_QUESTION] for thought in template_trials.THOUGHTS[:2]
        ),
        stable_within_turn=all(map(extends, _ROUNDS)),
        stable_after_turn=extends(trials.NEXT_QUESTION),
    )


class _Loop:
    """The tool loop as one template renders it. Each request is rendered once."""

    def __init__(self, render: Render) -> None:
        self._rendered = cache(lambda form, n: render(trials.conversation(form, n), trials.TOOLS))

    def request(
        self, form: template_trials.Form, number: int = template_trials.FIRST_ROUND
    ) -> Rendering:
        return self._rendered(form, number)

    def keeps(self, form: template_trials.Form) -> bool:
        return template_trials.THOUGHTS[0] in self.request(form).prompt

    def arguments(self, form: template_trials.Form) -> bool:
        return trials.CITIES[0] in _without_thoughts(self.request(form).prompt)

    def calls(self, form: template_trials.Form) -> bool:
        """Return whether the call is printed, by its arguments or by its name."""
        if self.arguments(form):
            return True
        prompt = self.request(form).prompt
        opening = self.request(template_trials.Form(), trials.QUESTION).prompt
        return prompt.count(trials.TOOL) > opening.count(trials.TOOL)

    def rank(self, form: template_trials.Form) -> tuple[bool, ...]:
        return (
            self.keeps(form),
            self.calls(form),
            self.arguments(form),
            not self.request(form).error,
        )

    def prints_from(self, place: str, form: template_trials.Form) -> bool:
        """Return whether reasoning in this place is printed as text, not as a quoted value."""
        prompt = self.request(replace(form, place=place)).prompt
        return template_trials.THOUGHTS[0] in prompt and not any(
            q + template_trials.THOUGHTS[0] + q in prompt for q in "'\""
        )

    def vary(self, best: template_trials.Form, change: JSON) -> FormResult:
        """Return what becomes of the form that suits the template best, with one thing changed."""
        form = replace(best, **change)
        rendering, usual = self.request(form), self.request(best)
        error = rendering.error
        if not self.request(replace(best, place=None)).error:
            error = error or self.request(replace(form, place=None)).error
        if error:
            return FormResult("raises", error)
        if self.calls(best) and not self.calls(form):
            return FormResult("drops the call")
        if form.place and self.keeps(best) and not self.keeps(form):
            return FormResult("drops the reasoning")
        if rendering.prompt.count("None") > usual.prompt.count("None"):
            return FormResult("prints None")
        return FormResult("ok")
