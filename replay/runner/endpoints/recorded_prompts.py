"""Reads the prompts that a server showed out of a recording's proof requests."""

import json

from replay.analysis import Session
from replay.baselines.prompts import Prompt, Prompts
from replay.dialects import DIALECTS
from replay.fake.player import Player
from replay.model import Exchange
from replay.runner.endpoints import adapters
from replay.runner.endpoints.proof import answered_paths, evidence_in
from replay.runner.endpoints.prover import Prover


def recorded_prompts(session: Session) -> Prompts:
    evidence = evidence_in(session.recording)
    player, adapter = Player(evidence), adapters.that_sent(evidence)

    def send(outgoing: Exchange) -> Exchange:
        return player.play(outgoing.request) or outgoing

    prompts = {}
    for path in answered_paths(session):
        request = path.last.request
        prover = Prover(send, "", adapter, DIALECTS[request.dialect])
        text = prover.prompt(json.loads(path.last.exchange.request))
        prompts[str(path.place)] = Prompt(text, request.messages)
    return prompts
