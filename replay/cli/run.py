"""`init` and `run`: starting a project, and playing its scenarios."""

import shlex
import sys
from contextlib import closing, suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import click

from replay.cli import options
from replay.errors import Inconclusive, InputError


@click.command()
@click.argument(
    "folder", metavar="[DIR]", type=click.Path(file_okay=False, path_type=Path), default="."
)
def init(folder: Path) -> None:
    """Write a working starter: entries, scenarios, cassettes and an example chain."""
    from replay.files.project import write_starter

    written = write_starter(folder)
    move = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    click.echo(f"Wrote {len(written)} files. Next:\n\n  {move}hopreplay run\n")
    click.echo("Then watch it find a loss:\n\n  CHAIN_FAULT=schema hopreplay run tool-loop")


_STORED = "hopreplay.stored"
"""The key in `Context.meta` that is set once a run has stored its results, or has none to store."""


class _Run(options.Reporting):
    """A command that, if it ends without results, marks the stored run as out of date."""

    def refused(self, ctx: click.Context) -> None:
        super().refused(ctx)
        _mark_unfinished(ctx.params.get("config"))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        finally:
            if _STORED not in ctx.meta:
                _mark_unfinished(ctx.params["config"])


def _mark_unfinished(config: Path | None) -> None:
    from replay.baselines.last_run import mark_unfinished

    mark_unfinished(config.parent if isinstance(config, Path) else Path())


@click.command(cls=_Run)
@click.argument("names", metavar="[SCENARIO]...", nargs=-1)
@click.option("--entry", "-e", "entries", metavar="NAME", multiple=True, help="Only this entry.")
@click.option("--live", is_flag=True, help="Call the real endpoints, and record them.")
@click.option(
    "--at",
    "version",
    metavar="VERSION",
    help="Run live on this server version, and write no cassette.",
)
@options.settings
@click.option(
    "--repeat", metavar="N", type=click.IntRange(1), help="Play each scenario N times, live."
)
@options.proof
@click.option(
    "--jobs", "-j", type=click.IntRange(1), help="Run at most this many scenarios at once."
)
@options.strict
@options.fail_on
@options.text
@options.junit
@options.markdown
@options.html
@options.as_json
@options.config
def run(
    names: tuple[str, ...],
    entries: tuple[str, ...],
    live: bool,
    version: str | None,
    settings: tuple[str, ...],
    repeat: int | None,
    proof: bool | None,
    jobs: int | None,
    strict: bool,
    fail_on: str,
    text: bool,
    junit: Path | None,
    markdown: Path | None,
    html: Path | None,
    as_json: bool,
    config: Path | None,
) -> None:
    """Replay scenarios, judge them, and compare them with the baseline.

    A SCENARIO may also be a bundle or another recording, which is sent to your own entries.
    """
    live = live or bool(version or settings)
    if repeat and not live:
        raise click.UsageError("--repeat needs --live: a replay gives the same answer every time")
    from replay.baselines.last_run import write_last_run
    from replay.cli import output
    from replay.cli.replay_commands import as_given, given_flags, with_config, with_flags
    from replay.report import json, terminal
    from replay.runner.cores import Cores
    from replay.runner.options import Options
    from replay.runner.reported import Reported, scenarios_in
    from replay.runner.settings import project_with
    from replay.runner.suite import run_suite, session_of
    from replay.runner.unmet import missing_result, obsolete_baselines, stale_result, unmet_known

    project = project_with(_config_for(names, config), settings, entries)
    targets, cores = project.select(entries), click.get_current_context().with_resource(Cores(jobs))
    if not (live or names or all(each.entry.is_chain for each in targets)):
        cores.workers_for(len(project.scenario_files()))  # they start while the files are read
    scenarios = scenarios_in(project, names)
    total = sum(project.applies(each, target.name) for each in scenarios for target in targets)
    with output.Progress(total) as progress:
        how = Options(live, version, proof, progress.say, jobs, changed=bool(settings), cores=cores)
        flags = given_flags(project, how, settings, repeat)
        with closing(run_suite(project, scenarios, targets, how, repeat or 1)) as running:
            outcomes = [as_given(each, project, names, flags) for each in progress.count(running)]
    outcomes.sort(key=lambda each: targets.index(project.targets[each.result.entry]))
    own = [each for each in scenarios if not isinstance(each, Reported)]
    folder = (project.root / "scenarios").resolve()
    everything = not names or any(Path(name).resolve() == folder for name in names)
    obsolete = [*obsolete_baselines(project, own, entries, every_scenario=everything)]
    kept = [outcome.as_stored() for outcome in outcomes if outcome.is_kept]
    stale, notes = unmet_known(project, kept)
    obsolete, stale = ([with_flags(e, flags) for e in each] for each in (obsolete, stale))
    missing = [missing_result(project.root, each) for each in obsolete]
    missing += (replace(stale_result(each), command=each.command) for each in stale)
    missing = [with_config(each, config) for each in missing]
    results = [with_config(each.result, config) for each in outcomes] + missing
    if as_json:
        click.echo(json.as_json(results))
    elif results:
        output.show(terminal.run_report(results, text=text))
    output.warn(notes)
    if kept := kept + obsolete + stale:
        write_last_run(project.root, kept)
    if results:
        click.get_current_context().meta[_STORED] = True
    if junit or markdown or html:
        from replay.commands.reading import Reading
        from replay.report.ci import write_reports

        sessions = [session_of(each, project) for each in outcomes] if html else []
        readings = [Reading(*pair) for pair in zip_longest(results, sessions)]
        write_reports(readings, junit, markdown, html, text=text, fail_on=fail_on, strict=strict)
    if not results:
        raise Inconclusive(f"nothing ran: no scenario in {project.root / 'scenarios'} applies")
    sys.exit(output.exit_code(results, strict=strict, fail_on=fail_on))


def _config_for(names: tuple[str, ...], config: Path | None) -> Path:
    """Return the endpoints file. If there is none, point to `check` for a recording."""
    from replay.config.project import find_config

    try:
        return find_config(config)
    except InputError as error:
        from replay.readers.traffic import read_traffic

        advice = ""
        for name in names:
            with suppress(InputError):
                if Path(name).is_file() and read_traffic(Path(name)).exchanges:
                    command = shlex.join(["hopreplay", "check", name])
                    advice = f". `run` sends a recording to your entries: `{command}` needs none"
        raise InputError(f"{error}{advice}") from None
