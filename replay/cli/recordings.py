"""`show`, `scenario` and `bundle`: a recording made into something to read, to play or to send."""

import shlex
from pathlib import Path

import click

from replay.cli import options


@click.command(cls=options.Reporting)
@click.argument("file", type=options.FILE, required=False)
@click.option(
    "--last", is_flag=True, help="Read this folder's last `run` or `try` instead of a file."
)
@click.option("--scenario", metavar="NAME", help="With --last: only this scenario.")
@click.option("--entry", "-e", metavar="NAME", help="With --last: only this entry.")
@options.contracts
@click.option("--text", is_flag=True, help="Show the conversation's text.")
@options.html
@options.as_json
@options.config
def show(
    file: Path | None,
    last: bool,
    scenario: str | None,
    entry: str | None,
    contracts: tuple[str, ...],
    text: bool,
    html: Path | None,
    as_json: bool,
    config: Path | None,
) -> None:
    """Read a cassette, a bundle, a baseline, any file that `check` reads, or the last run."""
    if last == bool(file):
        raise click.UsageError("give either a FILE or --last")
    if file and (scenario or entry or config):
        raise click.UsageError("--scenario, --entry and --config go with --last")
    if last and contracts:
        raise click.UsageError("--contract goes with a FILE: the last run has its own contracts")
    from replay.cli import output
    from replay.commands.seen_endpoints import unapplied
    from replay.commands.show import read_file, read_last
    from replay.config.contracts import load_contract
    from replay.files.writing import write_atomically
    from replay.report import listing as report
    from replay.report.wording import inert

    own = [load_contract(name) for name in contracts]
    root = config.parent if config else Path()
    readings = [read_file(file, own)] if file else read_last(root, entry, scenario)
    if as_json:
        click.echo(report.as_json(readings, text=text))
    elif not html:
        for reading in readings:
            if reading is not readings[0]:
                click.echo()
            output.show(report.show_report(reading, text=text))
    output.warn(unapplied(own, readings[0].session))
    if html:
        from replay.cli.replay_commands import with_config
        from replay.report.html import as_html

        readings = [each._replace(result=with_config(each.result, config)) for each in readings]
        write_atomically(html, as_html("show", readings, contracts, text=text))
        click.echo(inert(f"Wrote {html}"), err=True)


@click.command()
@click.argument("file", metavar="FILE", type=options.EXISTING_FILE)
@click.option("--output", "-o", type=options.FILE, required=True, help="The scenario to write.")
@click.option("--force", is_flag=True, help="Replace that file if it is there.")
@options.contracts
def scenario(file: Path, output: Path, force: bool, contracts: tuple[str, ...]) -> None:
    """Turn recorded traffic into a scenario, so that a failure becomes a regression test."""
    from replay import limits
    from replay.cli.output import warn
    from replay.commands.seen_endpoints import unapplied
    from replay.config.contracts import load_contract
    from replay.readers.traffic import read_traffic, session_of
    from replay.runner.to_scenario import write_scenario

    own = [load_contract(name) for name in contracts]
    with limits.naming(file):
        session = session_of(read_traffic(file), own)
        write_scenario(session, output, force=force)
    warn(unapplied(own, session))
    click.echo(f"Wrote {output}. It holds conversation text: read it before you share it. Next:\n")
    click.echo(f"  {shlex.join(['hopreplay', 'run', str(output)])}")


@click.command()
@click.argument("file", required=False, type=options.FILE)
@click.option("--output", "-o", type=options.FILE, required=True, help="The file to write.")
@click.option("--keep-text", is_flag=True, help="Keep the text. Credentials are still removed.")
@click.option("--scenario", metavar="NAME", help="Take this scenario from the last run.")
@click.option("--entry", "-e", metavar="NAME", help="Take this entry from the last run.")
@click.option("--force", is_flag=True, help="Replace the output even if it is not a bundle.")
@options.contracts
@options.config
def bundle(
    file: Path | None,
    output: Path,
    keep_text: bool,
    scenario: str | None,
    entry: str | None,
    force: bool,
    contracts: tuple[str, ...],
    config: Path | None,
) -> None:
    """Make one small file for a bug report, with no private text, from FILE or the last run."""
    from replay import limits
    from replay.bundle.making import bundle_report, from_last_run, make_bundle
    from replay.cli.output import warn
    from replay.commands.seen_endpoints import unapplied
    from replay.config.contracts import load_contract
    from replay.config.project import find_config
    from replay.files.writing import refuse_to_overwrite, write_atomically
    from replay.readers.traffic import read_traffic, session_of
    from replay.report.wording import inert

    if file and (scenario or entry):
        raise click.UsageError("--scenario and --entry choose from the last run: leave out FILE")
    if file and file.exists() and output.exists() and output.samefile(file):
        raise click.UsageError("-o names the input, which would be lost: choose another name")
    refuse_to_overwrite(output, "bundle", force=force)
    if file:
        recording = read_traffic(file)
    else:
        recording = from_last_run(find_config(config).parent if config else Path(), scenario, entry)
    own = [load_contract(name) for name in contracts]
    with limits.naming(file or "the last run"):
        made = make_bundle(recording, own, keep_text=keep_text)
        if own:
            warn(unapplied(own, session_of(recording, own)))
    write_atomically(output, made.text)
    click.echo(bundle_report(made, output.name))
    size = len(made.text.encode()) / 1000
    click.echo(inert(f"Wrote {output} ({size:.1f} KB). Attach it to the report above."), err=True)
