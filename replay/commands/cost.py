"""Counting the tokens in files of traffic."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from replay.analysis import Session
from replay.analysis.tokens import turn_costs
from replay.commands.check import as_input_error
from replay.contracts import Contract
from replay.errors import InputError
from replay.model.cost import FileCost
from replay.readers.folders import distinct_files
from replay.readers.traffic import PartlyRead, read_traffic, session_of


def cost_paths(
    paths: Sequence[Path],
    contracts: Sequence[Contract] = (),
    see: Callable[[Session], None] = lambda _: None,
) -> Iterator[FileCost]:
    """Yield each file's tokens, or the reason why they can't be counted."""
    for path in distinct_files(paths):
        try:
            with as_input_error(path):
                cost = _cost(path, contracts, see)
        except InputError as error:
            cost = FileCost(str(path), error=str(error))
        yield cost


def _cost(path: Path, contracts: Sequence[Contract], see: Callable[[Session], None]) -> FileCost:
    damage = None
    try:
        recording = read_traffic(path)
    except PartlyRead as error:
        recording, damage = error.recording, str(error)
    see(session := session_of(recording, contracts))
    return FileCost(str(path), turn_costs(session), damage)
