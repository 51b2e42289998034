"""Running scenarios on as few versions of a server as it takes to find a change."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from replay.analysis.baselines.bisection import Bisection, first_change, gist
from replay.config.project import Project, Target
from replay.errors import Inconclusive
from replay.model import Result, Scenario
from replay.runner.options import Options
from replay.runner.suite import run_suite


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
