"""What a run should have shown and did not: baselines without a result, and items of `known`."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from replay.baselines.files import list_baselines, stored_baseline
from replay.baselines.last_run import StoredResult
from replay.config.project import JOINER, Project, Target, load_project
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.errors import InputError
from replay.model import Drift, Result, Scenario
from replay.model.result import Known
from replay.runner.keys import output_for

MISSING = (Drift("missing", None, "result", "present", "absent"),)
REMOVE_IT = "If that is meant, `hopreplay accept` removes the baseline."


def obsolete_baselines(
    project: Project,
    scenarios: Sequence[Scenario],
    entries: Sequence[str] = (),
    *,
    every_scenario: bool = True,
) -> Iterator[StoredResult]:
    """Yield a result for each baseline that none of `scenarios` will be compared with.

    Only what the user chose counts: `entries` if any are given, and the baselines named after
    `scenarios` unless those are `every_scenario` of the project.
    """
    names = {each.name for each in scenarios}
    played = {
        (entry, each.stem)
        for each in scenarios
        for entry in project.targets
        if project.applies(each, entry)
    }
    for entry, stem in list_baselines(project.root):
        known = not names.isdisjoint((stem, stem.removesuffix(".stream")))
        chosen = (every_scenario or known) and (not entries or _is_named(project, entry, entries))
        if not chosen or (entry, stem) in played:
            continue
        if entry in project.targets:
            why = "its scenario no longer runs this way" if known else "its scenario is gone"
        elif _is_declared(project.root, entry):
            continue
        else:
            why = "its entry is gone, or has other contracts now"
        reason = f"It has a baseline, but {why}. {REMOVE_IT}"
        yield StoredResult(
            entry=entry, stem=stem, verdict="inconclusive", reason=reason, obsolete=True
        )


def missing_result(root: Path, stored: StoredResult) -> Result:
    """Return the result to report for a baseline that the run has nothing to compare with."""
    name = stored.scenario
    reason = stored.reason or "It has a baseline, but the last run did not judge it."
    result = Result(
        name, stored.entry, stored.verdict, stream=name != stored.stem, drift=MISSING, reason=reason
    )
    result = replace(
        result, command=stored.command or ("hopreplay run" if stored.obsolete else None)
    )
    with suppress(InputError):  # a damaged baseline is still missing its result
        if baseline := stored_baseline(root, stored.entry, stored.stem):
            return replace(result, stream=baseline["stream"])
    return result


def _is_named(project: Project, entry: str, names: Sequence[str]) -> bool:
    """Return whether one of `names` chooses this entry, under a present or a former contract."""
    target = project.targets.get(entry)
    return not {*names}.isdisjoint(target.names if target else (entry, entry.rpartition(JOINER)[0]))


def _is_declared(root: Path, entry: str) -> bool:
    """Return whether any file in `root` has this entry. Several may share one `cassettes/`."""
    for path in root.iterdir():
        if path.suffix.lower() in SUFFIXES:
            with suppress(InputError, TypeError, LookupError):
                written = YamlFile.read(path).data["entries"]
                if entry in written or entry.rpartition(JOINER)[0] in written:
                    try:
                        if entry in load_project(path).targets:
                            return True
                    except InputError:  # a mistake in that file must not cost it its baselines
                        return True
    return False


class Unmet(NamedTuple):
    stale: list[StoredResult]
    """A failure for each item that every scenario it covers has been judged without."""
    notes: list[str]
    """A sentence for each item that this run did not show, and can't rule out."""


def unmet_known(project: Project, run: Sequence[StoredResult]) -> Unmet:
    results = {(each.entry, each.stem): each for each in run}
    ran = {each.entry for each in run}
    covering: dict[tuple[str, Known], list[Target]] = defaultdict(list)
    for target in project.targets.values():
        for known in target.known:
            covering[target.entry_name, known].append(target)
    unmet = Unmet([], [])
    if not any(target.name in ran for targets in covering.values() for target in targets):
        return unmet
    try:
        scenarios = project.scenarios()
    except InputError as error:  # in a file that this run did not choose
        return Unmet([], [f"can't tell whether each known finding still shows: {error}"])
    redactor = output_for(project)
    for (entry, known), targets in covering.items():
        names = {target.name for target in targets}
        if any(each.entry in names and known.number in each.known for each in run):
            continue
        covered = [
            results.get((name, scenario.stem))
            for name in names
            for scenario in filter(known.covers, scenarios)
            if project.applies(scenario, name)
        ]
        played = [each for each in covered if each and each.verdict != "skipped"]
        item = redactor.output(f"the known finding at {known.written_at} ({known.reason})")
        # Another failure, or an error, may have ended a scenario before the finding could show.
        if played and all(covered) and all(e.verdict == "pass" or e.expected for e in played):
            reason = f"No scenario shows {item} any more. Remove it from `known`."
            stem = f"known {known.number}"
            unmet.stale.append(
                StoredResult(entry=entry, stem=stem, verdict="fail", reason=reason, stale=True)
            )
        elif any(covered) or (not covered and names & ran):
            command = shlex.join(["hopreplay", "run", "--entry", entry])
            unmet.notes.append(
                f"{item} did not show, but not every scenario that it covers was judged to its "
                f"end. `{command}` runs them all"
            )
    return unmet


def stale_result(stored: StoredResult) -> Result:
    return Result(stored.stem, stored.entry, stored.verdict, reason=stored.reason, stale=True)
