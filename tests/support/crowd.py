"""Seeded logs of many users who talk at once, with losses planted in known places."""

import json
from dataclasses import dataclass, field, replace
from random import Random

from replay.model import Exchange, Recording, Where
from tests.support.core import Session, chooser, judge, shipped
from tests.support.wires import WIRES, Chat, Converse, Gemini, Messages, Responses, ask, said


class ResponsesWithOwnIds(Responses):
    """Gives each reasoning item its own id, even where two users get the same call."""

    def turn(self, turn):
        id_ = "rs_" + (turn.signature or "")[:24]
        return [item | {"id": id_} if "id" in item else item for item in super().turn(turn)]


KIMI = Chat("api.moonshot.ai", "kimi-k2-thinking")
ALL_WIRES = WIRES | {"kimi": KIMI, "responses": ResponsesWithOwnIds()}
PORTS = "Oban", "Mallaig", "Wick", "Leith", "Ullapool"
WORDS = [
    "tide",
    "wind",
    "swell",
    "chart",
    "ferry",
    "anchor",
    "harbour",
    "moon",
    "current",
    "pilot",
    "fog",
    "buoy",
]


@dataclass(frozen=True)
class Habits:
    """What the endpoint and the app do in one log. None of it loses state."""

    ids: str = "random"
    same_opening: bool = False
    system: str | None = None
    rerenders: bool = False
    trims: bool = False
    rewrites_ids: bool = False
    retries: bool = False
    asides: bool = False
    restores: bool = False
    """Whether what was lost within a tool turn is back after it."""

    @classmethod
    def pick(cls, random):
        ids = random.choice(["random", "functions.tide:{}", "call_{}"])
        system = random.choice([None, "Be brief.", "You help sailor {}."])
        return cls(ids, random.random() < 0.6, system, *(random.random() < 0.35 for _ in range(6)))


@dataclass
class Entry:
    """One line of a log, and the truth about it."""

    exchange: Exchange
    issues: object = None
    returns: tuple = ()
    loses: tuple = ()


@dataclass
class User:
    wire: Chat
    habits: Habits
    number: int
    random: Random
    loses: object
    """Decides whether the next turn will be lost."""
    dialogue: list = field(default_factory=list)
    """Each question so far, with the turns that followed it."""
    lost: set = field(default_factory=set)

    def entries(self):
        random = self.random
        for turn in range(random.choice([1, 1, 2, 3])):
            same = self.habits.same_opening and not turn
            self.dialogue.append(("When is high tide?" if same else self._sentence(), turns := []))
            for round_ in range(rounds := random.choice([1, 1, 2, 3])):
                answer = self._calls(round_)
                if self.loses():
                    self.lost.add(answer)
                yield from self._request(answer)
                turns.append(answer)
            yield from self._request(answer := said(self._sentence(), text=f"At {rounds}."))
            turns.append(answer)
            if self.habits.asides:
                title = ask(self.wire, self.wire.user("Give this chat a title."), TITLE, tools=[])
                yield Entry(title)

    def _sentence(self):
        return " ".join(self.random.choices(WORDS, k=6)) + f" {self.random.getrandbits(40):x}."

    def _calls(self, round_):
        random, ids = self.random, self.habits.ids
        ports = PORTS[round_ : round_ + random.choice([1, 1, 1, 2])]
        calls = [
            (f"call_{random.getrandbits(96):x}" if ids == "random" else ids.format(at), port)
            for at, port in enumerate(ports, 2 * round_ * ids.startswith("functions"))
        ]
        return said(self._sentence(), *calls)

    def _request(self, answer):
        wire, habits, items, returns = self.wire, self.habits, [], []
        for question, turns in self.dialogue[-2 if habits.trims else 0 :]:
            stamp = f"[{self.random.randrange(1000)} s] " * (habits.rerenders and bool(turns))
            items += wire.user(stamp + question)
            for turn in turns:
                items += self._sent(turn)
                returns.append(turn)
        system = habits.system and habits.system.format(self.number)
        items, more = with_system(wire, items, system) if system else (items, {})
        entry = Entry(ask(wire, items, answer, **more), answer, tuple(returns))
        entry.loses = tuple(filter(self._is_lost, returns))
        if habits.retries and self.random.random() < 0.3:
            status, body = self.random.choice([429, 500]), {"error": {"message": "Try again."}}
            failed = replace(entry.exchange, status=status, response=json.dumps(body))
            yield replace(entry, exchange=failed, issues=None)
        if habits.retries and self.random.random() < 0.15:  # an answer that the app never got
            unheard = said(self._sentence(), *answer.calls, text=answer.text)
            if habits.ids == "random" and answer.calls:
                unheard = self._calls(len(turns))
            yield replace(entry, exchange=ask(wire, items, unheard, **more), issues=unheard)
        yield entry

    def _is_lost(self, turn):
        return turn in self.lost and (turn in self.dialogue[-1][1] or not self.habits.restores)

    def _sent(self, turn):
        sent = turn.bare if self._is_lost(turn) else turn
        items = self.wire.turn(sent) + self.wire.results(sent)
        text = json.dumps(items)
        for id_, _ in turn.calls if self.habits.rewrites_ids else ():
            text = text.replace(f'"{id_}"', f'"app_{id_[:4:-1]}"')
        return json.loads(text)


TITLE = said("", text="Tides").bare


def with_system(wire, items, text):
    """Return the items and the parameters of a request with this system prompt."""
    if isinstance(wire, Gemini):
        return items, {"systemInstruction": {"parts": [{"text": text}]}}
    if isinstance(wire, Converse):
        return items, {"system": [{"text": text}]}
    if isinstance(wire, Messages | Responses):
        return items, {"system" if isinstance(wire, Messages) else "instructions": text}
    return [{"role": "system", "content": text}, *items], {}


def interleaved(wire, habits, random, users, loss_rate=0.0, start=0):
    """Return the log from line `start` on. Only turns that are issued within it are lost."""

    def loses():
        return len(log) >= start and random.random() < loss_rate

    log, waiting = [], [User(wire, habits, n, random, loses).entries() for n in range(users)]
    while waiting:
        if entry := next(user := random.choice(waiting), None):
            log.append(entry)
        else:
            waiting.remove(user)
    return log[start:]


def numbered(exchanges):
    return tuple(
        replace(each, started=line, ended=line + 0.5, where=Where("log.jsonl", line))
        for line, each in enumerate(exchanges, 1)
    )


def checked(*exchanges):
    """Return the result for a log of these exchanges, one a line."""
    recording = Recording("live", {}, numbered(exchanges))
    return judge(Session(recording, chooser(shipped(), (), recording.exchanges)))
