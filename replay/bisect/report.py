"""The report of `bisect`: each version in a line, then what changed."""

import json
from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from replay.bisect.search import Bisection
from replay.model import JSON
from replay.report import terminal, wording
from replay.report.json import of_result
from replay.report.wording import columns, indented, styled


def as_json(bisection: Bisection) -> str:
    change = bisection.change
    document = {
        "version": 1,
        "entry": bisection.entry,
        "changed_at": change and change.at,
        "last_unchanged": change and change.before,
        "suspects": bisection.suspects,
        "versions": [_version(bisection, each) for each in bisection.versions],
        "results": [of_result(new) for _, new in bisection.changed],
    }
    return json.dumps(document, indent=2)


def bisection_report(bisection: Bisection) -> Iterator[Text]:
    yield from columns([[styled(v, "bold"), _tally(bisection, v)] for v in bisection.versions])
    for version, reason in bisection.skipped.items():
        yield from (Text(), styled(f"{version} was skipped:", "yellow"))
        yield indented(reason)
    # Where a failure has gone, the report worth reading is the one from before.
    yield from terminal.details(
        [old if new.verdict == "pass" else new for old, new in bisection.changed]
    )
    yield Text()
    yield from _conclusion(bisection)


def _conclusion(bisection: Bisection) -> Iterator[Text]:
    if bisection.change is None:
        ran = len(bisection.results)
        none = f"No change in the {ran} versions that ran."
        yield styled(none if ran > 1 else "Too few versions ran to compare any.", "bold")
        return
    before, at = bisection.change
    yield styled(f"The first change is at {at}, after {before}.", "bold")
    rows = []
    for old, new in bisection.changed:
        same = old.verdict == new.verdict
        how = f"{new.verdict}, with other findings" if same else f"{old.verdict} → {new.verdict}"
        rows.append([styled(wording.label(new)), styled(how)])
    yield from columns(rows, "  ")
    if bisection.suspects:
        yield styled(f"It may have come with a skipped one: {', '.join(bisection.suspects)}.")


def _tally(bisection: Bisection, version: str) -> Text:
    if version not in bisection.results:
        return styled(_state(bisection, version), "dim")
    counts = Counter(each.verdict for each in bisection.results[version])
    words = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    return styled(words, "bold red" if "fail" in counts else "")


def _state(bisection: Bisection, version: str) -> str:
    if version in bisection.results:
        return "ran"
    return "skipped" if version in bisection.skipped else "untried"


def _version(bisection: Bisection, version: str) -> JSON:
    results = bisection.results.get(version, ())
    return {
        "at": version,
        "state": _state(bisection, version),
        "reason": bisection.skipped.get(version),
        "verdicts": {wording.label(each): each.verdict for each in results},
    }
