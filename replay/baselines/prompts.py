"""How the prompts of two runs differ, apart from what the model wrote differently."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, product
from typing import NamedTuple

from replay.dialects import spellings
from replay.model import JSON, Message
from replay.wire import shapes

_CONTEXT_LINES, _CONTEXT_CHARACTERS = 2, 60
_WORDLIKE = 24
"""A value shorter than this is replaced only where it is not part of a longer word."""
_TEXT = "[text]"


class Prompt(NamedTuple):
    text: str | None
    """None if the server did not show it."""
    messages: Sequence[Message]
    """Those of the request that it was rendered from."""


Prompts = dict[str, Prompt]
"""By the request's place, in the order of the conversation."""


class Hunk(NamedTuple):
    place: str
    lines: tuple[str, ...]
    """Each starts with a space, `-` or `+`."""
    other_steps: bool
    """Whether the model made other calls, or wrote text beside them, in only one of the runs."""

    @property
    def changes(self) -> tuple[str, ...]:
        return tuple(line for line in self.lines if line[0] != " ")


@dataclass(frozen=True)
class PromptDiff:
    before: Prompts
    after: Prompts
    hunks: tuple[Hunk, ...] = ()
    reason: str | None = None
    """Why nothing could be compared."""


def compare_prompts(before: Prompts, after: Prompts) -> PromptDiff:
    """Each change is listed once, at the first request that shows it."""
    shown = [at for at in after if at in before and before[at].text and after[at].text]
    if not shown:
        return PromptDiff(before, after, reason="No request has its prompt in both runs.")
    hunks: dict[tuple[str, ...], Hunk] = {}
    for place in shown:
        for hunk in _hunks(place, before[place], after[place]):
            hunks.setdefault(hunk.changes, hunk)
    return PromptDiff(before, after, tuple(hunks.values()))


def extends(prompts: Prompts) -> dict[str, bool | None]:
    """Return whether each prompt after the first starts with the whole of the one before it."""
    return {
        place: later.text.startswith(earlier.text) if earlier.text and later.text else None
        for (_, earlier), (place, later) in pairwise(prompts.items())
    }


def _hunks(place: str, before: Prompt, after: Prompt) -> Iterator[Hunk]:
    other_steps = _steps(before) != _steps(after)
    was, now = dict(_written(before)), dict(_written(after))
    labels = {
        text: "" if other_steps and label == _TEXT else label
        for text, label in (was | now).items()
        if text and (other_steps or (text in was) != (text in now))
    }
    old, new = (_labelled(each.text or "", labels).split("\n") for each in (before, after))
    pieces = [{*_pieces(each)} for each in (old, new)]
    longer = _length(after) - _length(before)

    def sampled(gone: list[str], come: list[str]) -> bool:
        """Whether one more call or round explains it: that only repeats what both prompts have."""
        lost, gained = _pieces(gone) - _pieces(come), _pieces(come) - _pieces(gone)
        if (lost and longer >= 0) or (gained and longer <= 0):
            return False
        return other_steps and {*lost, *gained} <= pieces[0] & pieces[1]

    for group in SequenceMatcher(None, old, new, False).get_grouped_opcodes(_CONTEXT_LINES):
        lines = []
        for tag, start, end, new_start, new_end in group:
            if tag == "equal":
                lines += [f" {_cut(line, 0, 2 * _CONTEXT_CHARACTERS)}" for line in old[start:end]]
            else:
                lines += _changed(old[start:end], new[new_start:new_end])
        if not sampled(old[group[0][1] : group[-1][2]], new[group[0][3] : group[-1][4]]):
            yield Hunk(place, tuple(lines), other_steps)


def _pieces(lines: list[str]) -> Counter[str]:
    return Counter(re.findall(r"\[[a-z ]+\]|\w+|\S", "\n".join(lines)))


def _length(prompt: Prompt) -> int:
    return sum(1 + len(message.calls) for message in prompt.messages)


def _steps(prompt: Prompt) -> list[Hashable]:
    def step(message: Message) -> Hashable:
        texts = (message.text, *(value.text for value in message.state))
        filled = tuple(bool(text and text.strip()) for text in texts)
        return message.role, filled, tuple(call.name for call in message.calls)

    return [*map(step, prompt.messages)]


def _written(prompt: Prompt) -> Iterator[tuple[str, str]]:
    """Yield each spelling of what sampling decides, with the label that can stand for it."""
    for message in prompt.messages:
        values = [(result, "[result]") for result in message.results]
        if message.role == "assistant":
            values += [(message.text or "", _TEXT)]
            values += [(value.text or "", "[reasoning]") for value in message.state]
        for call in message.calls:
            arguments = shapes.unpacked(call.arguments)
            values += [(leaf.text or "", "[argument]") for leaf in shapes.leaves(arguments)]
            values += [(call.id, "[call id]"), (call.arguments, "[arguments]")]
            values += [(each, "[arguments]") for each in _as_json(arguments)]
        yield from ((each, label) for text, label in values for each in spellings(text))


def _as_json(value: JSON) -> Iterator[str]:
    """Yield the ways in which templates write a call's arguments."""
    for compact, ordered, escaped in product((True, False), repeat=3):
        separators = (",", ":") if compact else None
        yield json.dumps(value, separators=separators, sort_keys=ordered, ensure_ascii=escaped)


def _labelled(prompt: str, labels: dict[str, str]) -> str:
    patterns = [
        re.escape(text) if len(text) >= _WORDLIKE else rf"(?<!\w){re.escape(text)}(?!\w)"
        for text in sorted(labels, key=len, reverse=True)
    ]
    return re.sub("|".join(patterns), lambda found: labels[found[0]], prompt) if labels else prompt


def _changed(gone: list[str], come: list[str]) -> list[str]:
    """Return the lines with their signs. One long line is cut down to where it differs."""
    if len(gone) == len(come) == 1:
        pair = gone + come
        head = _shared(*pair)
        tail = _shared(*(line[head:][::-1] for line in pair))
        gone, come = (
            [_cut(line, head - _CONTEXT_CHARACTERS, len(line) - tail + _CONTEXT_CHARACTERS)]
            for line in pair
        )
    return [*(f"-{line}" for line in gone), *(f"+{line}" for line in come)]


def _shared(one: str, other: str) -> int:
    """Return the length of the beginning that two texts have in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _cut(line: str, start: int, end: int) -> str:
    before, after = "…" if start > 0 else "", "…" if end < len(line) else ""
    return f"{before}{line[max(start, 0) : end]}{after}"
