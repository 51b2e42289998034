"""The page's first lines. They count every kind of result that did not pass."""

from collections import Counter
from collections.abc import Sequence

from replay.model import Result
from replay.report import wording

_ENDINGS = {
    "fail": "failed",
    "error": "ended in an error",
    "drift": "drifted",
    "inconclusive": "could not be judged",
}


def headline(command: str, results: Sequence[Result], prompts_changed: int = 0) -> str:
    if not results:
        return "Nothing to report"
    if command == "show" and len(results) == 1:
        return wording.label(results[0])
    tally = wording.tally(results)
    counts = {words: tally[state] for state, words in _ENDINGS.items() if state in tally}
    if command == "diff":
        changed = {"changed": counts.pop("drifted", 0), "had another prompt": prompts_changed}
        counts = {words: count for words, count in (changed | counts).items() if count}
        counts = counts or {"changed": 0}
    elif not counts:
        counts = {"passed": tally.get("pass", 0)}
        if expected := sum(each.expected for each in results):
            counts["failed as expected"] = expected
    (words, count), *rest = counts.items()
    total = wording.counted(len(results), "file" if command == "check" else "result")
    first = f"{count:,} of {total} {words}"
    return ", ".join([first, *(f"{count:,} {words}" for words, count in rest)])


def drift_causes(results: Sequence[Result]) -> str:
    """Return a sentence that counts the results for each cause of drift, or nothing."""
    counts = Counter(
        cause for result in results for cause in dict.fromkeys(each.cause for each in result.drift)
    )
    causes = (f"{wording.CAUSES[cause]} ({count:,})" for cause, count in counts.most_common())
    return f"Causes of drift: {'; '.join(causes)}." if counts else ""
