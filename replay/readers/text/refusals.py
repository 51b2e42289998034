"""An endpoint's refusal in running text, however it was quoted, nested or wrapped."""

import html
import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from replay.contracts import Contract
from replay.contracts.contract import Check
from replay.contracts.shared_wordings import SharedWording, any_number
from replay.contracts.wordings import Recognised, marks_of, recognise
from replay.model.messages import letters
from replay.readers.logged_calls import status_in, status_of_error

MESSAGE = "\0"
"""Begins a piece that is known to be the message of an error body."""

_CREDENTIAL = re.compile(r"(?i)(?<=\w)\?\w+=\S+|\b(?:bearer|cookie|api[_-]?key[\"']?[=:]).*")
_ESCAPES = re.compile(r"\\++(?:[nrt]|u00[0-9a-fA-F]{2}|x[0-9a-f]{2})?")
_SOURCE_CODE = re.compile(
    r"""(?:raise_exception|raise [\w.]+|throw new \w+)\( ?f?["'`].*?(?:["'`] ?\)|\.\.\.|$)"""
)
"""Code that would raise an error, which has not happened yet. Servers log their whole template."""
_HEADING = re.compile(r"(?i)(?!.*POST ).{0,100}\b[45]\d\d\W*(?:bad request|body|\w+Exception)?\W*")
"""A line that gives an error's status, and leaves its words to the next."""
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
    replaces: "Refusal | None" = None
    """What was made of this same error when only its first lines had come."""

    @property
    def check(self) -> Check | None:
        return self.known.wording.check if self.known else None

    @property
    def vague(self) -> bool:
        return bool(self.known and self.known.vague)


class Refusals:
    """Takes a text piece by piece, and returns each refusal as its last words arrive."""

    def __init__(self, contracts: Sequence[Contract]) -> None:
        self._contracts, self._marks = contracts, marks_of(contracts)
        self.forget()

    def forget(self) -> None:
        self._before, self._announced = "", 0
        """The text since the latest known refusal, and the status if it ends in a heading."""
        self._latest: tuple[Refusal, str] | None = None
        """The known refusal that ends where `_before` begins, and the text that it was found in."""

    def feed(self, piece: str) -> Refusal | None:
        is_message, text = piece.startswith(MESSAGE), _plain(piece.removeprefix(MESSAGE))
        if not text:
            return None
        near = f"{self._before} {text}".strip()
        if len(self._before) >= _NEAR:
            self._latest = None
        self._before = near[-_NEAR:]
        if refusal := self._continued(text, near):
            return refusal
        status = status_in(text) or self._announced
        self._announced = status_in(text) if _HEADING.fullmatch(text) else 0
        if not (status or is_message):
            return None
        return Refusal(status, _CREDENTIAL.sub("", text[:_LONGEST]), None, is_message)

    def _continued(self, text: str, near: str) -> Refusal | None:
        """Return the known refusal that `text` ends, or says more exactly than the latest did."""
        found = self._known(text, near)
        if self._latest:
            latest, earlier = self._latest
            whole = self._known(text, f"{earlier} {near}")
            if whole and _says_more(whole, latest):
                found, near = whole._replace(replaces=latest), f"{earlier} {near}"
            elif found and found.known and found.known.is_shared:
                found = latest  # the error goes on to explain itself
        if found:
            self.forget()
            self._latest = found, near[-_LONGEST:]
        return found

    def _known(self, text: str, near: str) -> Refusal | None:
        searched = any_number(letters(near))
        if not any(each in searched for each in self._marks):
            return None
        status = status_in(text) or status_of_error(near)
        if not (known := recognise(self._contracts, near, status)):
            return None
        if status not in (400, 404, 422) and not (known.is_shared and status == 500):
            status = known.wording.status  # any other is a gateway's own
        words = text if len(text) <= _LONGEST and known.wording.is_in(text) else near
        return Refusal(status, _around(words, known), known)


def _says_more(refusal: Refusal, earlier: Refusal) -> bool:
    assert refusal.known and earlier.known
    new, old = refusal.known.wording, earlier.known.wording
    return new != old and (earlier.known.is_shared or letters(old.match) in letters(new.match))


def _plain(piece: str) -> str:
    unescaped = _ESCAPES.sub(_blank, html.unescape(piece) if "&" in piece else piece)
    return " ".join(_SOURCE_CODE.sub("", unescaped).split())


def _blank(escape: re.Match[str]) -> str:
    return " " if escape[0][-1] in "nrt" else ""


def _around(text: str, known: Recognised) -> str:
    """Return the endpoint's message alone, since the text around it may hold anything."""
    wording = known.wording
    for quoted in re.split(r"""["']?(?:message|msg|detail)["']?\s?[:=]\s?["']""", text)[::-1]:
        message = re.split(r"""["'](?:, ?["'\w]+:| ?\}|,?$)""", quoted)[0]
        message = _CREDENTIAL.sub("", message)
        for each in (message, *message.split("; ")):
            if len(each) <= _LONGEST and wording.is_in(each):
                return each
    if isinstance(wording, SharedWording):
        return _CREDENTIAL.sub("", _fewest_words(text, wording))[:_LONGEST]
    return " ... ".join((wording.match, *wording.beside))


def _fewest_words(text: str, wording: SharedWording) -> str:
    """Return the shortest run of the text's words that has the wording."""
    words = re.split(r"""[\s"']+""", text)

    def has_it(start: int, end: int) -> bool:
        return wording.is_in(" ".join(words[start:end]))

    end = bisect_left(range(len(words)), True, key=lambda at: has_it(0, at))
    past = bisect_left(range(end), True, key=lambda at: not has_it(at, end))
    return " ".join(words[max(past - 1, 0) : end])
