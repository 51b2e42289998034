import sys
from pathlib import Path

import click

from replay.cli import options
from replay.errors import Inconclusive


@click.command()
@options.traffic
@options.contracts
@click.option("--strict", is_flag=True, help="Fail on a skip.")
@options.text
@options.as_json
def check(
    paths: tuple[Path, ...], contracts: tuple[str, ...], strict: bool, text: bool, as_json: bool
) -> None:
    """Judge traffic that anyone recorded: cassettes, HAR, logs, or one request body."""
    from replay.cli import output
    from replay.config.contracts import load_contract
    from replay.report import json
    from replay.report.check import check_report
    from replay.runner.check import check_paths

    own = [load_contract(name) for name in contracts]
    with output.Progress() as progress:
        results = [each.result for each in progress.count(check_paths(paths, own))]
    if as_json:
        click.echo(json.as_json(results))
    elif results:
        output.show(check_report(results, text=text))
    if not results:
        raise Inconclusive("nothing to judge: no recorded traffic is there")
    code = output.exit_code(results, strict=strict)
    sys.exit(2 if code == 3 else code)  # here an error is a file that can't be read
