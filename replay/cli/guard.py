import re
from pathlib import Path

import click

from replay.cli import options

_DEFAULT_STORE = ".hopreplay/guard.db"


def _address(_: click.Context, __: click.Parameter, text: str) -> tuple[str, int]:
    host, _colon, port = text.rpartition(":")
    if not re.fullmatch(r"[0-9]{1,5}", port) or int(port) > 65535:
        raise click.BadParameter("give a port, such as 8100, or an address, such as 0.0.0.0:8100")
    return host.strip("[]") or "127.0.0.1", int(port)


@click.command()
@options.to
@click.option(
    "--listen",
    metavar="[HOST:]PORT",
    default="0",
    callback=_address,
    help="Default: a free port on 127.0.0.1.",
)
@click.option(
    "--store",
    metavar="PATH_OR_URL",
    help=f"A SQLite file or a redis:// URL. Default: {_DEFAULT_STORE}.",
)
@click.option("--contract", metavar="NAME", help="The endpoint's contract, or its file.")
@click.option(
    "--caller-header",
    metavar="NAME",
    help="A header that names the user, where users share a key or their tokens are renewed.",
)
@click.option("--observe", is_flag=True, help="Change nothing, and only count.")
def guard(
    to: str,
    listen: tuple[str, int],
    store: str | None,
    contract: str | None,
    caller_header: str | None,
    observe: bool,
) -> None:
    """Run a proxy that puts lost state back, until the real fix ships.

    Give the app its address as the base URL. It runs until Ctrl-C or SIGTERM, and then lets open
    streams finish.
    """
    from replay.cli.output import say
    from replay.files.writing import state_folder
    from replay.guard.guard import Guard
    from replay.guard.proxy import GuardProxy
    from replay.net.forwarder import require_http
    from replay.processes.process import queued_signals
    from replay.redaction.credentials import public_url
    from replay.report.advice import sentence

    require_http(to)
    if store is None:
        state_folder(Path())
    with (
        Guard(store or _DEFAULT_STORE, contract=contract, observe=observe) as keeper,
        GuardProxy(keeper, to, lambda news: say(sentence(news, observe=observe))) as proxy,
    ):
        with queued_signals() as received:
            proxy.start(*listen, caller_header)
            click.echo(
                f"{'Observing' if observe else 'Guarding'} from {proxy.origin} to {public_url(to)}"
            )
            received.get()
        proxy.finish()  # a second signal ends this at once
