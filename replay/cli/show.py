from pathlib import Path

import click

from replay.cli import options


@click.command()
@click.argument("file", type=options.FILE)
@options.contracts
@click.option("--text", is_flag=True, help="Show the conversation's text.")
@options.html
@options.as_json
def show(
    file: Path, contracts: tuple[str, ...], text: bool, html: Path | None, as_json: bool
) -> None:
    """Read a cassette, a bundle, a baseline, or any file that `check` reads."""
    from replay.cli import output
    from replay.commands.show import read_file
    from replay.commands.unapplied import unapplied
    from replay.config.contracts import load_contract
    from replay.files.writing import write_atomically
    from replay.report import show as report
    from replay.report.text import inert

    own = [load_contract(name) for name in contracts]
    reading = read_file(file, own)
    if as_json:
        click.echo(report.as_json(reading, text=text))
    elif not html:
        output.show(report.show_report(reading, text=text))
    output.warn(unapplied(own, reading.session))
    if html:
        from replay.report.html import as_html

        flags = [word for name in contracts for word in ("--contract", name)]
        write_atomically(html, as_html("show", [reading], flags, text=text))
        click.echo(inert(f"Wrote {html}"), err=True)
