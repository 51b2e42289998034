"""Baselines that a run has no result for. Each one is reported as drift, so that it fails."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from replay.baselines.files import list_baselines, stored_baseline
from replay.baselines.last_run import StoredResult
from replay.config.project import Project, load_project
from replay.config.targets import JOINER
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.errors import InputError
from replay.model import Drift, Result, Scenario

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
