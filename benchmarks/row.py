"""One line of the table, and the way that its figures are taken."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Literal

_GOALS = {"at most": operator.le, "at least": operator.ge}


@dataclass(frozen=True)
class Row:
    """The ratio is `ours / theirs`, or `theirs / ours` when it is a speed-up from two times."""

    work: str
    unit: str
    ours: float
    peer: str
    theirs: float
    bound: Literal["at most", "at least"]
    goal: float
    speedup: bool = False

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours if self.speedup else self.ours / self.theirs

    @property
    def holds(self) -> bool:
        return bool(_GOALS[self.bound](self.ratio, self.goal))


def medians(rounds: int, *sides: Callable[[], float]) -> list[float]:
    """Each side's median. The sides take turns to go first, so that noise falls on all alike."""
    samples: list[list[float]] = [[] for _ in sides]
    for turn in range(rounds):
        for step in range(len(sides)):
            side = (turn + step) % len(sides)
            samples[side].append(sides[side]())
    return [median(each) for each in samples]
