"""Opening one stored file of any kind, to be read."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from replay.analysis import Outline, Session
from replay.commands.check import check_file
from replay.config.yamlfile import YamlFile
from replay.contracts import Contract
from replay.errors import Inconclusive, InputError
from replay.files.baselines import read_baseline
from replay.model import Result


class Reading(NamedTuple):
    """A result, with what it was drawn from."""

    result: Result
    session: Session | None = None
    outline: Outline | None = None


def read_file(path: Path, contracts: Sequence[Contract] = ()) -> Reading:
    result, session = check_file(path, contracts)
    if session is None:
        raise InputError(str(result.reason))
    if session.paths:
        return Reading(result, session)
    file = None
    with suppress(InputError):
        file = YamlFile.read(path)
    if not (file and isinstance(file.data, dict) and "scenario_digest" in file.data):
        raise Inconclusive(f"{path}: found no model traffic that hopreplay reads, and no baseline")
    baseline = read_baseline(file)
    return Reading(result_of(baseline, str(path)), outline=baseline)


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
