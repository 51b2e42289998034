"""A gateway's log, made up as it is written: `python -m benchmarks._traffic KIND MB`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from benchmarks._apis import Api, Chat, Kimi, Messages, Responses, StreamedChat, Turn


@dataclass(frozen=True)
class Shape:
    api: type[Api] = Chat
    rounds: int = 2
    result: int = 200
    """The characters in a tool's result."""
    tools: int = 3
    lost: float = 0
    """The share of turns that the app sends back without their `reasoning_content`."""
    busy: bool = False
    """Whether there are retries, side requests and common openings."""


_BUSY = Shape(busy=True, lost=0.01)
SHAPES = {
    "short": Shape(),
    "kimi": Shape(Kimi),
    "long": Shape(rounds=60, result=2000, tools=15),
    "medium": Shape(rounds=16, result=2000, tools=15),
    "busy": _BUSY,
    "busy-kimi": replace(_BUSY, api=Kimi),
    "lossy": Shape(lost=1),
    "streamed": Shape(StreamedChat),
    "messages": Shape(Messages),
    "responses": Shape(Responses),
}
_AT_ONCE = 20
_RETRIED, _WITH_TITLE, _COMMON = 0.03, 0.2, 0.3
_OPENINGS = ("Run the tests.", "What does this project do?", "Review my changes.", "Continue")
_ERRORS = {429: "Rate limit reached for requests", 500: "The server had an error"}


class _Exchange(NamedTuple):
    request: str
    status: int
    response: Any


class Traffic:
    """One log. Its counts say what a check of the lines so far must find."""

    def __init__(self, kind: str) -> None:
        self.requests = 0
        self.values = 0
        self.losses = 0
        self._shape = SHAPES[kind]
        self._random = random = Random(1)
        words = [
            "".join(random.choices("abcdefghijklmnop", k=random.randint(2, 9))) for _ in range(3000)
        ]
        self._prose = " ".join(random.choices(words, k=200_000)).replace(" ab", "\nab")
        self._api = self._shape.api(random)
        tools = [self._api.tool(f"t{n}", self._prose[:120]) for n in range(self._shape.tools)]
        self._settings = json.dumps(self._api.settings | {"tools": tools})

    def lines(self, megabytes: float) -> Iterator[str]:
        """Yield whole conversations, 20 at a time, until the log has that size."""
        written = 0
        active = [self._conversation() for _ in range(_AT_ONCE)]
        while active:
            at = self._random.randrange(len(active))
            if exchange := next(active[at], None):
                line = self._line(exchange)
                written += len(line)
                yield line
            elif written < megabytes * 2**20:
                active[at] = self._conversation()
            else:
                del active[at]

    @property
    def _now(self) -> float:
        return 1_790_000_000 + self.requests / 50

    def _line(self, exchange: _Exchange) -> str:
        self.requests += 1
        return (
            f'{{"time": {self._now}, "request_id": "r{self.requests}", "url": "{self._api.url}", '
            f'"status": {exchange.status}, "request": {exchange.request}, '
            f'"response": {json.dumps(exchange.response)}}}\n'
        )

    def _conversation(self) -> Iterator[_Exchange]:
        api, shape, random = self._api, self._shape, self._random
        common = self._sometimes(_COMMON)
        question = random.choice(_OPENINGS) if common else self._text(120)
        history = [*map(json.dumps, api.opening(question))]
        for number in range(shape.rounds):
            # The same question often gets the same first call, so only the id tells two apart.
            path = "README.md" if common and not number else f"src/{random.getrandbits(20):x}.py"
            tool = f"t{number % shape.tools}"
            turn = Turn(self._text(400), "", api.call_id(tool, number), tool, {"path": path})
            items = api.issue(turn)
            yield from self._ask(self._settings, history, items)
            if not number and self._sometimes(_WITH_TITLE):
                yield from self._ask_for_title(question)
            self.values += api.values
            if random.random() < shape.lost:
                self.losses += 1
                items = [item | {"reasoning_content": None} for item in items]
            history += (json.dumps(_without_nulls(item)) for item in items)
            history.append(json.dumps(api.result(turn, self._text(shape.result))))
        answer = api.issue(Turn(self._text(400), self._text(100)))
        yield from self._ask(self._settings, history, answer)

    def _ask_for_title(self, question: str) -> Iterator[_Exchange]:
        history = [*map(json.dumps, self._api.opening(f"Give this chat a title:\n{question}"))]
        title = self._api.issue(Turn(self._text(100), self._text(20)))
        yield from self._ask(json.dumps(self._api.settings), history, title)

    def _ask(self, settings: str, history: list[str], answer: list[Any]) -> Iterator[_Exchange]:
        """The request is joined from JSON texts, so that no message is encoded twice."""
        request = f'{settings[:-1]}, "{self._api.history_key}": [{", ".join(history)}]}}'
        while self._sometimes(_RETRIED):
            status = self._random.choice([*_ERRORS])
            yield _Exchange(request, status, {"error": {"message": _ERRORS[status]}})
        tokens = len(request) // 4, self._random.randrange(90, 160)
        yield _Exchange(request, 200, self._api.response(answer, int(self._now), *tokens))

    def _sometimes(self, share: float) -> bool:
        return self._shape.busy and self._random.random() < share

    def _text(self, size: int) -> str:
        at = self._random.randrange(10**6)
        return f"{self._random.getrandbits(40):x} {self._prose[at : at + size]}"


def _without_nulls(item: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in item.items() if value is not None}


if __name__ == "__main__":
    sys.stdout.writelines(Traffic(sys.argv[1]).lines(float(sys.argv[2])))
