"""Runs a direct entry against the live endpoint, a cassette or the stand-in."""

import shlex
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib import metadata, util
from pathlib import Path

from replay.analysis import Session
from replay.config.project import Target
from replay.config.yamlfile import YamlFile
from replay.errors import Inconclusive, NoCassette, Skipped
from replay.fake.player import Player
from replay.files.cassettes import cassette_path, read_cassette
from replay.model import JSON, Exchange, Recording, Scenario, Source
from replay.redaction.credentials import secrets_in
from replay.redaction.masks import behind_masks
from replay.runner.conversation import Conversation, Send, with_controls
from replay.runner.endpoints import adapters, provenance
from replay.runner.endpoints.proof import evidence_in, proved, wanted
from replay.runner.endpoints.prover import ADDED, COUNTED, UNAVAILABLE, Prover
from replay.runner.endpoints.raw_output import with_raw_output
from replay.runner.endpoints.shared_endpoint import SharedEndpoint
from replay.runner.keys import output_for
from replay.runner.options import Driver, Observed, Options
from replay.runner.reported import Reported, require_sendable, resend

_OFFLINE_URL = "http://offline.invalid"


def open_direct(stack: ExitStack, shared: SharedEndpoint, target: Target) -> Driver:
    def live(scenario: Scenario) -> Observed:
        if isinstance(scenario, Reported):
            return Observed(_sent_again(scenario, shared, target))
        endpoint = shared.endpoint()
        facts = endpoint.provenance | provenance.thinking(target.entry.params, scenario.params)
        send = endpoint.send
        if endpoint.adapter and not endpoint.scripted:  # a script is known without asking
            send = with_raw_output(send, endpoint.url, endpoint.adapter)
        recording = _played("live", facts, scenario, target, send, endpoint.url)
        return Observed(endpoint.prove(recording, target, shared.options))

    def offline(scenario: Scenario) -> Observed:
        if isinstance(scenario, Reported):
            return Observed(_sent_again(scenario, shared, target))
        path = cassette_path(shared.project.root, target.name, scenario.stem)
        if path.exists():
            recorded = read_cassette(YamlFile.read(path), scenario)
            masked = recorded.scenario and recorded.scenario.document
            secrets = frozenset(behind_masks(masked, scenario.document))
            send = _player(recorded, path, scenario, target, shared, secrets)
            recording = _replayed(recorded, send, scenario, target, shared.options)
            if any(each.purpose == "control" for each in recorded.exchanges):
                recording = with_controls(recording, target, send, _OFFLINE_URL)
            return Observed(recording, secrets=secrets)
        return Observed(_played_on_stand_in(scenario, target))

    return live if shared.options.live else offline


def _sent_again(reported: Reported, shared: SharedEndpoint, target: Target) -> Recording:
    """Send the recorded request itself, since a correct client would never build it."""
    require_sendable(reported, target)
    if not shared.options.live:
        if not target.contract.stand_in:
            raise Skipped("only the real endpoint can answer a recorded request: add --live")
        stand_in, facts = _stand_in(Scenario(reported.name, ()), target)
        return resend(reported, target, stand_in, _OFFLINE_URL, "stand-in", facts)
    endpoint = shared.endpoint()
    recording = resend(reported, target, endpoint.send, endpoint.url, "live", endpoint.provenance)
    answered = recording.exchanges[-1].ok
    return endpoint.prove(recording, target, shared.options) if answered else recording


def _player(
    recorded: Recording,
    path: Path,
    scenario: Scenario,
    target: Target,
    shared: SharedEndpoint,
    secrets: frozenset[str],
) -> Send:
    """Return a sender that answers from the cassette, whose requests have masks for secrets."""
    player = Player(recorded.exchanges)

    def send(outgoing: Exchange) -> Exchange:
        if exchange := player.play(outgoing.request):
            return exchange
        output = output_for(shared.project, scenario.document)
        output.add(secrets | secrets_in([outgoing]))
        request = output.text(outgoing.request)
        if exchange := player.play(request):
            return replace(exchange, request=outgoing.request)
        changes = ", ".join(player.differences(request)[:3])
        again = _record_command(scenario, target)
        if shared.options.proof:
            again += " --proof"
        raise Inconclusive(f"{path} is stale ({changes}). Record it again: {again}")

    return send


def _replayed(
    recorded: Recording, send: Send, scenario: Scenario, target: Target, options: Options
) -> Recording:
    recording = _played("cassette", recorded.provenance, scenario, target, send)
    evidence, asked = evidence_in(recorded), wanted(target, options)
    if not ((evidence or recorded.proof) if asked is None else asked):
        return recording
    exchanges = (*recording.exchanges, *evidence)
    if recorded.proof and not _repeatable(recorded):
        recording = replace(recording, exchanges=exchanges, proof_required=bool(asked))
        return replace(recording, proofs=recorded.proofs, proof=recorded.proof)
    prover = partial(Prover, send, _OFFLINE_URL, adapters.that_sent(evidence))
    session = Session(recording, target.contract)
    again = proved(session, prover, required=bool(asked), every_prompt=False)
    return replace(again, exchanges=exchanges)


def _repeatable(recorded: Recording) -> bool:
    """Whether a cassette holds the requests that its proof would take today.

    It does not if they held a secret, or if an earlier release counted tokens against a blank text.
    """
    requests = [each.request for each in evidence_in(recorded)]
    counted = recorded.proof in (COUNTED, UNAVAILABLE)
    return any(ADDED in each for each in requests) if counted else bool(requests)


def _played_on_stand_in(scenario: Scenario, target: Target) -> Recording:
    if not target.contract.stand_in:
        command = _record_command(scenario, target)
        raise NoCassette(f"there is no cassette yet. Record one: {command}")
    stand_in, facts = _stand_in(scenario, target)
    return _played("stand-in", facts, scenario, target, stand_in)


def _stand_in(scenario: Scenario, target: Target) -> tuple[Send, JSON]:
    if not util.find_spec("deepseek_recipe"):
        raise NoCassette("there is no cassette, and deepseek-recipe has no build for this system")
    from replay.fake.stand_in import StandIn

    label = f"stand-in on deepseek-recipe {metadata.version('deepseek-recipe')}"
    facts = provenance.declared(target) | {"endpoint": label}
    facts |= provenance.thinking(target.entry.params, scenario.params)
    return StandIn(scenario, target.contract, target.model), facts


def _played(
    source: Source,
    facts: JSON,
    scenario: Scenario,
    target: Target,
    send: Send,
    base: str = _OFFLINE_URL,
) -> Recording:
    exchanges = tuple(Conversation(scenario, target, send, base).play())
    return Recording(source, facts, exchanges, scenario=scenario, entry=target.name, direct=True)


def _record_command(scenario: Scenario, target: Target) -> str:
    return shlex.join(["hopreplay", "run", scenario.name, "--entry", target.name, "--live"])
