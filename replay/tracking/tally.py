"""Adding up what the tracker found: one finding for each loss, and the coverage."""

from bisect import insort
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, get_args

from replay.dialects import is_model_traffic
from replay.model import Coverage, Exchange, Finding, Unjudged, Where
from replay.model.coverage import MOST_PLACES, Why
from replay.model.result import StatusCount, Timeline
from replay.tracking.checks.requests import Judgement
from replay.tracking.checks.statuses import error_text
from replay.tracking.exchanges import RequestPath
from replay.tracking.fingerprint import Context
from replay.tracking.issued_turns import IssuedTurns, Search
from replay.tracking.over_time import JumpFinder, TimelineCounter
from replay.tracking.required_values import is_withheld
from replay.tracking.trips import ENDPOINT
from replay.tracking.turns import IssuedTurn

_MOST_WAITING = 10_000
"""How many doubts and failed requests wait for later traffic, before the oldest is settled."""
_DETAILS: dict[Why, str] = {
    "unmatched": "a returned turn may continue an answer seen here, but can't be tied to it",
    "withheld": "an answer was billed for reasoning that it does not hold, so a hop may have "
    "stripped it: capture the traffic next to the endpoint",
    "forgotten": "a turn came back after it had been dropped from memory",
    "earlier": "a turn was issued before the recording began",
    "unreturned": "the conversation ended before a tool call came back",
    "other": "a request belongs to no conversation",
}


@dataclass(slots=True)
class _Repeats:
    """The findings that stand for one loss, and how often it was seen."""

    model: str
    examples: dict[int | None, tuple[tuple[float, ...], Finding]] = field(default_factory=dict)
    """For each status, the rank of the most telling finding, and that finding."""
    statuses: Counter[int | None] = field(default_factory=Counter)
    """How many turns had each status, in the first request that showed their loss."""
    where: list[tuple[float, Where]] = field(default_factory=list)
    times: TimelineCounter = field(default_factory=TimelineCounter)
    jumps: JumpFinder = field(default_factory=JumpFinder)
    of_turns: bool = True

    @property
    def rank(self) -> tuple[float, ...]:
        return min(rank for rank, _ in self.examples.values())

    @property
    def finding(self) -> Finding:
        """The example of the commonest status. An error comes before any warning."""
        examples = self.examples.values()
        return min(examples, key=lambda e: (e[0][0], -self.statuses[e[1].status], e[0]))[1]


Losses = Mapping[Hashable, int | None]
"""The losses that a request shows, each with the status of its finding."""


class Flaw(NamedTuple):
    """What is wrong with an answer. `why` is None if a finding or a scenario tells of it."""

    why: Why | None
    words: str = ""
    status: int = 0


