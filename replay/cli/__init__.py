"""The command line. Each command imports its machinery when it runs, so `--help` is instant."""

import gc
import io
import os
import signal
import sys
from typing import TextIO

import click

from replay import __version__
from replay.cli.baselines import accept, diff
from replay.cli.check import check
from replay.cli.cost import cost
from replay.cli.guard import guard
from replay.cli.parsers import parsers
from replay.cli.recordings import bundle, scenario, show
from replay.cli.run import init, run
from replay.cli.servers import bisect, probe, template
from replay.cli.taps import record, serve
from replay.cli.try_app import try_app
from replay.errors import HopreplayError, InfrastructureError


class SafeStream(io.TextIOWrapper):
    failure: OSError | None = None
    """Why text was lost. A reader that has had enough is no failure."""

    def __init__(self, stream: TextIO | None, number: int) -> None:
        if stream is None:  # closed: writes go on failing, but no other file takes the number
            os.dup2(os.open(os.devnull, os.O_RDONLY), number)
        buffer = open(number, "wb", closefd=False)  # noqa: SIM115
        super().__init__(buffer, stream.encoding if stream else None, "backslashreplace")

    def write(self, text: str) -> int:
        try:
            super().write(text)
            self.flush()
        except OSError as error:
            self.failure = None if isinstance(error, BrokenPipeError) else error
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
        return len(text)


# The README has a section for each of these situations.
_SITUATIONS: dict[str, list[click.Command]] = {
    "I have an error or a log": [check, show, cost],
    "I have an app": [try_app, record, scenario, serve],
    "I am upgrading a server": [parsers, init, run, accept, diff, template, probe, bisect],
    "I need it working today": [guard],
    "I want to report it": [bundle],
}


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands by situation, each with the whole first sentence of its help."""
        width = max(map(len, self.commands))
        for situation, commands in _SITUATIONS.items():
            with formatter.section(situation):
                formatter.write_dl(
                    [(f"{c.name:{width}}", c.get_short_help_str(limit=200)) for c in commands]
                )

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except HopreplayError as error:
            sys.exit(_print_error(error))
        except OSError as error:
            sys.exit(_print_error(InfrastructureError.of(error)))


def _print_error(error: HopreplayError) -> int:
    """Print the error, and return its exit code."""
    from replay.report.wording import inert

    click.echo(f"hopreplay: {inert(str(error))}", err=True)
    return error.exit_code


@click.group(
    cls=_Commands,
    commands=[command for commands in _SITUATIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="hopreplay")
def hopreplay() -> None:
    """Find the hop that loses a reasoning model's state between two tool-call requests.

    \b
    Exit codes: 0 all pass, 1 a finding or drift, 2 bad usage or file,
    3 infrastructure, 4 inconclusive or nothing ran.
    """


def main() -> None:
    # What is read stays until the end, and by default a quarter of the time goes to rescanning it.
    gc.set_threshold(100_000, 50, 50)
    # Exiting by exception lets every process and container be stopped on the way out.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    sys.stdout = out = SafeStream(sys.stdout, 1)
    sys.stderr = SafeStream(sys.stderr, 2)
    try:
        hopreplay(prog_name="hopreplay")
    except SystemExit as ending:
        if not out.failure:
            raise
        code = _print_error(
            InfrastructureError(f"can't write standard output: {out.failure.strerror}")
        )
        sys.exit(ending.code or code)
    finally:
        gc.freeze()  # or it is all scanned once more on the way out
