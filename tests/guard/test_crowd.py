"""200 interleaved callers, judged by the rule as the manual states it, with no hashing."""

import json
import random
from collections import Counter, defaultdict

import pytest

import replay
from tests.support.wires import WIRES, ask, said

CALLERS = 200


class Caller:
    """A history is a list of the user's texts and the model's turns, each with a tool's result."""

    def __init__(self, name, chance):
        self.name, self.chance = name, chance
        self.wire = WIRES[chance.choice(["chat", "chat", "messages", "responses", "converse"])]
        self.long_ids = chance.random() < 0.3
        self.history, self.issued = ["When is high tide?"], defaultdict(list)

    def move(self):
        """Go on, regenerate the last answer, start again, or edit something earlier."""
        history, roll = self.history, self.chance.random()
        at = self.chance.randrange(len(history))
        if roll < 0.15 and len(history) > 1:
            history.pop()
        elif roll < 0.2:
            del history[1:]
        elif roll < 0.4 and isinstance(history[at], str):
            history[at] = self.chance.choice(["When is high tide?", "When is low tide?"])
        elif roll < 0.3:
            history[at] = history[at][0], self.chance.choice(["six", "seven"])
        elif roll < 0.4:
            history[at] = history[at][0].but(text="Edited."), history[at][1]

    def new_turn(self):
        id_ = f"call_{self.chance.getrandbits(96):x}_ghijklmn" if self.long_ids else "call_0"
        reasoning = f"{self.name} thinks of {self.chance.getrandbits(64)}."
        text = self.chance.choice([None, None, "Let me look."])
        return said(reasoning, (id_, self.chance.choice(["Oban", "Mallaig"])), text=text)

    def place(self, at, turn):
        """Return what two turns must share to fit each other."""
        before = [e if isinstance(e, str) else (e[0].bare, e[1]) for e in self.history[:at]]
        return turn.calls, self.history[0] if self.long_ids else tuple(before)

    def items(self, shown):
        items = self.wire.user(self.history[0])
        for at, (turn, result) in enumerate(self.history[1:], 1):
            results = json.dumps(self.wire.results(turn)).replace("six", result)
            items += self.wire.turn(shown(at, turn)) + json.loads(results)
        return items

    def expected(self, at, turn):
        fitting = self.issued[self.place(at, turn)]
        return fitting[0].but(text=turn.text) if len(fitting) == 1 else turn.bare


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12))]
)
def test_no_restore_is_wrong_and_none_is_missed_where_one_turn_fits(seed):
    chance, seen = random.Random(seed), Counter()
    callers, waiting = [Caller(f"key-{n}", chance) for n in range(CALLERS)], {}
    with replay.Guard() as guard:
        for caller in chance.choices(callers, k=CALLERS * 14):
            if caller in waiting:
                request, response, turn = waiting.pop(caller)
                assert request.remember(200, response)
                caller.issued[caller.place(len(caller.history), turn)].append(turn)
                caller.history.append((turn, "six"))
                continue
            caller.move()
            wire, turn = caller.wire, caller.new_turn()
            exchange = ask(wire, caller.items(lambda _, each: each.bare), turn)
            request = guard.restore(exchange.url, exchange.request, caller=caller.name)
            assert json.loads(request.body)[wire.key] == caller.items(caller.expected)
            assert request.restored + request.missed == len(caller.history) - 1
            seen.update(request.misses, restored=request.restored)
            waiting[caller] = request, exchange.response, turn
    assert min(seen["restored"], seen["unknown"], seen["ambiguous"]) > 50
