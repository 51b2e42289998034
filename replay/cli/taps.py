"""`record` and `serve`: a port for an app to call, where each request is judged as it comes."""

import os
import shutil
import signal
import sys
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import click

from replay.cli import options
from replay.errors import Inconclusive, InfrastructureError, InputError


@click.command(context_settings={"allow_interspersed_args": False})
@options.to
@click.option("--listen", metavar="PORT", type=options.PORT, default=0, help="Default: a free one.")
@click.option("--output", "-o", type=options.FILE, required=True, help="The cassette to write.")
@click.option(
    "--scenario", type=options.FILE, help="At the end, also write the traffic as a scenario."
)
@options.contracts
@click.option("--force", is_flag=True, help="Replace files that exist.")
@click.argument("command", metavar="[-- COMMAND...]", nargs=-1, type=click.UNPROCESSED)
def record(
    to: str,
    listen: int,
    output: Path,
    scenario: Path | None,
    contracts: tuple[str, ...],
    force: bool,
    command: tuple[str, ...],
) -> None:
    """Record real traffic through a local proxy, and warn of a loss as it happens.

    Alone, it runs until Ctrl-C. A COMMAND gets the proxy's address in the SDKs' base-URL
    variables, and in place of {url} in its words.
    """
    from replay.analysis import judge
    from replay.cli.output import say, show_on_stderr
    from replay.commands.record import Recorder
    from replay.commands.seen_endpoints import unapplied
    from replay.config.contracts import load_contract
    from replay.processes.process import ChildReaper, queued_signals
    from replay.redaction.credentials import public_url
    from replay.report.terminal import Commentary
    from replay.report.wording import counted
    from replay.runner.to_scenario import refuse_to_overwrite, write_scenario

    if command and not shutil.which(command[0]):
        raise InputError(f"no such command: {command[0]}")
    if scenario and scenario.resolve() == output.resolve():
        raise InputError("--scenario and --output name the same file")
    if scenario:
        refuse_to_overwrite(scenario, force=force)
    if contracts[1:]:
        raise click.UsageError("a cassette keeps one contract: give --contract once")
    contract = load_contract(contracts[0]) if contracts else None
    commentary, code = Commentary(), 0
    with Recorder(
        to, output, lambda each: show_on_stderr(commentary.recorded(each)), say, contract
    ) as recorder:
        with queued_signals() as received:
            recorder.start(listen, overwrite=force)
            where = f"{recorder.origin} to {public_url(to)}, in {output}"
            click.echo(f"Recording from {where}", err=bool(command))
            if command:
                words, env = recorder.command(command)
                with closing(ChildReaper()) as reaper:
                    code = _run(words, env | reaper.env, received)
            else:
                received.get()
        sessions = recorder.finish()

    result, session = sessions.redacted(judge(sessions.real)), sessions.safe
    show_on_stderr(commentary.news(result.findings, str(output)))
    for note in unapplied(recorder.named, session):
        say(note)
    count = len(session.paths)
    verdict = ", ".join(filter(None, (result.verdict, result.reason)))
    say(f"{output} holds {counted(count, 'model request')}: {verdict}")
    if recorder.left_out:
        say(f"{recorder.left_out} more were not recorded: they are not to a model, and not JSON")
    try:
        if command and not count:
            raise Inconclusive(
                "no model request came. The command must use {url} or a base-URL variable"
            )
        if count and all(each.failed and not each.refused for each in session.paths):
            raise InfrastructureError(f"{public_url(to)} gave no whole answer to any request")
        if scenario:
            write_scenario(session, scenario, force=force)
            say(f"wrote {scenario}. It holds conversation text: read it before you share it")
    except (Inconclusive, InfrastructureError, InputError) as error:
        say(str(error))
        sys.exit(code or int(result.verdict == "fail") or error.exit_code)
    unjudged = Inconclusive.exit_code if result.coverage.blocking else 0
    sys.exit(code or int(result.verdict == "fail") or unjudged)


def _run(words: list[str], env: dict[str, str], received: SimpleQueue[int]) -> int:
    """Run the command, pass signals on to it, and return its exit status.

    On a terminal, Ctrl-C is not passed on, since the terminal sends it to the command too.
    """
    import subprocess
    import threading

    try:
        child = subprocess.Popen(words, env=env)
    except OSError as error:
        raise InputError(f"can't run {words[0]}: {error.strerror}") from None

    def wait() -> None:
        child.wait()
        received.put(0)

    threading.Thread(target=wait, daemon=True).start()
    while number := received.get():
        if number != signal.SIGINT or not any(map(os.isatty, range(3))):
            child.send_signal(number)
    return child.returncode if child.returncode >= 0 else 128 - child.returncode


_MODES = {
    "script": "a request gets the scenario's next turn, whatever its text",
    "strict": "a request must equal a recorded one",
    "place": "a request gets the answer recorded at its place in the conversation",
}


@click.command()
@click.argument("file", type=options.EXISTING_FILE)
@click.option("--port", metavar="PORT", type=options.PORT, default=0, help="Default: a free one.")
@click.option("--host", default="127.0.0.1", help="Listen on this address instead of 127.0.0.1.")
@click.option(
    "--loose",
    is_flag=True,
    help="Answer by a request's position in the conversation, whatever its text.",
)
@click.option("--paced", is_flag=True, help="Answer at the recorded speed.")
@options.contracts
def serve(
    file: Path, port: int, host: str, loose: bool, paced: bool, contracts: tuple[str, ...]
) -> None:
    """Play a cassette, a bundle or a scenario to any client, until Ctrl-C."""
    from replay.cli.output import say, show_on_stderr
    from replay.commands.serve import Server, load_served
    from replay.config.contracts import load_contract
    from replay.processes.process import queued_signals
    from replay.report.terminal import Commentary

    if not host:
        raise click.BadParameter("to listen everywhere, say 0.0.0.0", param_hint="--host")
    served = load_served(file, [load_contract(name) for name in contracts], loose=loose, warn=say)
    commentary = Commentary()
    with (
        Server(served, lambda each: show_on_stderr(commentary.served(each))) as server,
        queued_signals() as ended,
    ):
        origin = server.start(host, port, paced=paced)
        click.echo(f"Serving at {origin} from {file}: {_MODES[served.mode]}")
        if served.invented:
            rules = ", ".join(each.name for each in served.contracts.values())
            say(f"these answers come from a script, and from no model. Contracts: {rules}")
        if paced and not served.timed:
            say("this file holds no timing, so answers come at once")
        ended.get()
    sys.exit(int(commentary.lost))
