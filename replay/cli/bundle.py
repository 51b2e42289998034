from pathlib import Path

import click

from replay.cli import options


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
    from replay.bundle.making import from_last_run, make_bundle
    from replay.bundle.report import bundle_report
    from replay.cli.output import warn
    from replay.commands.seen_endpoints import unapplied
    from replay.config.contracts import load_contract
    from replay.config.project import find_config
    from replay.files.writing import refuse_to_overwrite, write_atomically
    from replay.readers.sessions import session_of
    from replay.readers.traffic import read_traffic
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
    click.echo(bundle_report(made))
    size = len(made.text.encode()) / 1000
    click.echo(inert(f"Wrote {output} ({size:.1f} KB). Attach it to the report above."), err=True)
