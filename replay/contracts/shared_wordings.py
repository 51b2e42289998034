"""Reading and matching `shared_wordings.yaml`, whose head describes its form."""

import re
from functools import cache
from importlib.resources import files
from string import Template
from typing import NamedTuple

import yaml

from replay.contracts.contract import Check, Wording
from replay.model.messages import letters

_GAP = 80
"""How many letters `...` may stand for."""


class SharedWording(Wording):
    unless: str = ""
    """Words in or beside the match which show that the error is about something else."""
    statuses: tuple[int, ...] = ()
    """The statuses with which it counts, if the same words with another are an outage."""
    vague: bool = False
    """Whether it says so little that other words, or the request, may show another cause."""

    def is_in(self, error: str) -> bool:
        return self.is_among(any_number(letters(error)))

    def is_among(self, text: str) -> bool:
        """Take an error as `any_number` of its `letters`."""
        for found in _pattern(self.match).finditer(text):
            around = text[max(found.start() - _GAP // 4, 0) : found.end() + _GAP // 2]
            if not (self.unless and _pattern(self.unless).search(around)):
                return True
        return False

    @property
    def marks(self) -> list[str]:
        """Runs of letters, of which every error that it fits has one."""
        return max(_parts(self.match), key=lambda each: min(map(len, each)))


class SharedWords(NamedTuple):
    wordings: list[SharedWording]
    gists: dict[Check, str]
    also: dict[Check, str]
    topics: dict[Check, str]


@cache
def shared_words() -> SharedWords:
    """Read the table when the first error is met, so that healthy traffic never waits for it."""
    file = files(__package__) / "shared_wordings.yaml"
    data, table = yaml.load(file.read_bytes(), yaml.CSafeLoader), SharedWords([], {}, {}, {})

    def filled(text: str) -> str:
        return Template(text).substitute(data["terms"]).replace("\n", "")

    for row in data["rows"]:
        if "gist" in row:
            table.gists[row["check"]] = filled("|".join(row["gist"]))
        if "also" in row:
            table.also[row["check"]] = filled(row["also"])
        if "topic" in row:
            table.topics[row["check"]] = filled(row["topic"])
        for each in row.pop("wordings", ()):
            words = {"match": filled(each["match"]), "unless": filled(row.get("unless", ""))}
            table.wordings.append(SharedWording.model_validate(row | each | words))
    return table


def any_number(text: str) -> str:
    return re.sub(r"\d+", "1", text)


def _parts(match: str) -> list[list[str]]:
    parts = (part.split("|") for part in match.split(" ... "))
    return [[any_number(letters(each)) for each in part] for part in parts]


@cache
def _pattern(match: str) -> re.Pattern[str]:
    return re.compile(f".{{0,{_GAP}}}?".join(f"(?:{'|'.join(each)})" for each in _parts(match)))
