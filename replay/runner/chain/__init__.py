"""Runs a chain entry: the user's software is the client, and hopreplay observes it."""

import json
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from queue import Empty, SimpleQueue

from replay.config.endpoints import Entry
from replay.config.project import Target
from replay.dialects import DIALECTS
from replay.errors import Inconclusive, InfrastructureError, Skipped
from replay.model import Exchange, Scenario
from replay.runner.chain.command import drive_command
from replay.runner.chain.running_chain import RunningChain
from replay.runner.chain.scenario_run import ChainUpstream, Failure, ScenarioRun
from replay.runner.chain.services import CALLABLE
from replay.runner.conversation import Conversation
from replay.runner.endpoints.shared_endpoint import SharedEndpoint, hold
from replay.runner.options import Driver, Observed


def drive_callable(run: ScenarioRun) -> Failure | None:
    from replay.net.client import Client  # so that a command does not wait for httpx

    url = run.running.fill(f"http://127.0.0.1:{{ports.{CALLABLE}}}")
    name, deadline = run.target.entry.callable, time.monotonic() + run.timeout
    with closing(Client(url, run.timeout, retries=0)) as client:
        try:
            answer = client(Exchange(url, json.dumps(run.job())))
        except InfrastructureError:
            late = f"did not return within {run.timeout:g} s (`timeout`), and was stopped"
            outcome = "exited with its process" if time.monotonic() < deadline else late
            return Failure(f"{name} {outcome}", unfinished=True)
    return None if answer.ok else Failure(f"{name} raised {answer.response}")


def drive_gateway(run: ScenarioRun) -> Failure | None:
    """Play the scenario as the gateway's client, through the first tap."""
    from replay.net.client import Client

    target = run.target
    base = run.running.address(target.entry.client_url)
    as_client = replace(target, contract=target.client_contract)
    headers = DIALECTS[as_client.contract.dialect].headers(run.running.key(target))
    with closing(Client(base, run.timeout, retries=0)) as client:

        def send(outgoing: Exchange) -> Exchange:
            return client(replace(outgoing, request_headers=outgoing.request_headers | headers))

        try:
            Conversation(replace(run.scenario, frozen=False), as_client, send, base).play()
        except InfrastructureError as error:
            return Failure(str(error), unfinished=True)
    return None


def driver_for(entry: Entry) -> Callable[[ScenarioRun], Failure | None]:
    if entry.command:
        return drive_command
    # Imported here, so that a command does not wait for the HTTP client.
    from replay.runner.chain.http_app import drive_http_app

    if entry.callable:
        return drive_callable
    return drive_http_app if entry.http else drive_gateway


def open_chain(stack: ExitStack, shared: SharedEndpoint, target: Target) -> Driver:
    """Return the chain's driver.

    Scenarios that run at once each get their own taps and services.
    """
    upstream, drive = ChainUpstream.of(shared, target), driver_for(target.entry)
    if target.entry.concurrency == 1:
        hold(stack, shared.project.root, target.entry_name, shared.options.notify)
    folder = shared.options.terminal.folder if shared.options.terminal else shared.project.root
    idle: SimpleQueue[RunningChain] = SimpleQueue()
    unfinished: list[str] = []

    def play(scenario: Scenario) -> Observed:
        if any(step.expect.breaks for step in scenario.steps):
            raise Skipped("it breaks a request on purpose, which only a direct entry can do")
        if scenario.restarts and not target.entry.resume:
            raise Skipped("it restarts the app, which needs an entry with `command` and `resume`")
        if unfinished:
            raise Inconclusive(
                f"it was not played, since late requests for {unfinished[0]} could be taken for "
                "its own"
            )
        try:
            running = idle.get_nowait()
        except Empty:
            running = RunningChain(target, upstream.endpoint, folder)
            stack.callback(running.close)
            running.start(shared.options.notify)
        run = ScenarioRun(running, scenario, upstream)
        failure = drive(run)
        observed = run.finish(failure)
        services = running.services
        if run.doubt and not (services.started and observed.recording.exchanges):
            unfinished.append(scenario.name)  # no restart would stop the job, or empty its queue
        # Services are slow to start, so they are kept unless one may still be busy.
        busy = run.doubt or (failure and failure.unfinished)
        if services.started and not (busy or services.exited()):
            idle.put(running)
        else:
            running.close()
        return observed

    return play