class Tally:
    def __init__(self, turns: IssuedTurns, *, scenario: bool) -> None:
        self._turns, self._scenario = turns, scenario
        self.exchanges = self.turns_issued = self.turns_returned = 0
        self.returned: Counter[str] = Counter()
        """How many turns of each model came back."""
        self._return_times = defaultdict[str, TimelineCounter](TimelineCounter)
        self._conversations = self._values = self._lost = 0
        self._any_status = self._began_midway = self.out_of_order = False
        self.sides: set[str] = set()
        """Where the exchanges were logged, as in `Logged.side`."""
        self._findings: dict[Hashable, _Repeats] = {}
        self._counts: Counter[Why] = Counter()
        self._examples: dict[Why, tuple[str, list[Where]]] = {}
        self._uncertain: OrderedDict[Hashable, list[Judgement]] = OrderedDict()
        self._other_states: Counter[int] = Counter()
        """How many turns each text that was never issued has come back on. A filler repeats."""
        self._doubts: deque[tuple[Sequence[IssuedTurn], Where]] = deque()
        self._unsent: OrderedDict[IssuedTurn, tuple[Sequence[IssuedTurn], Judgement]] = (
            OrderedDict()
        )
        self._numbers: dict[IssuedTurn | None, int] = {}
        """For a turn whose judgement waits, how many of its model's had come back by then."""
        self._failed: OrderedDict[int, tuple[Why, Where, str, int]] = OrderedDict()

    @property
    def findings(self) -> tuple[Finding, ...]:
        ranked = sorted(self._findings.values(), key=lambda each: each.rank)
        return tuple(map(self._merged, ranked))

    @property
    def returned_when(self) -> dict[str, Timeline]:
        timelines = ((model, times.timeline) for model, times in self._return_times.items())
        return {model: timeline for model, timeline in timelines if timeline}

    @property
    def coverage(self) -> Coverage:
        unjudged = tuple(
            Unjudged(why, self._counts[why], tuple(self._examples[why][1]), self._examples[why][0])
            for why in get_args(Why)
            if self._counts[why] > 0 and why in self._examples
        )
        conversations = max(self._conversations, min(self.exchanges, 1))
        intact = self._values - self._lost
        return Coverage(self.exchanges, conversations, self._values, intact, unjudged)

    def request(self, path: RequestPath, search: Search, returned: Sequence[IssuedTurn]) -> None:
        """Count a request, before the turns in it are marked as returned."""
        exchange = path.last.exchange
        self.exchanges += path.arrived
        self.sides.add(side := exchange.logged.side if exchange.logged else "wire")
        if side == "store":  # it was never sent, so there is no answer or earlier turn to miss
            return
        self._any_status |= bool(exchange.status)
        self._conversations += bool(path.place and path.last.reply.message and not returned)
        for turn in returned if path.place else ():
            self._came_back(turn, exchange.where)
        for look_alikes, forgotten in search.unknown if path.place and not path.broken else ():
            if forgotten:
                self._leave("forgotten", exchange.where)
            else:
                self._began_midway = True
                self._doubts.append((look_alikes, exchange.where))
        if len(self._doubts) > _MOST_WAITING:
            self._settle_doubt()
        if not exchange.has_request and self.exchanges > 1:
            self._leave("unread", exchange.where, _unread("was not recorded", self.exchanges))
        if unknown := next(filter(None, (tap.reply.unknown for tap in path.taps)), None):
            detail = f"an answer has {unknown}, which hopreplay does not know"
            self._leave("unread", exchange.where, f"{detail}, so it may have missed state there")
        self.answer(path.last.digest.contexts[-1], exchange.where, self.flaw_of(path))

    def settled(self, turn: IssuedTurn | None, model: str, where: Where, *, answered: bool) -> None:
        """Count a request that was settled by hash. `turn` is its newest, which `model` issued."""
        self.exchanges += 1
        if turn:
            self._came_back(turn, where, model)
        elif answered:
            self._conversations += 1

    def flaw_of(self, path: RequestPath) -> Flaw | None:
        """Return why a request's answer leaves something unjudged, or None if a whole one came."""
        tap = path.failed
        if tap is None:
            withheld = path.place and is_withheld(path.last.reply, path.contract)
            return Flaw("withheld") if withheld else None
        exchange, status = tap.exchange, tap.exchange.status
        if exchange.logged and exchange.logged.ends_a_text:
            return Flaw(None)
        words = error_text(tap) or "none came"
        cause = path.refusal and path.refusal.unrelated
        if cause and status != path.expect.status:
            return Flaw("refused", f"the endpoint answered {status}, because of {cause}: {words}")
        if 400 <= status < 500 or path.invalid or self._scenario:  # which reports its own outage
            return Flaw(None)
        return Flaw("unread" if exchange.ok and not exchange.response else "broken", words, status)

    def answer(self, context: Context, where: Where, flaw: Flaw | None) -> None:
        """A failed request waits for a retry, which is any answered one with the same dialogue."""
        if flaw is None or flaw.why == "withheld":
            self._failed.pop(context.dialogue, None)
        if flaw is None or flaw.why is None:
            return
        if flaw.why in ("withheld", "refused"):
            self._leave(flaw.why, where, flaw.words)
            return
        status = f" ({flaw.status})" if flaw.status else ""
        detail = f"request {self.exchanges} got no whole answer{status}: {flaw.words}"
        self._failed.setdefault(context.dialogue, (flaw.why, where, detail, flaw.status))
        if len(self._failed) > _MOST_WAITING:
            self._settle_failure()

    def issued(self, turn: IssuedTurn, *, out_of_order: bool) -> None:
        self.turns_issued += 1
        self._counts["unreturned"] += bool(turn.fingerprint.calls)
        if out_of_order and not self._scenario:
            self.out_of_order = True
            detail = "a turn came back before the answer that issued it, so the log is out of order"
            self._leave("unmatched", turn.origin.where, detail)

    def withdrawn(self, turn: IssuedTurn) -> None:
        self.turns_issued -= 1
        self._conversations -= not turn.follows
        self._counts["unreturned"] -= bool(turn.fingerprint.calls) and not turn.returned

    def skip(self, exchange: Exchange, number: int) -> None:
        if exchange.logged and exchange.logged.unread:
            self._leave("unread", exchange.where, exchange.logged.unread)
        elif exchange.ok and is_model_traffic(exchange):
            self._leave("unread", exchange.where, _unread("can't be read", number))
        elif exchange.url:
            self._leave("other", exchange.where)

    def add(self, judgement: Judgement) -> None:
        """A judgement that rests on an uncertain match waits, since its turn may yet come back."""
        if judgement.unexplained:
            self._leave("unexplained", judgement.where, judgement.unexplained)
        if not judgement.candidates:
            self._count(judgement)
            return
        waiting = self._uncertain.setdefault((judgement.turn, judgement.other_state), [])
        if judgement.other_state and not waiting:
            self._other_states[hash(judgement.other_state)] += 1
        if sum(losses_in(each) == losses_in(judgement) for each in waiting) < MOST_PLACES:
            waiting.append(judgement)
            self._numbers.setdefault(judgement.turn, self._latest_number(judgement))
        if len(self._uncertain) > _MOST_WAITING:
            self._settle_judgement()

    def add_unless_returned(
        self, answers: Sequence[IssuedTurn], finding: Finding, path: RequestPath
    ) -> None:
        """Count a finding about the first of a request's answers, unless a round comes back yet."""
        where = path.last.exchange.where
        judgement = Judgement(answers[0], [finding], {None: False}, path.moment, where)
        self._unsent[answers[0]] = answers, judgement
        self._numbers.setdefault(answers[0], self._latest_number(judgement))
        if len(self._unsent) > _MOST_WAITING:
            self._settle_unsent()

    def has_examples_of(self, losses: Iterable[Hashable]) -> bool:
        """Return whether these losses have all their places, so that a repeat is only counted."""
        return all(len(self._findings[each].where) == MOST_PLACES for each in losses)

    def count(
        self,
        turn: IssuedTurn | None,
        values: Mapping[Hashable, bool],
        losses: Losses,
        where: Where,
        number: int | None = None,
    ) -> None:
        """Count the values and the losses that have not yet been counted for the turn.

        `number` is its place among the model's returned turns, unless it is the latest.
        """
        counted = turn.counted if turn else {}
        for name, intact in values.items():
            self._values += name not in counted
            self._lost += counted.get(name, True) and not intact
            counted[name] = counted.get(name, True) and intact
        for loss, status in losses.items():
            if loss not in counted:
                counted[loss] = True
                repeats = self._findings[loss]
                repeats.statuses[status] += 1
                if where.time:
                    repeats.times.add(where.time)
                if turn and (number or turn.returned):
                    repeats.jumps.add(number or self.returned[repeats.model], where)

    def finish(self, unreturned: Sequence[IssuedTurn]) -> None:
        self._began_midway |= any(
            first.other_state and all(each.identified for each in first.candidates)
            for first, *_ in self._uncertain.values()
        )
        while self._uncertain:
            self._settle_judgement()
        while self._unsent:
            self._settle_unsent()
        while self._doubts:
            self._settle_doubt()
        while self._failed:
            self._settle_failure()
        where = [turn.origin.where for turn in unreturned if not turn.returned][:MOST_PLACES]
        self._examples["unreturned"] = _DETAILS["unreturned"], where

    def _merged(self, repeats: _Repeats) -> Finding:
        count, returned = repeats.statuses.total(), self.returned[repeats.model]
        rated = repeats.of_turns and 0 < count <= returned
        statuses = (
            StatusCount(status, turns, repeats.examples[status][1].error)
            for status, turns in repeats.statuses.most_common()
        )
        return replace(
            repeats.finding,
            count=count,
            statuses=tuple(statuses),
            where=tuple(at for _, at in repeats.where),
            rate=count / returned if rated else None,
            timeline=repeats.times.timeline,
            jump=repeats.jumps.jump if rated else None,
        )

    def _latest_number(self, judgement: Judgement) -> int:
        return self.returned[judgement.turn.origin.issuer.model if judgement.turn else ""]

    def _came_back(self, turn: IssuedTurn, where: Where, model: str | None = None) -> None:
        if not turn.returned:
            model = turn.origin.issuer.model if model is None else model
            self.turns_returned += 1
            self.returned[model] += 1
            if where.time:
                self._return_times[model].add(where.time)
            self._counts["unreturned"] -= bool(turn.fingerprint.calls)

    def _settle_failure(self) -> None:
        why, where, detail, status = self._failed.popitem(last=False)[1]
        if status or self._any_status:  # else it is a log of requests alone
            self._leave(why, where, detail)

    def _settle_unsent(self) -> None:
        answers, judgement = self._unsent.popitem(last=False)[1]
        number = self._numbers.pop(answers[0], None)
        if not any(each.returned for each in answers if each.message.calls):
            self._came_back(answers[0], judgement.where)
            answers[0].returned = True
            self._count(judgement, number)

    def _settle_doubt(self) -> None:
        """A message is none of its look-alikes if each of them has come back elsewhere."""
        look_alikes, where = self._doubts.popleft()
        self._leave("earlier" if all(t.returned for t in look_alikes) else "unmatched", where)

    def _settle_judgement(self) -> None:
        """If the guessed turn has come back for certain elsewhere, the message was another one.

        That is an equal turn that is still missing, or else a retry of one that is counted.
        """
        judgements = self._uncertain.popitem(last=False)[1]
        first, guess = judgements[0], judgements[0].candidates[0]
        state, number = first.other_state, self._numbers.pop(first.turn, None)
        equals = dict.fromkeys((*first.candidates, *self._turns.twins(guess)))
        free = [each for each in equals if not each.identified or (each.confirmed and not state)]
        turn = min(free, key=lambda each: (each is not guess, each.continued), default=None)
        if turn is None:
            self._leave("unmatched" if first.in_place and not state else "earlier", first.where)
        elif state and self._may_be_earlier(first, guess):
            self._leave("unmatched", first.where)
        else:
            self._came_back(turn, first.where)
            turn.returned = turn.continued = True
            for judgement in judgements:
                self._count(judgement._replace(turn=turn), number)
        if self._other_states[hash(state)] == 1:
            del self._other_states[hash(state)]

    def _may_be_earlier(self, judgement: Judgement, guess: IssuedTurn) -> bool:
        """Return whether other state than the turn's may be no filler, but an earlier turn's."""
        repeats = self._other_states[hash(judgement.other_state)] > 2
        common = self._turns.shares_history(guess) or not judgement.in_place
        return self._began_midway and common and not repeats

    def _leave(self, why: Why, where: Where, detail: str = "") -> None:
        self._counts[why] += 1
        _, places = self._examples.setdefault(why, (detail or _DETAILS[why], []))
        if len(places) < MOST_PLACES and where not in places:
            places.append(where)

    def _count(self, judgement: Judgement, number: int | None = None) -> None:
        for finding in judgement.findings:
            of_answer = finding.hop == ENDPOINT and finding.direction == "response"
            rank = finding.severity != "error", not finding.symptom, of_answer, judgement.moment
            if (loss := _loss(finding)) not in self._findings:
                self._findings[loss] = _Repeats(finding.model or "")
            repeats = self._findings[loss]
            if rank < repeats.examples.setdefault(finding.status, (rank, finding))[0]:
                repeats.examples[finding.status] = rank, finding
            repeats.of_turns &= judgement.turn is not None
            if (place := (judgement.moment, judgement.where)) not in repeats.where:
                insort(repeats.where, place, key=lambda each: each[0])
                del repeats.where[MOST_PLACES:]
        losses = losses_in(judgement)
        self.count(judgement.turn, judgement.values, losses, judgement.where, number)


def _loss(finding: Finding) -> Hashable:
    """Return what the repeats of one loss have in common."""
    by_field = finding.kind == "parameter" or finding.hop == ENDPOINT or finding.unlisted
    field = finding.field if by_field else None
    return finding.kind, finding.hop, finding.direction, field, finding.model


def losses_in(judgement: Judgement) -> Losses:
    return {_loss(finding): finding.status for finding in judgement.findings}


def _unread(problem: str, number: int) -> str:
    return f"the body of request {number} {problem}, so what it returned is not known"
