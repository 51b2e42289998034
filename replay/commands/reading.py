"""A result together with the traffic or the baseline that it came from, for the reports."""

from typing import NamedTuple

from replay.analysis import Session
from replay.baselines.outline import Outline
from replay.model import Result


class Reading(NamedTuple):
    """A result, with what it was drawn from."""

    result: Result
    session: Session | None = None
    outline: Outline | None = None


def result_of(outline: Outline, file: str | None = None) -> Result:
    return Result(
        outline["scenario"],
        outline["entry"],
        outline["verdict"],
        stream=outline["stream"],
        exchanges=len(outline["requests"]),
        provenance=outline["provenance"],
        file=file,
    )
