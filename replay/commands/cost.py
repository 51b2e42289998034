"""Counting the tokens in files of traffic."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from replay import limits
from replay.analysis import Session
from replay.analysis.cost.turns import turn_costs
from replay.contracts import Contract
from replay.errors import InputError
from replay.model.cost import FileCost
from replay.readers.sessions import session_of
from replay.readers.traffic import PartlyRead, files_in, read_traffic


def cost_paths(
    paths: Sequence[Path],
    contracts: Sequence[Contract] = (),
    see: Callable[[Session], None] = lambda _: None,
) -> Iterator[FileCost]:
    """A file that is named twice, or is also in a named folder, is counted once."""
    found = (each for path in paths for each in (files_in(path) if path.is_dir() else [path]))
    for path in {each.resolve(): each for each in found}.values():
        try:
            with limits.naming(path):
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
