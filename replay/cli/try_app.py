import json
import math
import os
import re
import shlex
import sys
from pathlib import Path

import click

from replay.cli import options
from replay.errors import InfrastructureError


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


def _commands(context: click.Context, option: click.Parameter, lines: tuple[str, ...]) -> object:
    return tuple(_words(context, option, line) for line in lines)


def _seconds(_: click.Context, __: click.Parameter, seconds: float | None) -> object:
    if seconds is not None and not 0 < seconds < math.inf:
        raise click.BadParameter("give a number of seconds above 0")
    return seconds


@click.command("try", cls=options.Reporting, context_settings={"allow_interspersed_args": False})
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option(
    "--contract",
    "contracts",
    metavar="NAME",
    multiple=True,
    help=(
        "Act as this provider, whatever model the app asks for. A contract file can add your own "
        "host. Repeat it to run the app once for each."
    ),
)
@click.option(
    "--tool",
    "tools",
    metavar="NAME[=JSON]",
    multiple=True,
    callback=_tools,
    help="Call this tool of the app. Default: a tool that only reads.",
)
@click.option(
    "--service",
    "services",
    metavar="COMMAND",
    multiple=True,
    callback=_commands,
    help="Start this server or worker first. {port} is one free port, the same in every command.",
)
@click.option(
    "--wait",
    metavar="SECONDS",
    type=float,
    callback=_seconds,
    help="How long a service may be silent before a conversation has ended. Default: 10.",
)
@click.option(
    "--resume",
    metavar="COMMAND",
    callback=_words,
    help="Then run this command, which must continue the conversation.",
)
@click.option("--restart", is_flag=True, help="Restart the services before the --resume command.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=float,
    callback=_seconds,
    help="Stop the app after this long.",
)
@click.option(
    "--guard", is_flag=True, help="Run the app behind the guard, to see if that cures it."
)
@click.option("--locate", is_flag=True, help="Name the Python function that loses the value.")
@click.option("--save", is_flag=True, help="Write the entry and the scenario, for `run`.")
@options.fail_on
@options.text
@options.junit
@options.markdown
@options.html
@options.as_json
def try_app(
    command: tuple[str, ...],
    contracts: tuple[str, ...],
    tools: tuple[tuple[str, str], ...],
    services: tuple[tuple[str, ...], ...],
    wait: float | None,
    resume: tuple[str, ...],
    restart: bool,
    timeout: float | None,
    guard: bool,
    locate: bool,
    save: bool,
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
    if not command[0]:
        raise click.UsageError("the command is empty")
    if restart and not (resume and services):
        raise click.UsageError("--restart needs a --service to restart, and a --resume command")
    from replay.baselines.last_run import write_last_try
    from replay.cli import output
    from replay.commands.try_app import Attempt, try_app
    from replay.report.json import as_json as json_report
    from replay.report.terminal import try_report
    from replay.runner.options import Terminal

    attempt = Attempt(
        command,
        contracts=tuple(dict.fromkeys(contracts)),
        tools=tools,
        resume=resume,
        timeout=timeout,
        guard=guard,
        services=services,
        wait=wait,
        locate=locate,
        restart=restart,
    )
    if save:
        from replay.commands.try_app import plan_saving

        plan_saving(attempt)  # so that a refusal comes before the app has run
    terminal = Terminal(Path(), _echo, interactive=os.isatty(0))
    outcomes = try_app(attempt, terminal, lambda note: output.warn([note]))
    results = [each.result for each in outcomes]
    try:
        write_last_try(Path(), (each.as_stored() for each in outcomes))
    except InfrastructureError as error:
        output.warn([f"{error}, so `show --last` will not have this run"])
    if as_json:
        click.echo(json_report(results))
    else:
        output.show(try_report(results, text=text))
    if junit or markdown or html:
        from replay.commands.reading import Reading
        from replay.report.ci import write_reports

        readings = [Reading(each.result, each.session) for each in outcomes]
        write_reports(readings, junit, markdown, html, text=text, fail_on=fail_on)
    if terminal.interruption:
        raise terminal.interruption
    if save and any(each.exchanges for each in results):
        saving = plan_saving(attempt)
        saving.write()
        wrote = " and ".join(map(str, saving.texts))
        said = f"wrote {wrote}" if wrote else "the entry and the scenario exist already"
        following = f"`hopreplay run {saving.scenario}`, and then `hopreplay accept`"
        output.warn([f"{said}. Go on with {following}"])
    elif save:
        output.warn(["nothing was saved, since no model request came"])
    sys.exit(output.exit_code(results, fail_on=fail_on))


def _echo(said: str) -> None:
    """Show the app's output. Its tabs, returns and colours stay, and other controls are escaped."""
    from replay.report.wording import inert

    pieces = re.split(r"([\t\r]|\x1b\[[\d;]*[mK])", said)
    shown = (piece if at % 2 else inert(piece) for at, piece in enumerate(pieces))
    click.echo("".join(shown), err=True, nl=False)
