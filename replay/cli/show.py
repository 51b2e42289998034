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
    from replay.report import show as report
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
