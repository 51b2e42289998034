"""Judging a log as a stream. Only the tracker's bounded memory outlasts a request."""

import gc
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from replay.analysis import Session
from replay.analysis.gaps import log_caveats, unaccounted
from replay.analysis.triggers import with_triggers
from replay.commands.seen_endpoints import SeenEndpoints
from replay.config.contracts import shipped
from replay.contracts import Contract
from replay.contracts.choice import chooser, revealed_by
from replay.guard.prediction import with_prediction
from replay.model import Exchange, Finding, Recording, Reply, Request, Result, Verdict, Where
from replay.readers import logged_calls
from replay.readers.entries import Entry, public
from replay.readers.log import Log
from replay.readers.pairing import TooLate
from replay.readers.traffic import named_first, recorded_by_file
from replay.redaction.credentials import secrets_in
from replay.redaction.output import Output
from replay.tracking.exchanges import Chooser
from replay.tracking.rows import Row
from replay.tracking.tracker import Judged, Tracker

STOPPED = "the check was interrupted, so this is only what had been found until then"
_BEGINNING = 300
"""A log of so many exchanges is searched for keys, and tried with the guard, from end to end."""
_MOST_SEARCHED = 4 << 20
"""How many bytes of lines in that beginning are searched for keys."""
_QUOTABLE = 200
"""How many exchanges with equal findings are searched for keys. A result quotes an early one."""
_MOST_KINDS = 10_000
_CASES_TRIED = 3
_MOST_ERRORS_TRIED = 20
_LONGEST_CASE = 20
_RECENT = 10_000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a long check. `result` has what was found until then, and is never a pass."""

    def __init__(self, result: Result) -> None:
        self.result = result


def check_log(name: str, log: Log, contracts: Sequence[Contract]) -> "Pass":
    """Judge a log, and return the pass that got through it.

    It is read again if it needs an index, or if a refusal reveals the contract of earlier requests.
    """
    refusals: dict[object, Exchange] = {}
    passes = [Pass(log, contracts, refusals)]
    try:
        while True:
            try:
                passes[-1].judge()
                if not passes[-1].misjudged:
                    return passes[-1]
            except TooLate:
                log.indexed = True
                passes.pop()
            passes = [*passes[-1:], Pass(log, contracts, refusals)]
    except (KeyboardInterrupt, SystemExit) as stop:
        # A second pass may not yet have come as far as the first did.
        furthest = max(passes, key=lambda each: each.count)
        raise Interrupted(interrupted(replace(furthest.result(predict=False), file=name))) from stop


def interrupted(result: Result) -> Result:
    verdict: Verdict = "fail" if result.verdict == "fail" else "inconclusive"
    provenance = result.provenance | {"interrupted": True}
    return replace(result, verdict=verdict, reason=STOPPED, provenance=provenance)


@contextmanager
def rare_collections() -> Iterator[None]:
    """The tracker keeps many small objects and makes few cycles, so a collection frees little."""
    before = gc.get_threshold()
    gc.set_threshold(500_000, 20, 20)
    try:
        yield
    finally:
        gc.set_threshold(*before)


class Pass:
    """One pass of the tracker over a log."""

    def __init__(self, log: Log, named: Sequence[Contract], refusals: dict[object, Exchange]):
        """`refusals` reveal contracts, each for one endpoint. The pass adds those that it meets."""
        self._log, self._named, self._refusals = log, named, refusals
        self._as_recorded = recorded_by_file(log)
        self._choose = self._chooser()
        self._tracker, self.seen = Tracker(), SeenEndpoints()
        self._chosen: dict[str, set[str]] = {}
        """The contracts that have held for each model."""
        self.misjudged = False
        self.count = self.size = 0
        """How many exchanges it has been given, and the bytes of their lines."""
        self._bare_errors = 0
        self.over_limit: str | None = None
        """The error for the first body that is over a limit."""
        self._secrets = set[str]()
        self._kinds = Counter[object]()
        self._beginning: list[Entry] = []
        self._recent = deque[Entry](maxlen=_RECENT)
        self._errors = Counter[object]()
        self._cases: dict[int, Entry] = {}
        """The conversations in which each error first showed, by the position of each request."""

    @property
    def only_errors(self) -> bool:
        """Whether the log has nothing but HTTP errors, with no request to any of them."""
        return 0 < self._bare_errors == self.count

    def judge(self) -> None:
        log, tally = self._log, self._tracker.tally
        for moment, entry in enumerate(log.entries()):
            row, entry.row = entry.row, None
            self.size += entry.length
            self._recent.append(entry)
            if moment < _BEGINNING:
                self._beginning.append(entry)
            where = log.where(entry)
            if where.file in self._as_recorded:
                row = None  # a row takes the outcome of a like one, whatever contract that had
            self._feed(row, where, partial(log.exchange, entry, moment))
            if tally.out_of_order and log.guessed_order:
                raise TooLate
        for each in log.cut_lines():
            self._feed(None, each.where, partial(replace, each))

    def result(self, *, predict: bool = True) -> Result:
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
            findings=tuple(with_triggers(tally.findings)),
            reason=reason,
            coverage=tally.coverage,
            returned=dict(tally.returned),
            returned_when=tally.returned_when,
        )
        if failed and predict:
            result = self._with_prediction(result)
        secrets = {*self._secrets, *self._log.secrets, *secrets_in(self._searched())}
        return Output(secrets).result(self.seen.explained(result))

    def _feed(self, row: Row | None, where: Where, read: Callable[[], Exchange]) -> None:
        loaded: list[Exchange] = []

        def load() -> Exchange:
            loaded.append(read())
            self._note_refusal(exchange := public(loaded[0]))
            return exchange

        moment, self.count = self.count, self.count + 1
        try:
            judged = self._tracker.feed(row, where, moment, load, self._contract)
        except logged_calls.ERRORS as error:
            loaded = [logged_calls.as_unread(Exchange("", "", where=where), error)]
            judged = self._tracker.feed(None, where, moment, lambda: loaded[0], self._contract)
        if loaded:
            self._note(judged, loaded[0])

    def _note(self, judged: Judged | None, exchange: Exchange) -> None:
        """Keep what the result will need: the keys that it may quote, and each error's cases."""
        findings = judged.findings if judged else ()
        if judged and not (findings or judged.failure) and exchange.ok:
            return
        self._bare_errors += exchange.status >= 400 and not exchange.request
        self.over_limit = self.over_limit or logged_calls.first_error([exchange])
        kind = judged and judged.failure, *((e.kind, e.model, e.detail, e.error) for e in findings)
        if len(self._kinds) > _MOST_KINDS:
            self._kinds.clear()
        self._kinds[kind] += 1
        searched_later = self.count <= _BEGINNING and self.size <= _MOST_SEARCHED
        if self._kinds[kind] <= _QUOTABLE and not searched_later:
            self._secrets |= secrets_in([exchange])
        for finding in findings:
            if finding.severity == "error" and len(self._errors) <= _MOST_ERRORS_TRIED:
                self._errors[_fault(finding)] += 1
                if self._errors[_fault(finding)] <= _CASES_TRIED:
                    self._keep_case(findings)

    def _keep_case(self, findings: Sequence[Finding]) -> None:
        """Keep the latest request, those that it continues, and those with equal histories."""
        moments = {self.count - 1, *(at for each in findings for at in each.moments)}
        histories, kept = set[int](), 0
        for moment, entry in zip(
            range(self.count - 1, -1, -1), reversed(self._recent), strict=False
        ):
            if moment in moments or (entry.history in histories and kept < _LONGEST_CASE):
                self._cases[moment], kept = entry, kept + 1
                histories |= {entry.history, entry.before} - {0}

    def _searched(self) -> Iterator[Exchange]:
        """Yield the exchanges whose bodies are searched for keys. To search all would be slow."""
        size = 0
        for moment, entry in enumerate(self._beginning):
            if (size := size + entry.length) <= _MOST_SEARCHED:
                yield self._log.exchange(entry, moment)

    def _with_prediction(self, result: Result) -> Result:
        """Try the guard on all of a short log, or else on the first cases of each error."""
        tried = dict(enumerate(self._beginning)) if self.count <= _BEGINNING else self._cases
        exchanges = [self._log.exchange(tried[moment], moment) for moment in sorted(tried)]
        if self.over_limit:
            exchanges = [*map(logged_calls.readable, exchanges)]
        sent = Recording("cassette", {}, tuple(exchanges))
        session = Session(replace(sent, exchanges=tuple(map(public, exchanges))), self._choose)
        shown = {*map(_fault, session.tracker.tally.findings)}
        if any(each.severity == "error" and _fault(each) not in shown for each in result.findings):
            return result
        return with_prediction(result, session, sent)

    def _chooser(self) -> Chooser:
        as_named = chooser(shipped(), self._named, self._refusals.values())
        return named_first(self._named, as_named, self._as_recorded.get)

    def _contract(self, exchange: Exchange, request: Request, reply: Reply) -> Contract:
        contract = self._choose(exchange, request, reply)
        self.seen.add(exchange, request, reply, contract)
        self._chosen.setdefault(request.model, set()).add(contract.name)
        return contract

    def _note_refusal(self, exchange: Exchange) -> None:
        revealed = revealed_by(shipped(), self._named, exchange)
        if revealed and revealed.address not in self._refusals:
            self._refusals[revealed.address] = exchange
            self._choose = self._chooser()
            others = self._chosen.get(revealed.model, set()) - {revealed.contract.name}
            self.misjudged |= bool(others)


def _fault(finding: Finding) -> object:
    return finding.kind, finding.hop, finding.model
