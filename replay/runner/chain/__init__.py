"""Runs a chain entry: the user's software is the client, and hopreplay observes it."""

from contextlib import ExitStack
from queue import Empty, SimpleQueue

from replay.config.project import Target
from replay.errors import Skipped
from replay.files.locks import hold
from replay.model import Scenario
from replay.runner.chain.drivers import driver_for
from replay.runner.chain.running_chain import RunningChain
from replay.runner.chain.scenario_run import ChainUpstream, ScenarioRun
from replay.runner.endpoints.shared_endpoint import SharedEndpoint
from replay.runner.options import Driver, Observed


def open_chain(stack: ExitStack, shared: SharedEndpoint, target: Target) -> Driver:
    """Return the chain's driver.

    Scenarios that run at once each get their own taps and services.
    """
    upstream, drive = ChainUpstream.of(shared, target), driver_for(target.entry)
    if target.entry.concurrency == 1:
        hold(stack, shared.project.root, target.entry_name, shared.options.notify)
    folder = shared.options.terminal.folder if shared.options.terminal else shared.project.root
    idle: SimpleQueue[RunningChain] = SimpleQueue()

    def play(scenario: Scenario) -> Observed:
        if any(step.expect.breaks for step in scenario.steps):
            raise Skipped("it breaks a request on purpose, which only a direct entry can do")
        if scenario.restarts and not target.entry.resume:
            raise Skipped("it restarts the app, which needs an entry with `command` and `resume`")
        try:
            running = idle.get_nowait()
        except Empty:
            running = RunningChain(target, upstream.endpoint, folder)
            stack.callback(running.close)
            running.start(shared.options.notify)
        run = ScenarioRun(running, scenario, upstream)
        failure = drive(run)
        observed = run.finish(failure)
        # Services are slow to start, so they are kept unless one may still be busy.
        if (
            running.has_services
            and not (failure and failure.unfinished)
            and not running.exited_service()
        ):
            idle.put(running)
        else:
            running.close()
        return observed

    return play
