"""What every agent's stored conversation is read into: its steps, and the refusals among them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from replay.dialects import DIALECTS, Dialect
from replay.model import JSON, Call, Where
from replay.readers.bodies import as_text
from replay.readers.logged_calls import place, read_failure
from replay.readers.records import Record

APIS = {word: each for each in DIALECTS.values() for word in each.layout.api_names}
"""The dialect of each API, by a word of the name that agents give it."""
_ABOUT_PAIRING = re.compile(r"(?i)tool.?(result|output|message|call|use)|function.(call|response)")
_ABOUT_STATE = re.compile(r"(?i)signature|reasoning|thinking|encrypted|not persisted")
_ABOUT_EMPTINESS = re.compile(
    r"(?i)non-?(empty|whitespace)|(not be|is) (empty|blank)|must be set|at least one|assistant mess"
)
_ABOUT_FORM = re.compile(
    r"(?i)\b(messages|input|contents)[.\[]\d|content blocks|arguments|\bitem\b|call.?id|template"
    r"|line \d+ column \d+"
)


class Speaker(NamedTuple):
    """A model, as an agent that uses many providers names it."""

    api: str
    """A key of `APIS`."""
    provider: str
    model: str


class Prompt(NamedTuple):
    text: str
    where: Where


class Output(NamedTuple):
    """A tool's result."""

    call_id: str
    text: str
    where: Where


@dataclass
class Turn:
    """One answer of a model, as the items of a request's history."""

    dialect: Dialect
    model: str
    where: Where
    items: list[JSON] = field(default_factory=list)
    calls: list[tuple[Call, Where]] = field(default_factory=list)
    spoke: bool = False
    """Whether it has anything besides its state and its calls."""
    parameters: dict[str, JSON] = field(default_factory=dict)
    state: list[Where] = field(default_factory=list)
    """If each block has a line: the lines of its state, or only of what is unsigned, if any is."""
    empty: list[Where] = field(default_factory=list)
    """Likewise, the lines of its empty texts."""


Step = Prompt | Output | Turn
_Line = TypeVar("_Line", bound=Record)


class Refusal(NamedTuple):
    status: int
    body: str
    where: Where
    asked: Speaker | None = None
    """The model that refused, if the store names it. Otherwise it is that of the last turn."""

    @staticmethod
    def of(
        error: str, where: Where, status: JSON = None, asked: Speaker | None = None
    ) -> "Refusal | None":
        """Return None for a failure that can't be about the history, such as an outage or a quota.

        Servers refuse with a 500 too, and agents may store no status. Then the words must tell.
        """
        code, body = read_failure(error, status)
        refusal = Refusal(code or 400, body, where, asked)
        by_words = refusal.is_about_history if code in (0, 404) else _ABOUT_FORM.search(body)
        return refusal if code in (400, 422) or (code in (0, 404, 500) and by_words) else None

    @property
    def is_about_history(self) -> bool:
        subjects = _ABOUT_STATE, _ABOUT_PAIRING, _ABOUT_EMPTINESS, _ABOUT_FORM
        return any(each.search(self.body) for each in subjects)

    @property
    def is_about_state(self) -> bool:
        return bool(_ABOUT_STATE.search(self.body))

    @property
    def is_about_pairing(self) -> bool:
        of_one_call = re.search(r"(?i)arguments|pattern|\.(id|input)\b", self.body)
        return bool(_ABOUT_PAIRING.search(self.body)) and not (self.is_about_state or of_one_call)

    @property
    def is_about_emptiness(self) -> bool:
        return bool(_ABOUT_EMPTINESS.search(self.body))


def line_of(record: Record) -> Where:
    return place(record, record.data.get("timestamp"))


def ancestry(leaf: _Line, by_id: Mapping[str, _Line], parent_key: str) -> list[_Line]:
    """Return the lines from the root of a tree down to `leaf`."""
    lines = {id(leaf): leaf}
    while (parent := by_id.get(as_text(leaf.data.get(parent_key)))) and id(parent) not in lines:
        lines[id(parent)] = leaf = parent
    return list(lines.values())[::-1]
