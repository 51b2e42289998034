"""`accept` and `diff`: comparing results with their baselines, and storing new ones."""

import shlex
import sys
from dataclasses import replace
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


@click.command(cls=options.Reporting)
@click.argument("files", metavar="[BEFORE AFTER]", nargs=-1, type=options.FILE)
@click.option("--prompt", is_flag=True, help="Also compare the prompts that the server rendered.")
@options.html
@options.text
@options.as_json
@options.config
def diff(
    files: tuple[Path, ...],
    prompt: bool,
    html: Path | None,
    text: bool,
    as_json: bool,
    config: Path | None,
) -> None:
    """Compare the last run with the baseline, or any two baselines or cassettes."""
    from replay.cli import output
    from replay.commands.diff import compare_files, compare_last_run, uncompared
    from replay.config.project import find_config
    from replay.files.writing import write_atomically
    from replay.report import json, prompts, terminal

    if len(files) not in (0, 2):
        raise click.UsageError("give two files, or none")
    pairs = [compare_files(*files)] if files else [*compare_last_run(find_config(config).parent)]
    results = [each.result for each in pairs]
    if not results:
        raise Inconclusive("the last run has no baseline yet: `hopreplay accept` makes one")
    drifted = sum(bool(result.drift) for result in results)
    rendered = [(each.result, each.prompts()) for each in pairs] if prompt else []
    if as_json:
        more = [{"prompt": prompts.of_prompts(each)} for _, each in rendered]
        click.echo(json.as_json(results, more=more))
    else:
        if any(each.drift or each.intended for each in results):
            output.show(terminal.drift_report(results))
            click.echo()
        if rendered:
            output.show(prompts.prompt_report(rendered))
            click.echo()
        click.echo(f"{len(results)} compared, {drifted} changed")
    if html:
        from replay.cli.replay_commands import with_config
        from replay.report.html import as_html

        readings = [each.reading() for each in pairs]
        if files:
            flags = ["--prompt"] if prompt else []
            again = shlex.join(["hopreplay", "diff", *map(str, files), *flags])
            readings = [e._replace(result=replace(e.result, command=again)) for e in readings]
        else:
            readings += (each.reading() for each in uncompared(find_config(config).parent))
            readings = [e._replace(result=with_config(e.result, config)) for e in readings]
        diffs = [each for _, each in rendered]
        write_atomically(html, as_html("diff", readings, text=text, prompts=diffs))
    sys.exit(1 if drifted else 0)
