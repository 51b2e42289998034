"""What `diff --prompt` shows, on the terminal and as JSON."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from rich.text import Text

from replay.baselines.prompts import PromptDiff, extends
from replay.model import JSON, Result
from replay.report import wording
from replay.report.wording import styled

_COLOURS = {"-": "red", "+": "green", " ": "dim"}
_ANSWERS = {True: "yes", False: "no", None: "not recorded"}
_OTHER_STEPS = " (the model took other steps before it, which may explain some of this)"


def prompt_report(compared: Sequence[tuple[Result, PromptDiff]]) -> Iterator[Text]:
    """Yield each prompt's changes. An entry's scenarios with the same changes are shown once."""
    alike: dict[Hashable, list[tuple[Result, PromptDiff]]] = defaultdict(list)
    for result, diff in compared:
        changes = tuple(hunk.changes for hunk in diff.hunks)
        alike[result.entry, diff.reason, changes, *cache_lines(diff)].append((result, diff))
    for (result, diff), *others in alike.values():
        yield styled("")
        yield styled(f"{wording.title(result)}: prompt {state(diff)}", "bold")
        if diff.reason:
            yield styled(f"  {diff.reason}")
        yield from (styled(f"  {line}", _COLOURS.get(line[0], "cyan")) for line in diff_lines(diff))
        yield from (styled(f"  {line}") for line in cache_lines(diff))
        if others:
            names = ", ".join(wording.label(each) for each, _ in others)
            yield styled(f"  The same in: {names}", "dim")


def state(diff: PromptDiff) -> str:
    return "not compared" if diff.reason else "changed" if diff.hunks else "unchanged"


def of_prompts(diff: PromptDiff) -> JSON:
    sides = {"before": diff.before, "after": diff.after}
    extended = {name: extends(prompts) for name, prompts in sides.items()}
    return {
        "changed": None if diff.reason else bool(diff.hunks),
        "reason": diff.reason,
        "diff": "\n".join(diff_lines(diff)),
        "extends": {name: next(iter(each.values()), None) for name, each in extended.items()},
        "requests": [
            {"request": place}
            | {name: each[place].text if place in each else None for name, each in sides.items()}
            | {"extends": {name: each.get(place) for name, each in extended.items()}}
            for place in diff.before | diff.after
        ],
    }


def diff_lines(diff: PromptDiff) -> Iterator[str]:
    for hunk in diff.hunks:
        yield f"@@ request {hunk.place}{_OTHER_STEPS if hunk.other_steps else ''} @@"
        yield from hunk.lines


def cache_lines(diff: PromptDiff) -> Iterator[str]:
    """Yield a line for the second request, and for each later one whose answer has changed."""
    before, after = extends(diff.before), extends(diff.after)
    for number, (place, now) in enumerate(after.items()):
        was = before.get(place)
        if {was, now} == {True, False} or (number == 0 and {was, now} != {None}):
            yield (
                f"Request {place} extends the prompt before it, as the prefix cache needs: "
                f"{_ANSWERS[was]} → {_ANSWERS[now]}"
            )
