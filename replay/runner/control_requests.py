"""Control requests, which tell a 500 that one request causes from a server that is down."""

from collections.abc import Sequence
from dataclasses import replace

from replay.config.project import Target
from replay.dialects import DIALECTS, read_request
from replay.model import Exchange, Recording, Scenario
from replay.runner.conversation import Send, as_exchange, merged


def controls(
    failed: Exchange, served: Sequence[Exchange], target: Target, send: Send, base: str
) -> tuple[Exchange, ...]:
    """Send a request that should be served and, if it is, the one that got a 500 again.

    The first is the latest of `served`, or else a plain question.
    """
    dialect = DIALECTS[target.contract.dialect]

    def sent(exchange: Exchange) -> Exchange:
        request = read_request(exchange)
        url = dialect.route(base, target.model, bool(request and request.stream))
        answered = send(replace(as_exchange(url, {}), request=exchange.request))
        return replace(answered, hop=failed.hop, purpose="control")

    question = dialect.write_request(Scenario("", ()), target.model, dialect.write_user("Say hi."))
    plain = as_exchange(failed.url, merged(question, target.entry.params))
    other = sent(served[-1] if served else plain)
    return (other, sent(failed)) if other.ok else (other,)


def with_controls(recording: Recording, target: Target, send: Send, base: str) -> Recording:
    """Add the controls for the last request that the endpoint only ever answered with 500."""
    hop = recording.last_tap
    asked = [each for each in recording.exchanges if each.hop == hop and each.purpose != "proof"]
    served = [each for each in asked if each.ok and read_request(each)]
    bodies = {each.request for each in served}
    failed = [each for each in asked if each.status == 500 and each.request not in bodies]
    if not (failed and read_request(failed[-1])):
        return recording
    added = controls(failed[-1], served, target, send, base)
    return replace(recording, exchanges=recording.exchanges + added)
