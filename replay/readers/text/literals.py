"""A value as JSON, Python or Node prints it, on any number of lines. Nothing is evaluated."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import NamedTuple

from replay import limits
from replay.errors import OverLimit
from replay.model import JSON
from replay.readers.text.lines import Line, Lines

GAP = "\0left out"
"""Stands for a value, an item or a key that the text leaves out, or that is no literal."""

_SPACE = re.compile(r"(?:\s++|/\*[^*]{0,200}\*/|(?://|#).*)*+")
_STRING = re.compile(
    r"""[bu]?(?:"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')|`(?:[^`\\]++|\\.)++`(?!`)"""
)
_NUMBER = re.compile(r"-?\d{1,30}(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])")
_NAME = re.compile(r"[A-Za-z_$][\w$.]*+")
_LEFT_OUT = re.compile(
    r"\[(?:Object|Array|Function|Circular|Getter)[^\]]{0,80}\]|<[^<>]{0,300}(?:<\w+>[^<>]{0,300})?>"
    r"""|(?:\.{3,}|…)[^,\]})"'{]{0,200}"""
)
_ENUM = re.compile(r"""<[\w.]{1,80}: ('[^']{0,80}')>""")
_ELISION = re.compile(r"\.\.\.|…|omit|truncat|snip|elid", re.IGNORECASE)
_OF_A_LOGGER = re.compile(r"\d:\d\d:\d\d|\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)\b")
_UNIT = re.compile(r"\d+|\s+|.")
_WORDS = {"true": True, "True": True, "false": False, "False": False, "null": None, "None": None}
_UNSET = ("undefined", "NOT_GIVEN")
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_OF_AN_ERROR = ("message", "msg", "detail", "error", "param")
_MOST_WRAPS = 8
_DECODER = json.JSONDecoder(strict=False)


class Literal(NamedTuple):
    value: JSON
    """If it broke off, this is the part that was read, with a `GAP` at each open end."""
    whole: bool
    line: Line
    end: int
    """The line and the column at which reading stopped."""


def literal_at(line: Line, start: int, following: Lines) -> Literal:
    """Read the value that begins in a column of `line`. No character is read more than twice."""
    parser = _Parser(line, start, following)
    value = parser.value(0)
    return Literal(value, not parser.broken, parser.line, parser.at)


def string_at(text: str, start: int) -> tuple[str, int] | None:
    """Return the quoted string that begins at `start`, and where it ends."""
    found = _STRING.match(text, start)
    return (_unquoted(found[0]), found.end()) if found else None


def _unquoted(quoted: str) -> str:
    if "\\" not in quoted:
        return quoted.lstrip("bu")[1:-1]
    with suppress(ValueError):
        return str(_DECODER.decode(quoted))
    if quoted[0] == "`":
        quoted = f'"""{quoted[1:-1]} """'
        return _unquoted(quoted)[:-1]
    with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
        value = ast.literal_eval(quoted)
        return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return quoted.lstrip("bu")[1:-1]


def _repeated(lead: str, text: str) -> int:
    """Return the length of the logger's prefix that `text` shares with `lead`, numbers aside."""
    end = 0
    for one, other in zip(_UNIT.findall(lead), _UNIT.finditer(text), strict=False):
        if one != other[0] and not ((one + other[0]).isdigit() or (one + other[0]).isspace()):
            break
        end = other.end()
    return end if _OF_A_LOGGER.search(text, 0, end) else 0


