"""The guard on trial: in memory, with a given choice of contract, live or on recorded traffic."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from replay.analysis import Session, judge
from replay.analysis.verdict import contracts_of, with_exchanges
from replay.dialects import bedrock_route
from replay.guard.encryption import caller_of
from replay.guard.guard import Guard
from replay.model import Exchange, Recording
from replay.tracking.exchanges import Chooser


class TrialGuard(Guard):
    def __init__(self, choose: Chooser) -> None:
        super().__init__()
        self._choose = choose


class _Forecast(TrialGuard):
    """The user started no guard, so its failures are not theirs to read."""

    def _log(self, failure: str) -> None:
        pass


def would_cure(session: Session, recording: Recording) -> bool:
    """Return whether the guard repairs some of the last tap's requests, and leaves no error."""
    last = [hop.name for hop in session.hops if hop.tap][-1]
    sent = [each for each in recording.exchanges if each.hop == last and each.purpose == "turn"]
    if not all(map(_could_be_guarded, sent)):
        return False
    with _Forecast(contracts_of(session)) as guard:
        repaired = list(_repaired(guard, sent))
    if [each.request for each in repaired] == [each.request for each in sent]:
        return False
    left = judge(with_exchanges(session, repaired)).findings
    return all(each.severity != "error" for each in left)


def _could_be_guarded(exchange: Exchange) -> bool:
    """A stored conversation was never sent. AWS's requests are signed, unless they show a token."""
    token = exchange.request_headers.get("authorization", "").lower().startswith("bearer ")
    stored = exchange.logged and exchange.logged.side == "store"
    return not stored and (token or not bedrock_route(exchange.url))


def _repaired(guard: Guard, exchanges: Iterable[Exchange]) -> Iterator[Exchange]:
    """Yield each exchange with the request that the guard would have sent."""
    for each in exchanges:
        url, headers = each.url, each.request_headers
        passed = guard.restore(
            url, each.request, caller=caller_of(url, headers, None), headers=headers
        )
        passed.remember(each.status, each.response)
        each = replace(each, logged=each.logged and replace(each.logged, inbound=None))
        if passed.restored:
            each = replace(each, request=passed.body.decode())
        # A refusal was of another request. The contract's rules still judge this one.
        yield replace(each, status=0, response="") if passed.restored and not each.ok else each
