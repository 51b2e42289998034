import shlex
from pathlib import Path

import click

from replay.cli import options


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
    from replay.readers.sessions import session_of
    from replay.readers.traffic import read_traffic
    from replay.runner.recordings.to_scenario import write_scenario

    own = [load_contract(name) for name in contracts]
    with limits.naming(file):
        session = session_of(read_traffic(file), own)
        write_scenario(session, output, force=force)
    warn(unapplied(own, session))
    click.echo(f"Wrote {output}. It holds conversation text: read it before you share it. Next:\n")
    click.echo(f"  {shlex.join(['hopreplay', 'run', str(output)])}")
