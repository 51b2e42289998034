"""The tracker: it takes one request at a time, and says what became of the turns in it.

It keeps a digest of each issued turn and never the traffic, so its work for a request grows with
that request alone. docs/architecture.md walks through an example.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.contracts import Contract
from replay.contracts.case import issue_of
from replay.dialects import resumed_reply, written_reply
from replay.model import Exchange, Expectation, Finding, Message, Recording, Where
from replay.tracking.chain import Chain
from replay.tracking.checks.answers import answer_findings, faults_along
from replay.tracking.checks.requests import Judgement, judge_request, judge_unreturned
from replay.tracking.checks.rounds import unsent_round
from replay.tracking.checks.statuses import error_text
from replay.tracking.checks.stored import for_each_turn
from replay.tracking.continuations import Continuations
from replay.tracking.exchanges import Chooser, RequestPath, read_exchange
from replay.tracking.issued_turns import IssuedTurns, Search
from replay.tracking.matching import Policy
from replay.tracking.places import Places
from replay.tracking.rows import Row, row_of
from replay.tracking.settle import Settler, Step
from replay.tracking.store import TurnStore
from replay.tracking.tally import Tally
from replay.tracking.trips import Trip, exact_copies, trips
from replay.tracking.turns import IssuedTurn, Origin


class Added(NamedTuple):
    """What the tracker made of one request."""

    trips: Sequence[Trip]
    issued: Sequence[IssuedTurn]
    search: Search
    judgements: Sequence[Judgement]
    news_of: Sequence[IssuedTurn | None]
    """The turns of which it showed a value or a loss that had not been counted."""


class Judged(NamedTuple):
    """What is told of one live request while traffic passes."""

    exchange: Exchange
    number: int
    """Its number among the requests to a model, from 1."""
    findings: tuple[Finding, ...]
    continues: bool
    """Whether it holds a turn that was issued, so that something could have been lost."""
    failure: str | None = None
    """The status and words of a failed request that no finding explains."""


class Tracker:
    def __init__(
        self,
        recording: Recording | None = None,
        store: TurnStore | None = None,
        *,
        fast: bool = True,
    ) -> None:
        """`recording` gives the hops, scenario and proofs. Its exchanges are not read.

        Without `fast`, no request is settled by hash, which changes nothing but the time.
        """
        self.chain = Chain(recording or Recording("live", {}))
        self.turns = IssuedTurns(store, Policy.SCENARIO if self.chain.scenario else Policy.LOG)
        self.tally = Tally(self.turns, scenario=self.chain.scenario is not None)
        self._continuations = Continuations()
        self._places = Places(self.chain.scenario)
        self._settler = Settler(self.turns, self._places, self.tally)
        self._fast = fast and recording is None

    def observe(self, exchange: Exchange, contract: Contract | Chooser) -> Judged | None:
        """Add an exchange that passed a single tap. Return None if it is no request to a model."""
        row = row_of(exchange) if self._fast else None
        step = self._settler.step(row) if row else None
        if (
            row
            and step
            and self._settler.settle(step, row, exchange.where, exchange.started, silent=True)
        ):
            return Judged(exchange, self.tally.exchanges, (), bool(step.found.turn))
        return self._judge(exchange, contract, row, step)

    def feed(
        self,
        row: Row | None,
        where: Where,
        moment: float,
        load: Callable[[], Exchange],
        contract: Contract | Chooser,
    ) -> Judged | None:
        """Add a log's exchange by its row. If that settles it, return None without a `load`."""
        row = row if self._fast else None
        step = self._settler.step(row) if row else None
        if row and step and self._settler.settle(step, row, where, moment, silent=False):
            return None
        exchange = replace(load(), where=where, started=moment, ended=moment)
        return self._judge(exchange, contract, row, step)

    def _judge(
        self, exchange: Exchange, contract: Contract | Chooser, row: Row | None, step: Step | None
    ) -> Judged | None:
        if not (read := read_exchange(exchange)):
            self.tally.skip(exchange, self.tally.exchanges + 1)
            return None
        path = RequestPath([read], True, read.contract(contract))
        added = self.add(path, brief=True)
        if not (path.issued and path.issued.origin.broken_calls):  # its return is like no other
            self._settler.learn(row, step, path, added.search, added.judgements, added.news_of)
        findings = tuple(finding for each in added.judgements for finding in each.findings)
        words = error_text(read) if exchange.status and not findings else None
        failure = words and f"{exchange.status}: {words}"
        return Judged(exchange, self.tally.exchanges, findings, bool(read.returned), failure)

    def add(self, path: RequestPath, *, brief: bool = False) -> Added:
        """Match the turns in a request, judge them, and keep the turn that answered it.

        With `brief`, a turn that came back exactly as it was issued gets no trips.
        """
        logged = path.taps[0].exchange.logged
        if logged and logged.inbound and (outer := read_exchange(logged.inbound)):
            self.chain.add_outer_tap(outer.exchange.hop)
            path.taps.insert(0, outer)
        if beginning := self._continuations.join(path):
            self.turns.withdraw(beginning)
            self.tally.withdrawn(beginning)
        searches = [self.turns.search(tap.digest) for tap in path.taps]
        for tap, search in zip(path.taps, searches, strict=True):
            tap.returned = search.returned
        self._place(path, search)
        returned = list(dict.fromkeys(turn for tap in path.taps for turn in tap.returned))
        exact = exact_copies(path) if brief and not self.chain.scenario else {}
        followed = [
            trip
            for turn in (returned if path.place and not path.broken else ())
            if turn not in exact
            for trip in trips(self.chain, self.turns, turn, path)
        ]
        self.tally.request(path, search, returned)
        for each in searches if path.place else ():
            self.turns.note(each)
        if paused := search.paused:
            for tap in path.taps:
                tap.reply = resumed_reply(tap.reply, paused.message)
        faults = faults_along(self.chain, path)
        broken_calls = any(each.fault.breaks_calls for each in faults)
        issued = list(self._issue(path, search, broken_calls=broken_calls))
        self._note_unsent_round(path)
        of_answer = list(answer_findings(self.chain, path, faults))
        judgements = judge_request(self.chain, self.turns, path, followed, exact, of_answer)
        is_first = self.tally.exchanges == 1 and not (returned or self.chain.scenario)
        judgements = _as_reported(path, judgements, is_first=is_first)
        news_of = []
        for judgement in judgements:
            counted = judgement.turn.counted if judgement.turn else {}
            before = dict(counted)
            self.tally.add(judgement)
            if counted != before:
                news_of.append(judgement.turn)
        return Added(followed, issued, search, judgements, news_of)

    def finish(self) -> list[Trip]:
        """Settle what was in doubt. Return the trips of the calls that never came back."""
        waiting = [
            turn for turn in self.turns.store if turn.fingerprint.calls and not turn.returned
        ]
        followed = []
        if len(self.chain.hops) > 1 or self.chain.scenario:  # else nothing saw them again
            retried = {turn.place for turn in self.turns.store if turn.returned}
            for turn in (turn for turn in waiting if turn.place not in retried):
                if turn.origin.broken_calls:
                    continue
                followed += (unsent := list(trips(self.chain, self.turns, turn, None)))
                self.tally.add(judge_unreturned(self.chain, turn, unsent))
        self.tally.finish(waiting)
        return followed

    def _note_unsent_round(self, path: RequestPath) -> None:
        answers = self.turns.answers_to_the_same(path.issued) if path.issued else []
        answers = [each for each in answers if not each.origin.broken_calls]
        if answers and not _has_only_messages(path) and (finding := unsent_round(path, answers)):
            self.tally.add_unless_returned(answers, path.worded(finding), path)

    def _place(self, path: RequestPath, search: Search) -> None:
        restart = max((each for each in self.chain.restarts if each < path.moment), default=None)
        path.place = None if path.aside else self._places.of(search, restart)
        if self.chain.scenario and path.place:
            expect = self.chain.scenario.expectation(path.place)
            intact = Expectation(preserves=expect.preserves)
            path.expect = expect if path.broken or not expect.breaks else intact

    def _issue(
        self, path: RequestPath, search: Search, *, broken_calls: bool
    ) -> Iterator[IssuedTurn]:
        reply, answer = path.last.reply, self._answer(path)
        if not (path.place and answer and path.arrived and not path.broken):
            return
        for message in (answer, *reply.others):
            origin = _origin(path, message, relayed=message is answer)
            if broken_calls:
                origin = origin._replace(broken_calls=True)
            turn = self.turns.issue(search, reply, message, origin, path.place)
            path.issued = path.issued or turn
            self._places.issued(turn)
            self.tally.issued(turn, out_of_order=self.turns.came_back_before(turn.fingerprint))
            yield turn

    def _answer(self, path: RequestPath) -> Message | None:
        """Return the turn that the client should send back."""
        message, scenario = path.last.reply.message, self.chain.scenario
        frozen = message and self.chain.sends_written_turns
        if frozen and scenario and path.place and (written := scenario.written(path.place)):
            return written_reply(written, path.last.request, path.contract.emits).message
        return message


