"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(dir_okay=False, path_type=Path)
PORT = click.IntRange(0, 65535)


def _report_file(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    """A report replaces its file, which must not happen to a device, a pipe or a link."""
    if path and path.exists() and not path.is_file():
        raise click.BadParameter(f"{path} is not a regular file")
    return path and path.resolve()


def _page_file(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """In `check --html *.yaml` the page's name was forgotten, and a recording would be lost."""
    page = _report_file(context, option, path)
    if page and page.exists() and page.stat().st_size and page.suffix not in (".html", ".htm"):
        raise click.BadParameter(f"{path} exists, and only a file named *.html is replaced")
    return page


def report(flag: str, about: str) -> Callable[[Any], Any]:
    return click.option(flag, type=FILE, callback=_report_file, help=about)


html = click.option("--html", type=FILE, callback=_page_file, help="Write a page, in one file.")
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
