from pathlib import Path

import click

from replay.cli import options
from replay.errors import Inconclusive


@click.command()
@options.config
def accept(config: Path | None) -> None:
    """Make the last run the baseline. A failure stays a failure.

    It also removes each baseline whose scenario or entry that run found to be gone.
    """
    from replay.baselines.files import (
        baseline_path,
        forget_accepted,
        require_replaceable,
        write_baseline,
    )
    from replay.baselines.last_run import read_finished_run
    from replay.config.project import find_config
    from replay.report.wording import inert

    root = find_config(config).parent
    run = read_finished_run(root)
    results = {baseline_path(root, each.entry, each.stem): each for each in run if not each.stale}
    judged = {path: each.outline for path, each in results.items() if each.outline}
    obsolete = [path for path, each in results.items() if each.obsolete]
    if not judged and not obsolete:
        raise Inconclusive("the last run judged nothing, so there is nothing to accept")
    for path in (*judged, *obsolete):
        require_replaceable(path)
    for path in filter(Path.exists, obsolete):
        path.unlink()
        click.echo(f"Removed {inert(str(path))}: its scenario no longer runs on that entry.")
    for path, outline in judged.items():
        write_baseline(path, outline)
        forget_accepted(root, results[path].entry, results[path].stem)
    click.echo(f"Baselines written under {root / 'cassettes'}: {len(judged)}. Commit them.")
    if expected := sum(results[path].expected for path in judged):
        click.echo(f"With known findings: {expected}. `run` passes for as long as those show.")
    for stale in (each for each in run if each.stale):
        click.echo(f"{inert(stale.reason or '')} `run` goes on failing until then.")
    if failing := sum(results[path].verdict != "pass" for path in judged) - expected:
        click.echo(f"Not passing: {failing}. `run` goes on failing until that is fixed.")
    if left := len(results) - len(judged) - len(obsolete):
        click.echo(f"Not judged in the last run, so left unchanged: {left}.")
