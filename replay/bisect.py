"""`bisect`: finding the version of a server at which results change, and reporting it."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from rich.text import Text

from replay.config.project import Project, Target
from replay.errors import Inconclusive
from replay.model import JSON, Result, Scenario
from replay.report import terminal, wording
from replay.report.json import of_result
from replay.report.wording import columns, indented, styled
from replay.runner.options import Options
from replay.runner.suite import run_suite


class Change(NamedTuple):
    before: str
    at: str


@dataclass(frozen=True)
class Bisection:
    entry: str
    versions: Sequence[str]
    results: dict[str, list[Result]]
    """Of the versions that ran."""
    skipped: dict[str, str]
    """Why the others that were tried did not."""
    change: Change | None

    @property
    def changed(self) -> list[tuple[Result, Result]]:
        """Each result that differs, before the change and at it."""
        if self.change is None:
            return []
        pairs = zip(*(self.results[version] for version in self.change), strict=True)
        return [(old, new) for old, new in pairs if gist(old) != gist(new)]

    @property
    def suspects(self) -> Sequence[str]:
        """Skipped versions just before the change: it may have come with any of them."""
        if self.change is None:
            return ()
        before, at = map(self.versions.index, self.change)
        return self.versions[before + 1 : at]


def gist(result: Result) -> Hashable:
    """What counts as a change. Warnings, wording and provenance do not."""
    errors = (each for each in result.findings if each.severity == "error")
    return result.verdict, frozenset((each.kind, each.field, each.hop, each.fix) for each in errors)


def first_change(versions: Sequence[str], run: Callable[[str], Hashable]) -> Change | None:
    """`run` is called at most once a version, and gives None for one that has to be skipped."""
    run = cache(run)
    left = [*versions]
    for end in (0, -1):
        while left and run(left[end]) is None:
            del left[end]
    while len(left) > 2:
        oldest = run(left[0])
        # Ends that agree say nothing of what lies between, so there is no half to rule out.
        at = 1 if run(left[-1]) == oldest else len(left) // 2
        if (found := run(left[at])) is None:
            del left[at]
        else:
            left = left[at:] if found == oldest else left[: at + 1]
    return Change(*left) if len(left) == 2 and run(left[0]) != run(left[1]) else None


def bisect_versions(
    project: Project,
    scenarios: Sequence[Scenario],
    target: Target,
    versions: Sequence[str],
    options: Options,
) -> Bisection:
    ran: dict[str, list[Result]] = {}
    skipped: dict[str, str] = {}

    def run(version: str) -> Hashable:
        outcomes = run_suite(project, scenarios, [target], replace(options, version=version))
        # Versions are held against each other here, and not against the baseline.
        results = [replace(each.result, drift=()) for each in outcomes]
        if all(each.verdict == "skipped" for each in results):
            raise Inconclusive(f"nothing ran: no scenario applies to {target.name}")
        if broken := next((each for each in results if each.verdict == "error"), None):
            skipped[version] = broken.reason or "it ended in an error"
            return None
        ran[version] = results
        return tuple(map(gist, results))

    return Bisection(target.name, versions, ran, skipped, first_change(versions, run))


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
