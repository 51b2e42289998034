import shlex
from pathlib import Path

import click


@click.command()
@click.argument(
    "folder", metavar="[DIR]", type=click.Path(file_okay=False, path_type=Path), default="."
)
def init(folder: Path) -> None:
    """Write a working starter: entries, scenarios, cassettes and an example chain."""
    from replay.files.starter import write_starter

    written = write_starter(folder)
    move = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    click.echo(f"Wrote {len(written)} files. Next:\n\n  {move}hopreplay run\n")
    click.echo("Then watch it find a loss:\n\n  CHAIN_FAULT=schema hopreplay run tool-loop")
