"""Driving a chain that is a gateway, with hopreplay as its client."""

from contextlib import closing
from dataclasses import replace

from replay.dialects import DIALECTS
from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.net.client import Client
from replay.runner.chain.scenario_run import Failure, ScenarioRun
from replay.runner.conversation import Conversation


def drive_gateway(run: ScenarioRun) -> Failure | None:
    """Play the scenario as the gateway's client, through the first tap."""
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
