"""An endpoint's refusal in running text, however it was quoted, nested or wrapped."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from replay.contracts import Contract
from replay.contracts.contract import letters
from replay.contracts.wordings import Recognised, match_letters, recognise
from replay.readers.logged_calls import status_in

MESSAGE = "\0"
"""Begins a piece that is known to be the message of an error body."""

_CREDENTIAL = re.compile(r"(?i)(?<=\w)\?\w+=\S+|\b(?:bearer|cookie|api[_-]?key[\"']?[=:]).*")
_ESCAPES = re.compile(r"\\++(?:[nrt]|u00[0-9a-fA-F]{2}|x[0-9a-f]{2})?")
_NEAR = 600
"""How many characters before a line belong with it, since a terminal wraps a long message."""
_LONGEST = 2000


class Refusal(NamedTuple):
    status: int
    """0 if the text does not give it."""
    words: str
    known: Recognised | None = None
    is_message: bool = False
    """Whether the words are the message of an error body, and not a line that mentions one."""


class Refusals:
    """Takes a text piece by piece, and returns each refusal as its last words arrive."""

    def __init__(self, contracts: Sequence[Contract]) -> None:
        self._contracts, self._before = contracts, ""
        self._telling = re.compile("|".join(match_letters(contracts)))

    def forget(self) -> None:
        self._before = ""

    def feed(self, piece: str) -> Refusal | None:
        is_message, piece = piece.startswith(MESSAGE), piece.removeprefix(MESSAGE)
        text = " ".join(
            _ESCAPES.sub(_blank, html.unescape(piece) if "&" in piece else piece).split()
        )
        if not text:
            return None
        near = f"{self._before} {text}".strip()
        self._before = near[-_NEAR:]
        if self._telling.search(letters(near)) and (known := recognise(self._contracts, near)):
            self.forget()
            words = text if len(text) <= _LONGEST and known.wording.is_in(text) else near
            status = status_in(words)
            if status not in (400, 404, 422):  # any other is a gateway's own
                status = known.wording.status
            return Refusal(status, _around(words, known), known)
        status = status_in(text)
        if not (status or is_message):
            return None
        return Refusal(status, _CREDENTIAL.sub("", text[:_LONGEST]), None, is_message)


def _blank(escape: re.Match[str]) -> str:
    return " " if escape[0][-1] in "nrt" else ""


def _around(text: str, known: Recognised) -> str:
    """Return the endpoint's message alone, since the text around it may hold anything."""
    for quoted in re.split(r"""["']?(?:message|msg|detail)["']?\s?[:=]\s?["']""", text)[::-1]:
        message = re.split(r"""["'](?:, ?["'\w]+:| ?\}|,?$)""", quoted)[0]
        message = _CREDENTIAL.sub("", message)
        if len(message) <= _LONGEST and known.wording.is_in(message):
            return message
    return known.wording.match
