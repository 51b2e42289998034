"""Options that several commands share."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)

config = click.option("--config", "-c", type=FILE, help="Use this file, not ./endpoints.yaml.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
proof = click.option(
    "--proof/--no-proof",
    default=None,
    help="Prove that reasoning reached the prompt. On a hosted API this costs extra requests.",
)
text = click.option("--text", is_flag=True, help="Show the reasoning that each hop held.")
traffic = click.argument(
    "paths",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
contracts = click.option(
    "--contract",
    "contracts",
    metavar="NAME",
    multiple=True,
    help="Judge by this contract, or by the one in this file.",
)
