"""A chain entry: the user's software is the client, and hopreplay watches."""

from contextlib import ExitStack
from queue import Empty, SimpleQueue

from replay.config.project import Target
from replay.errors import Skipped
from replay.model import Scenario
from replay.runner.chain.drivers import driver_for
from replay.runner.chain.rig import Rig
from replay.runner.chain.scene import Backstage, Scene
from replay.runner.entry import Driver, Observed
from replay.runner.site import Site
from replay.store.locks import hold


def open_chain(stack: ExitStack, site: Site, target: Target) -> Driver:
    """Scenarios that run at once each have a rig, so that their observations can't mix."""
    backstage, drive = Backstage.of(site, target), driver_for(target.entry)
    if target.entry.concurrency == 1:
        hold(stack, site.project.root, target.name, site.options.notify)
    idle: SimpleQueue[Rig] = SimpleQueue()

    def play(scenario: Scenario) -> Observed:
        if any(step.expect.breaks for step in scenario.steps):
            raise Skipped("it breaks a request on purpose, which only a direct entry can do")
        try:
            rig = idle.get_nowait()
        except Empty:
            rig = Rig(target, backstage.endpoint, site.project.root, backstage.env)
            stack.callback(rig.close)
            rig.start(site.options.notify)
        scene = Scene(rig, scenario, backstage)
        failure = drive(scene)
        observed = scene.finish(failure)
        # Services are slow to start, so they are kept unless one may still be busy.
        if rig.has_services and not (failure and failure.unfinished) and not rig.casualty():
            idle.put(rig)
        else:
            rig.close()
        return observed

    return play
