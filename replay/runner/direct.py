"""A direct entry: who answers when hopreplay is the client."""

import shlex
from contextlib import ExitStack
from importlib import metadata, util

from replay.config.project import Project, Target
from replay.config.yamlfile import YamlFile
from replay.errors import Inconclusive, Skipped
from replay.model import JSON, Exchange, Recording, Scenario, Source
from replay.runner.conversation import Conversation, Send
from replay.runner.entry import Driver, Observed, declared_provenance
from replay.store.cassettes import cassette_path, read_cassette
from replay.transport.player import Player


def open_direct(stack: ExitStack, project: Project, target: Target, live: bool) -> Driver:
    if not live:
        return lambda scenario: _offline(project, target, scenario)
    from replay.runner.endpoint import open_endpoint

    endpoint = open_endpoint(stack, target)

    def drive(scenario: Scenario) -> Observed:
        exchanges = Conversation(scenario, target, endpoint.send, endpoint.url).hold()
        return _observed("live", endpoint.provenance, exchanges, scenario, target)

    return drive


def _offline(project: Project, target: Target, scenario: Scenario) -> Observed:
    path = cassette_path(project.root, target.name, scenario.stem)
    record = shlex.join(["hopreplay", "run", scenario.name, "--entry", target.name, "--live"])
    source: Source
    send: Send
    if path.exists():
        recorded = read_cassette(YamlFile.read(path))
        player = Player(recorded.exchanges)

        def send(outgoing: Exchange) -> Exchange:
            if exchange := player.play(outgoing.request):
                return exchange
            changes = ", ".join(player.differences(outgoing.request)[:3])
            raise Inconclusive(f"{path} is stale ({changes}). Record it again: {record}")

        source, provenance = "cassette", recorded.provenance
    elif target.contract.stand_in:
        if not util.find_spec("deepseek_recipe"):
            raise Skipped("there is no cassette, and deepseek-recipe has no build for this system")
        from replay.transport.stand_in import StandIn

        send = StandIn(scenario, target.contract, target.model)
        label = f"stand-in on deepseek-recipe {metadata.version('deepseek-recipe')}"
        source, provenance = "stand-in", declared_provenance(target) | {"endpoint": label}
    else:
        raise Skipped(f"there is no cassette yet. Record one: {record}")
    exchanges = Conversation(scenario, target, send, "http://stand-in.invalid").hold()
    return _observed(source, provenance, exchanges, scenario, target)


def _observed(
    source: Source, provenance: JSON, exchanges: list[Exchange], scenario: Scenario, target: Target
) -> Observed:
    return Observed(
        Recording(
            source, provenance, tuple(exchanges), scenario=scenario, entry=target.name, direct=True
        )
    )
