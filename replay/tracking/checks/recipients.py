"""State that is intact, and still of no use to the endpoint that it is sent to."""

from collections.abc import Iterator

from replay.contracts.contract import UNKNOWN
from replay.model import Finding
from replay.tracking.chain import Chain, layer_of
from replay.tracking.exchanges import RequestPath
from replay.tracking.trips import ENDPOINT, Trip


def misdirected(chain: Chain, trip: Trip, *, blamed: bool) -> Iterator[Finding]:
    """Yield a finding for state that went to a model which did not issue it.

    Another model's plain reasoning is harmless, unless it is `blamed` for a refusal.
    """
    path, value, last = trip.path, trip.value, trip.observations[-1]
    if not (path and path.arrived and value) or last.fault:
        return
    distance = trip.turn.origin.issuer.distance_to(path.recipient)
    if distance and (value.opaque or blamed):
        # The hop that chose the recipient is the one that should have left it out.
        chooser = next(tap for tap in path.taps if tap.request.model == path.last.request.model)
        hop = chooser.exchange.hop
        issuer, recipient = trip.turn.origin.issuer.model, path.recipient.model
        where = "" if issuer != recipient else " on another host"
        detail = f"This state is foreign: {issuer} issued it, and it went to {recipient}{where}."
        serious = distance == "family" or blamed
        fix = layer_of(hop, chain.hops)
        yield Finding(
            "forbidden",
            "error" if serious else "warning",
            fix,
            detail,
            value.field,
            last.index,
            hop,
            trip=trip.observations,
        )
    elif path.contract.name == UNKNOWN and not (distance or value.opaque):
        issued = trip.observations[0].names
        if issued and last.names and not value.block and set(issued).isdisjoint(last.names):
            detail = f"It was issued as {issued[0]}, and the endpoint may not read {last.names[0]}."
            fix = layer_of(last.hop, chain.hops)
            yield Finding(
                "renamed",
                "warning",
                fix,
                detail,
                value.field,
                last.index,
                last.hop,
                trip=trip.observations,
            )


def unreturnable(path: RequestPath) -> Iterator[Finding]:
    """A reasoning item that is neither stored nor encrypted is gone with its response."""
    if path.last.request.on_server == "history":  # a WebSocket keeps it even so
        return
    for turn, held in path.last.returned.items():
        origin = turn.origin
        kinds = {value.kind for value in turn.message.state if value.text} - {"summary"}
        if (
            held.current
            and kinds == {"reference"}
            and not (origin.stored or origin.issuer.distance_to(path.recipient))
        ):
            detail = (
                "The reasoning could not be returned: `store` is false, and it was issued without "
                "encrypted content. Ask for it with `include: [reasoning.encrypted_content]`."
            )
            hop = path.taps[0].exchange.hop
            yield Finding("parameter", "warning", "parameters", detail, "store", turn.index, hop)


def discarded(path: RequestPath) -> Iterator[Finding]:
    request = path.last.request
    current = {message.index for message in request.messages[request.turn_start :]}
    for index in path.last.reply.discarded:
        detail = "The endpoint says that it left this reasoning out of the prompt."
        hop = path.last.exchange.hop
        yield Finding(
            "ignored",
            "error" if index in current else "warning",
            "endpoint",
            detail,
            "thinking",
            index,
            ENDPOINT,
            hop,
        )