def _has_only_messages(path: RequestPath) -> bool:
    logged = path.last.exchange.logged
    return bool(logged and logged.side == "messages")


def _as_reported(
    path: RequestPath, judgements: list[Judgement], *, is_first: bool
) -> list[Judgement]:
    """Fit a request's judgements to what its evidence can show, and to its dialect's words."""
    exchange = path.last.exchange
    if (exchange.logged and exchange.logged.items) or (is_first and not exchange.ok):
        judgements = list(for_each_turn(path, judgements))
    if _has_only_messages(path):
        judgements = [_lost_state(each, each.turn) for each in judgements if each.turn]
    return [each._replace(findings=[*map(path.worded, each.findings)]) for each in judgements]


def _lost_state(judgement: Judgement, turn: IssuedTurn) -> Judgement:
    """Keep what the messages alone can show: that state which the turn had did not come back."""
    fields = {value.field for value in turn.message.state if value.text}
    return judgement._replace(findings=[e for e in judgement.findings if e.field in fields])


def _origin(path: RequestPath, message: Message, *, relayed: bool) -> Origin:
    last = path.last
    outer = reversed(path.taps[:-1]) if relayed else ()
    copies = [(last, message), *((tap, tap.reply.message) for tap in outer)]
    signed = any(value.opaque for value in message.state)
    return Origin(
        path.recipient,
        last.request.dialect,
        last.request.stored and last.reply.stored,
        path.moment,
        last.exchange.where,
        tuple((tap.exchange.hop, tap.request.dialect, copy) for tap, copy in copies if copy),
        tuple(
            (tap.exchange.hop, issue_of(message, tap.request, path.contract))
            for tap in (path.taps if signed else ())
        ),
    )