class _Parser:
    def __init__(self, line: Line, at: int, following: Lines) -> None:
        self.line, self.at, self.broken = line, at, False
        self._following, self._size, self._commented_out = following, 0, False
        indented = len(line.text) - at < 10 and line.text[at:].strip() in ("{", "[", "[{")
        self._lead = line.text[: min(at, 300)] if indented else ""
        """What stands before an indented value. A logger may repeat it on each line."""

    def value(self, depth: int) -> JSON:
        first = self._peek()
        if enum := self._take(_ENUM):
            return enum[1][1:-1]
        if self._take(_LEFT_OUT):
            return GAP
        if first in _CLOSERS and depth < limits.DEPTH:
            return self._container(first, depth + 1)
        if (text := self._string()) is not None:
            return text
        if number := self._take(_NUMBER):
            return float(number[0]) if set(number[0]) & set(".eE") else int(number[0])
        if name := self._take(_NAME):
            return self._named(name[0], depth)
        self.broken = True
        return GAP

    def _named(self, name: str, depth: int) -> JSON:
        """Read what begins with a name. A repr such as `Message(role='user')` gives a mapping."""
        if name in _WORDS or name in _UNSET:
            return _WORDS.get(name, _UNSET)
        if depth < limits.DEPTH and self.line.text.startswith(("(", " {"), self.at):
            inner = self._container(self._peek(), depth + 1)
            if isinstance(inner, dict):  # a model's repr lists the fields that were never set
                return {key: each for key, each in inner.items() if each is not None}
            return inner[0] if len(inner) == 1 else GAP
        return GAP

    def _container(self, opener: str, depth: int) -> JSON:
        self.at += 1
        items: list[JSON] = []
        pairs: dict[str, JSON] = {}
        while not self.broken and self._peek() != _CLOSERS[opener]:
            if self._commented_out:
                items.append(GAP)
                self._commented_out = False
            key = self._key() if opener != "[" else None
            if key in _OF_AN_ERROR:
                self._unwrap()
            if key is None and opener == "{" and not _LEFT_OUT.match(self.line.text, self.at):
                self.broken = True
            elif (value := self.value(depth)) is _UNSET:
                pass
            elif key is None:
                items.append(value)
            else:
                pairs[key] = value
            if self.broken:
                break
            if self._peek() == ",":
                self.at += 1
            elif value != GAP and not _LEFT_OUT.match(self.line.text, self.at):
                self.broken = self._peek() != _CLOSERS[opener]
        self.at += not self.broken
        if self.broken or self._commented_out:
            items.append(GAP)
            self._commented_out = False
        return pairs | ({GAP: GAP} if items else {}) if opener == "{" or pairs else items

    def _key(self) -> str | None:
        start = self.at
        found = self._take(_STRING) or self._take(_NAME) or self._take(_NUMBER)
        rest = self.line.text[self.at : self.at + 4].lstrip()
        if found and rest.startswith((":", "=")):
            self.at = self.line.text.index(rest[0], self.at) + 1 + rest.startswith("=>")
            return _unquoted(found[0]) if found.re is _STRING else found[0]
        self.at = start
        return None

    def _unwrap(self) -> None:
        """Join the lines of the string that begins here, if a terminal wrapped it.

        This is for an error's words only. In a body, a guess at a space would look like a change.
        """
        if self._peek() not in ('"', "'") or _STRING.match(self.line.text, self.at):
            return
        text, taken = self.line.text, list[Line]()
        while len(taken) < _MOST_WRAPS and (line := self._following.take()):
            taken.append(line)
            text = f"{text.rstrip()} {line.text.lstrip()}"
            if found := _STRING.match(text, self.at):
                if text[found.end() :].lstrip()[:1] in ("", ",", "}"):
                    self.line = line._replace(text=text)
                    return
                break
        self._following.put_back(*taken)

    def _string(self) -> str | None:
        """Read a string, joining the lines that Node or Python's pprint broke it into."""
        pieces = []
        while found := self._take(_STRING):
            pieces.append(_unquoted(found[0]))
            if self._peek() == "+":
                self.at += 1
                self._peek()
            elif found[0].endswith('"') and self.line.text.startswith('"', self.at):
                break  # JSON that lacks a comma
            if self.line.text.startswith("... ", self.at) and self._take(_LEFT_OUT):
                pieces.append("...[truncated]")
        return "".join(pieces) if pieces else None

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.line.text, self.at):
            self.at = found.end()
        return found

    def _peek(self) -> str:
        """Move to the next character that is no space or comment. It is empty at the text's end."""
        while True:
            skipped = self._take(_SPACE)
            self._commented_out |= bool(skipped and skipped[0] and _ELISION.search(skipped[0]))
            if self.at < len(self.line.text) or not (line := self._following.take()):
                return self.line.text[self.at : self.at + 1]
            self.line, self.at = line, _repeated(self._lead, line.text) if self._lead else 0
            self._size += len(line.text)
            if self._size > limits.BODY:
                raise OverLimit(limits.too_large(f"the value at line {line.number}", limits.BODY))
