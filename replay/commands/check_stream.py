"""Judging a log as a stream. Only the tracker's bounded memory outlasts a request."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from replay.analysis.gaps import log_caveats, unaccounted
from replay.commands.seen_endpoints import SeenEndpoints
from replay.config.contracts import shipped
from replay.contracts import Contract
from replay.contracts.choice import chooser, revealed_by
from replay.dialects import DIALECTS, Dialect
from replay.model import Exchange, Reply, Request, Result, Verdict
from replay.readers import over_limit
from replay.readers.interactions import routed
from replay.readers.pairing import TooLate
from replay.readers.streaming.blocks import ready
from replay.readers.streaming.log import Log, Pair
from replay.readers.streaming.order import through_index, through_window
from replay.redaction.credentials import ambient_secrets, body_secrets, secrets_in
from replay.redaction.redactor import Redactor
from replay.tracking.prefixes import Abridged
from replay.tracking.tracker import Tracker

STOPPED = "the check was interrupted, so this is only what had been found until then"
_REMEMBERED = 20_000
_RECENT_SECRETS = 2000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a long check. `result` has what was found until then, and is never a pass."""

    def __init__(self, result: Result) -> None:
        self.result = result


def check_log(
    name: str, log: Log, contracts: Sequence[Contract], others: Sequence[Exchange] = ()
) -> tuple[Result, SeenEndpoints]:
    """Judge a log, together with exchanges from other files.

    It is read again if it needs an index, or if a refusal reveals the contract of earlier requests.
    """
    refusals: dict[object, Exchange] = {}
    indexed, earlier = log.joins, list[Result]()
    current = _Pass(log, contracts, refusals)
    try:
        while True:
            with suppress(TooLate):
                current.judge(
                    through_index(log, others) if indexed else through_window(log), indexed
                )
                if not current.misjudged:
                    return current.result(name), current.seen
                earlier = [current.result(name)]
            indexed = indexed or not current.ended
            current = _Pass(log, contracts, refusals)
    except (KeyboardInterrupt, SystemExit) as stop:
        # A second pass may not yet have come as far as the first did.
        result = max((current.result(name), *earlier), key=lambda each: each.exchanges)
        raise Interrupted(interrupted(result)) from stop


def interrupted(result: Result) -> Result:
    verdict: Verdict = "fail" if result.verdict == "fail" else "inconclusive"
    provenance = result.provenance | {"interrupted": True}
    return replace(result, verdict=verdict, reason=STOPPED, provenance=provenance)


class _Pass:
    """One pass of the tracker over a log."""

    def __init__(self, log: Log, named: Sequence[Contract], refusals: dict[object, Exchange]):
        """`refusals` reveal contracts, each for one endpoint. The pass adds those that it meets."""
        self._log, self._named, self._refusals = log, named, refusals
        self._choose = chooser(shipped(), named, refusals.values())
        self._tracker, self.seen = Tracker(), SeenEndpoints()
        self._spoken: dict[str, Dialect] = {}
        self._chosen: dict[str, set[str]] = {}
        """The contracts that have held for each model."""
        self._histories: OrderedDict[int, bool] = OrderedDict()
        """Whether each history was seen as a request, or only as the beginning of a longer one."""
        self._recent_secrets: OrderedDict[str, None] = OrderedDict()
        self._secrets = ambient_secrets()
        self.misjudged = self.ended = False

    def judge(self, entries: Iterable[Pair | Exchange], indexed: bool) -> None:
        for moment, entry in enumerate(chain(entries, self._log.cut_lines())):
            abridged = self._add(entry, moment)
            if not indexed and (self._tracker.tally.out_of_order or self._is_late(abridged)):
                raise TooLate
        self.ended = True

    def result(self, name: str) -> Result:
        self._tracker.finish()
        tally = self._tracker.tally
        failed = any(each.severity == "error" for each in tally.findings)
        reason = None if failed else next(unaccounted(tally), None)
        result = Result(
            "",
            "",
            "fail" if failed else "inconclusive" if reason else "pass",
            "cassette",
            exchanges=tally.exchanges,
            provenance=self.seen.provenance() | self._log.provenance | log_caveats(tally),
            findings=tally.findings,
            reason=reason,
            coverage=tally.coverage,
            returned=dict(tally.returned),
        )
        redactor = Redactor({*self._secrets, *self._recent_secrets})
        return replace(redactor.result(self.seen.explained(result)), file=name)

    def _add(self, entry: Pair | Exchange, moment: int) -> Abridged | None:
        log, line = self._log, None if isinstance(entry, Exchange) else entry[0] or entry[1]

        def again() -> Exchange:
            return entry if isinstance(entry, Exchange) else log.exchange(entry)

        def placed(exchange: Exchange) -> Exchange:
            if line is None:
                return replace(exchange, started=moment, ended=moment)
            return log.placed(exchange, line, moment)

        exchange, abridged, secrets, spoken = (line and line.read) or ready(again(), whole=True)
        if spoken:
            self._spoken[spoken[0]] = DIALECTS[spoken[1]]
        if abridged:
            abridged = abridged._replace(exchange=placed(abridged.exchange))
        elif exchange and not exchange.logged:
            exchange = routed(exchange, self._spoken)
        if exchange and not exchange.url:
            return None
        wholes: list[Exchange] = []

        def whole() -> Exchange:
            if not wholes:
                found = exchange or ready(again(), whole=True).exchange
                assert found
                wholes.append(placed(found))
            return wholes[0]

        if exchange and exchange.status >= 400:
            self._note_refusal(exchange)
        try:
            judged = self._tracker.observe_abridged(abridged, whole, self._contract)
        except over_limit.ERRORS:
            wholes[:] = [over_limit.readable(whole())]
            judged = self._tracker.observe(whole(), self._contract)
        log.over_limit = log.over_limit or over_limit.first_error(wholes)
        if not judged or judged.findings or not judged.exchange.ok or judged.failure:
            # A result may quote this exchange. Searching every body would double the work.
            self._secrets |= secrets | secrets_in(wholes)
            if abridged and not wholes:
                self._secrets |= body_secrets(abridged.exchange.response)
                self._secrets |= body_secrets(f"[{b','.join(abridged.items).decode()}]")
        for each in secrets:
            self._recent_secrets[each] = None
            if len(self._recent_secrets) > _RECENT_SECRETS:
                self._recent_secrets.popitem(last=False)
        return abridged

    def _contract(self, exchange: Exchange, request: Request, reply: Reply) -> Contract:
        contract = self._choose(exchange, request, reply)
        self.seen.add(exchange, request, reply, contract)
        self._chosen.setdefault(request.model, set()).add(contract.name)
        return contract

    def _note_refusal(self, exchange: Exchange) -> None:
        revealed = revealed_by(shipped(), self._named, exchange)
        if revealed and revealed.address not in self._refusals:
            self._refusals[revealed.address] = exchange
            self._choose = chooser(shipped(), self._named, self._refusals.values())
            others = self._chosen.get(revealed.model, set()) - {revealed.contract.name}
            self.misjudged |= bool(others)

    def _is_late(self, abridged: Abridged | None) -> bool:
        """Return whether a request that continues this one has come before it."""
        if abridged is None:
            return False
        end, *cuts = abridged.cuts
        late = self._histories.get(end.before) is False
        self._histories[end.before] = True
        if cuts:
            self._histories.setdefault(cuts[0].before, False)
        while len(self._histories) > _REMEMBERED:
            self._histories.popitem(last=False)
        return late
