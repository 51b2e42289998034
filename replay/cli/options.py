"""Options that several commands share."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from replay.errors import InputError

FILE = click.Path(dir_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
PORT = click.IntRange(0, 65535)


class Reporting(click.Command):
    """A command that first removes its earlier reports, so that none is taken for this run's."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)
        try:
            return super().parse_args(ctx, args)
        except (click.UsageError, InputError):
            self.refused(
                self.make_context(None, given, resilient_parsing=True, ignore_unknown_options=True)
            )
            raise

    def refused(self, ctx: click.Context) -> None:
        """Act on a command line that is wrong. `ctx` has the options that could be read."""
        _remove_reports(ctx)

    def invoke(self, ctx: click.Context) -> object:
        _remove_reports(ctx)
        return super().invoke(ctx)


def _remove_reports(ctx: click.Context) -> None:
    """Remove the reports of an earlier run. An empty file stays: it may be the CI system's.

    The options' callbacks have already refused any file that hopreplay did not write.
    """
    for path in map(ctx.params.get, ("html", "junit", "markdown")):
        with suppress(OSError):
            if isinstance(path, Path) and path.stat().st_size:
                path.unlink()


def _report(flag: str, kind: str, about: str) -> Callable[[Any], Any]:
    def checked(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
        """Refuse to replace another kind of file, as `check --html *.yaml` would."""
        if path is None:
            return None
        from replay.files.writing import refuse_to_overwrite

        if path.exists() and not path.is_file():
            raise click.BadParameter(f"{path} is not a regular file")
        refuse_to_overwrite(path, kind)
        return path.resolve()

    return click.option(flag, type=FILE, callback=checked, help=about)


html = _report("--html", "page", "Write the report as one HTML file.")
junit = _report("--junit", "JUnit report", "Also write JUnit XML.")
markdown = _report("--markdown", "Markdown report", "Also write Markdown.")
strict = click.option("--strict", is_flag=True, help="Fail on a skip.")
config = click.option("--config", "-c", type=FILE, help="Use this file, not ./endpoints.yaml.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
fail_on = click.option(
    "--fail-on",
    type=click.Choice(["error", "warning"], case_sensitive=False),
    default="error",
    show_default=True,
    help="With `warning`, warnings exit 1 too.",
)
proof = click.option(
    "--proof/--no-proof",
    default=None,
    help="Prove that reasoning reached the prompt. On a hosted API this costs extra requests.",
)
settings = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    help="Run live with this setting changed, and write no cassette.",
)
text = click.option("--text", is_flag=True, help="Show the reasoning that each hop held.")
to = click.option("--to", metavar="URL", required=True, help="The real endpoint's base URL.")
traffic = click.argument(
    "paths",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, allow_dash=True, path_type=Path),
)
contracts = click.option(
    "--contract",
    "contracts",
    metavar="NAME",
    multiple=True,
    help="Judge by this contract, or by the one in this file.",
)


def versions(_: click.Context, __: click.Parameter, words: tuple[str, ...]) -> list[str]:
    """Return the server versions in `words`, which spaces or commas separate."""
    given = [version for word in words for version in word.replace(",", " ").split()]
    if words and not given:
        raise click.BadParameter("a version can't be empty")
    if twice := [each for each in given if given.count(each) > 1]:
        raise click.BadParameter(f"{twice[0]} is given twice")
    return given
