import json
import shlex
import sys
from pathlib import Path

import click

from replay.cli import options


def _tools(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> object:
    tools = [(name, text) for name, _equals, text in (each.partition("=") for each in given)]
    for name, text in tools:
        try:
            if not name or not isinstance(json.loads(text or "{}"), dict):
                raise ValueError
        except (ValueError, RecursionError):
            example = """--tool 'get_order={"id": 7}'"""
            raise click.BadParameter(
                f"give a name, or a name and a JSON object: {example}"
            ) from None
    return tuple(tools)


def _words(_: click.Context, __: click.Parameter, line: str | None) -> object:
    try:
        words = tuple(shlex.split(line or ""))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    if line is not None and not any(words[:1]):
        raise click.BadParameter("the command is empty")
    return words


@click.command("try", context_settings={"allow_interspersed_args": False})
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option(
    "--contract",
    "contracts",
    metavar="NAME",
    multiple=True,
    help="Play this provider, whatever model is asked for. Each is one run.",
)
@click.option(
    "--tool",
    "tools",
    metavar="NAME[=JSON]",
    multiple=True,
    callback=_tools,
    help="Call this tool of the app. Left out: one that only reads.",
)
@click.option(
    "--resume",
    metavar="COMMAND",
    callback=_words,
    help="Then run this, to continue the stored conversation.",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    help="Stop the app after this long.",
)
@options.fail_on
@options.text
@options.report("--junit", "JUnit report", "Also write JUnit XML.")
@options.report("--markdown", "Markdown report", "Also write Markdown.")
@options.html
@options.as_json
def try_app(
    command: tuple[str, ...],
    contracts: tuple[str, ...],
    tools: tuple[tuple[str, str], ...],
    resume: tuple[str, ...],
    timeout: float | None,
    fail_on: str,
    text: bool,
    junit: Path | None,
    markdown: Path | None,
    html: Path | None,
    as_json: bool,
) -> None:
    """Judge an app against the scripted model, with no file and no key.

    The app finds the model in the usual base-URL variables, in HOPREPLAY_URL, and in place of
    {url} in its arguments.
    """
    from replay.cli import output
    from replay.commands.try_app import Attempt, try_app
    from replay.report import json, terminal

    attempt = Attempt(command, contracts, tools, resume, timeout)
    outcomes = try_app(attempt, lambda said: click.echo(said, err=True, nl=False))
    results = [each.result for each in outcomes]
    if as_json:
        click.echo(json.as_json(results))
    else:
        output.show(terminal.run_report(results, text=text))
    sys.exit(output.exit_code(results, fail_on=fail_on))
