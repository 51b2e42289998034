"""The four forms that a chain comes in, and how each is made to play a scenario."""

from collections.abc import Callable

from replay.config.endpoints import Entry
from replay.runner.chain.command import drive_command
from replay.runner.chain.scenario_run import Failure, ScenarioRun


def driver_for(entry: Entry) -> Callable[[ScenarioRun], Failure | None]:
    if entry.command:
        return drive_command
    # Imported here, so that a command does not wait for the HTTP client.
    from replay.runner.chain.callable import drive_callable
    from replay.runner.chain.gateway import drive_gateway
    from replay.runner.chain.http_app import drive_http_app

    if entry.callable:
        return drive_callable
    return drive_http_app if entry.http else drive_gateway
