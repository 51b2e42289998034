"""Finds the items of `known` that a run did not show. One fails if no scenario shows it."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from replay.baselines.last_run import StoredResult
from replay.config.project import Project, Target
from replay.errors import InputError
from replay.model import Result
from replay.model.known import Known
from replay.redaction.redactor import Redactor
from replay.runner.keys import secrets_of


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
    redactor = Redactor(secrets_of(project))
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
