"""A 500 that one request gets again, while the endpoint serves another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from replay.analysis.checks.statuses import error_text
from replay.analysis.session import Session
from replay.model import Exchange, Finding

_DETAIL = "The endpoint fails on this request each time that it is sent, and serves others."


def repeating(exchanges: Sequence[Exchange]) -> set[str]:
    """Return the requests that got a 500 again, just after a control was served."""
    controls = pairwise(each for each in exchanges if each.purpose == "control")
    return {again.request for other, again in controls if other.ok and again.status == 500}


def server_errors(session: Session, found: Sequence[Finding]) -> Iterator[Finding]:
    """Yield a finding for such a request, unless one of `found` already explains its failure."""
    requests = repeating(session.recording.exchanges)
    if any(each.status == 500 and each.severity == "error" for each in found):
        return
    for path in session.paths:
        exchange = path.last.exchange
        if exchange.request in requests and exchange.status == 500 != path.expect.status:
            yield Finding(
                "status",
                "error",
                "endpoint",
                _DETAIL,
                direction="response",
                status=500,
                error=error_text(path.last),
                moments=(path.moment,),
                where=(exchange.where,),
            )
            return
