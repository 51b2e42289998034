"""A chain entry: the user's software is the client, and hopreplay watches."""

import json
from contextlib import ExitStack
from itertools import groupby

from replay.config.project import Target
from replay.dialects import DIALECTS
from replay.errors import InfrastructureError, Skipped
from replay.model import JSON, Recording, Scenario, Source
from replay.runner.endpoint import Endpoint
from replay.runner.entry import Driver, Observed
from replay.runner.provenance import declared, endpoint_name
from replay.runner.rig import Rig
from replay.runner.site import Site
from replay.runner.watch import Watch
from replay.transport.process import Process
from replay.transport.scripted import ScriptedModel

_OFFLINE_SECONDS, _LIVE_SECONDS = 60, 600


def open_chain(stack: ExitStack, site: Site, target: Target) -> Driver:
    entry, project = target.entry, site.project
    beyond = [hop.tap.to for hop in entry.hops if hop.tap][-1]
    endpoint: Endpoint | None = None
    source: Source = "live"
    provenance: dict[str, JSON]
    if beyond:  # the last tap forwards by itself, so whatever is there gives the answers
        provenance = {"endpoint": endpoint_name(beyond)}
    elif not site.options.live:
        source, provenance = "scripted", {"endpoint": "scripted model"}
    elif target.upstream:
        endpoint = site.endpoint()
        provenance = endpoint.provenance
    else:
        raise InfrastructureError(f"{target.name} has no `upstream` to forward to under --live")
    hops = tuple(hop.hop for hop in entry.hops)
    provenance = provenance | declared(target)
    provenance |= entry.provenance | {"hops": [hop.name for hop in hops]}
    timeout = entry.timeout or (_OFFLINE_SECONDS if source == "scripted" else _LIVE_SECONDS)

    def drive(scenario: Scenario) -> Observed:
        if any(step.expect.breaks for step in scenario.steps):
            raise Skipped("it breaks a request on purpose, which only a direct entry can do")
        with Rig(entry, endpoint) as rig, Watch() as watch:
            rig.serve(ScriptedModel(scenario, target.contract, target.model), watch)
            env = watch.env | _guard_rails(target, source) | rig.env()
            command = [rig.fill(word) for word in entry.command or ()]
            job = json.dumps(job_of(scenario, target)).encode() + b"\n"
            with Process(command, project.root, env, job) as process:
                failure = _failure(process, timeout)
            rig.drain()
            exchanges, snapshots = watch.finish()
        if any(step.expect.status != 200 for step in scenario.steps):
            failure = None  # the app is meant to be refused
        recording = Recording(source, provenance, exchanges, snapshots, hops, scenario, target.name)
        if endpoint:
            recording = endpoint.prove(recording, target, site.options)
        return Observed(recording, failure or watch.trouble)

    return drive


def job_of(scenario: Scenario, target: Target) -> JSON:
    """What a chain is told. It may ignore all of it."""
    turns = [list(steps) for _, steps in groupby(scenario.steps, lambda step: step.place.turn)]
    return {
        "scenario": scenario.name,
        "model": target.model,
        "stream": scenario.stream,
        "system": scenario.system,
        "params": scenario.params,
        "tools": DIALECTS[target.contract.dialect].write_tools(scenario),
        "turns": [
            {
                "user": steps[0].user,
                "tool_results": [
                    {"name": each.name, "result": each.result}
                    for step in steps
                    for each in step.results
                ],
            }
            for steps in turns
        ],
    }


def _guard_rails(target: Target, source: Source) -> dict[str, str]:
    """Offline the app gets a dummy key, so a client that ignores its base URL spends nothing."""
    name = target.upstream and target.upstream.entry.key_env
    return {name: "offline"} if name and source == "scripted" else {}


def _failure(process: Process, timeout: float) -> str | None:
    status = process.wait(timeout)
    if status is None:
        return f"the command was still running after {timeout:g} s (`timeout`), and was stopped"
    if status:
        return f"the command exited with status {status}\n{process.last_lines(3)}".strip()
    return None
