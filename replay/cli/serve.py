import sys
from pathlib import Path

import click

from replay.cli import options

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
    from replay.report.live import Commentary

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
