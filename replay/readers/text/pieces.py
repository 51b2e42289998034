"""Finding what a text shows of a model's traffic: bodies, events, addresses and statuses."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from replay.dialects import (
    ALL_KEYS,
    dialect_of_request,
    is_cut_request,
    is_event,
    is_response,
    request_around,
)
from replay.model import JSON
from replay.readers import logged_calls
from replay.readers.bodies import is_bare
from replay.readers.text.curl import assigned_at, command_at
from replay.readers.text.elisions import has_gap, without_gaps
from replay.readers.text.lines import Line, Lines
from replay.readers.text.literals import GAP, literal_at, string_at
from replay.readers.text.refusals import MESSAGE
from replay.wire import json_text
from replay.wire.shapes import objects

Kind = Literal[
    "request", "response", "event", "done", "record", "unread", "elsewhere", "url", "prose"
]
"""`unread` is a request that can't be read, and `elsewhere` one in a file or a variable."""

_OPENING = re.compile(
    r"""(?P<quoted>b?["'])(?=\[?\{(?:\\+n|\s){0,40}\\*["']|(?:data|event): )"""
    r"""|\[?\s{0,8}\{(?=\s{0,40}(?:$|["']|[\w$]{1,60}:|\.\.\.|//))|^\s{0,40}\[\s{0,8}$"""
    r"""|\b[A-Z]\w{0,60}\((?=\w{1,60}=|$)"""
)
_DONE = re.compile(r"\bdata: ?\[DONE\]|^\s*\[DONE\]\s*$")
_HISTORY = re.compile(r"""\b(?:messages|contents|input)\\*["']?: ?\[\s*(?:\{|$)""")
_SIDES = ({"request", "request_body", "requestBody"}, {"response", "response_body", "responseBody"})
_DEEPEST = 6
"""How many times a text may be quoted inside another."""
_OF_AN_ANSWER = {"role", "done", "finish_reason", *ALL_KEYS.turn} - {"content", "message"}
"""Keys that suggest an answer. Any log's line may have the two that are left out."""


class Piece(NamedTuple):
    kind: Kind
    value: JSON
    line: Line
    """The line on which it begins."""


def pieces(lines: Lines, depth: int = 0) -> Iterator[Piece]:
    """Yield the pieces in the order of the text. What is none of the others is `prose`."""
    while line := lines.take():
        if command := command_at(line, lines):
            yield Piece("url", command.url, line)
            sent = [e for e in _in_text(command.body or "", line, depth) if e.kind != "prose"]
            yield from sent
            if not sent and command.body is not None:
                yield Piece("elsewhere", None, line)
        elif assigned := assigned_at(line, lines):
            yield from _in_text(assigned, line, depth)
        else:
            yield from _from_line(line, lines, depth)


def _from_line(line: Line, following: Lines, depth: int) -> Iterator[Piece]:
    at, is_json, quotes_close = 0, True, True
    while found := _OPENING.search(line.text, at):
        start = found.start()
        yield from _prose(line.text[at:start], line)
        if found["quoted"]:
            quoted = string_at(line.text, start) if quotes_close else None
            text, at = quoted or ("", found.end())
            if text.strip() in ("{", "[{"):  # the body's own quotes are not escaped
                text, at = "", found.end()
            if quotes_close and not (quoted or depth) and following.at_end():
                yield Piece("unread", None, line)
            quotes_close &= bool(quoted)
            yield from _in_text(text, line, depth)
            continue
        began, whole, streamed = line, True, line.text[max(start - 6, 0) : start].strip() == "data:"
        if decoded := is_json and _json_at(line.text, start):
            value, at = decoded
        else:
            value, whole, line, at = literal_at(line, start, following)
            is_json, at = False, max(at, start + 1) if line is began else at
        if streamed and isinstance(value, dict) and whole:
            yield Piece("event", value, began)
        else:
            shown = list(_in_value(value, began, depth, whole))
            yield from shown
            is_cut = not (whole or depth) and following.at_end()
            if is_cut and all(each.kind != "unread" for each in shown):
                yield Piece("unread", None, began)  # what was cut off may have been a request
        if line is not began and not whole:  # the line that broke it off may begin something else
            following.put_back(line)
            return
    yield from _prose(line.text[at:], line)


def _json_at(text: str, start: int) -> tuple[JSON, int] | None:
    """Return None also for a value that is too deep, of which `literal_at` reads a part."""
    with suppress(ValueError, *logged_calls.ERRORS):
        value, end = json.JSONDecoder().raw_decode(text, start)
        json_text.require_shallow(value)
        return value, end
    return None


def _prose(text: str, line: Line) -> Iterator[Piece]:
    if _DONE.search(text):
        yield Piece("done", None, line)
    elif _HISTORY.search(text):
        yield Piece("unread", None, line)
    elif text.strip():
        yield Piece("prose", text, line)


def _in_text(text: str, line: Line, depth: int) -> Iterator[Piece]:
    """Yield the pieces of a text that is quoted on `line`."""
    if depth < _DEEPEST:
        inner = (line._replace(text=each.rstrip("\r")) for each in text.split("\n"))
        yield from pieces(Lines(inner), depth + 1)


def _in_value(value: JSON, line: Line, depth: int, whole: bool = True) -> Iterator[Piece]:
    """Yield the bodies in a value at any depth. A request comes before its response."""
    if isinstance(value, str):
        yield from _in_text(value, line, depth) if value != GAP else ()
    elif kind := _kind(value):
        yield Piece(kind if whole or kind == "response" else "unread", value, line)
    elif isinstance(value, list):
        if len(value) > 1 and dialect_of_request(asked := request_around(value)):
            yield Piece("request" if whole else "unread", asked, line)
            return
        if faults := _faults_in(value):
            yield Piece("prose", f"{MESSAGE}{faults}", line)
            return
        for each in value:
            yield from _in_value(each, line, depth, whole)
    elif isinstance(value, dict):
        if is_cut_request(value, GAP):
            yield Piece("unread", None, line)
            return
        if isinstance(said := _error_message(value), str) and said != GAP:
            yield Piece("prose", MESSAGE + said.partition("{")[0], line)  # the rest is read below
        for key in sorted(value, key=_rank):
            each = _with_extras(value) if key == "json_data" else value[key]
            if isinstance(each, dict | list) or (isinstance(each, str) and "{" in each):
                yield from _in_value(each, line, depth, whole)
            elif isinstance(each, str | int) and each != GAP and not _is_secret(key):
                yield Piece("prose", f'{key}: "{each}",', line)


def _error_message(value: dict[str, JSON]) -> JSON:
    error = value.get("error")
    if isinstance(error, dict):
        return error.get("message")
    return value["message"] if is_flat_error(value) else None


def is_flat_error(value: dict[str, JSON]) -> bool:
    """Return whether an object is an error's body, with no `error` key around its message."""
    is_success = re.fullmatch(r"0|[123]\d\d", str(value.get("code")))
    return (
        "message" in value and bool(value.keys() & {"code", "param", "object"}) and not is_success
    )


def _faults_in(value: list[JSON]) -> str:
    """Return a validator's list of faults as one message, without the input that it quotes."""
    return "; ".join(
        f"{'.'.join(map(str, each['loc']))}: {each.get('msg', 'refused')} ({each.get('type')})"
        for each in objects(without_gaps(value))
        if isinstance(each.get("loc"), list)
    )


def _kind(value: JSON) -> Kind | None:
    if not isinstance(value, dict):
        return None
    if all(value.keys() & names for names in _SIDES) and dialect_of_request(
        next(value[name] for name in _SIDES[0] if name in value)
    ):
        return None if has_gap(value) else "record"
    if dialect_of_request(value):
        return "request"
    if is_event(value):
        return "event"
    answers = is_bare(value) and value.keys() - {"input", "messages"}
    answers = answers or value.keys() & _OF_AN_ANSWER
    if answers and is_response(value):
        return "response"
    return "event" if ends_a_stream(value) else None


def ends_a_stream(value: dict[str, JSON]) -> bool:
    """Return whether a value is the last line of a stream that has an object on each line."""
    return value.get("done") is True and isinstance(value.get("message"), dict)


def _with_extras(options: dict[str, JSON]) -> JSON:
    """Return the body with `extra_body` merged in. The SDKs log the two side by side."""
    body, extra = options["json_data"], options.get("extra_json")
    return body | extra if isinstance(body, dict) and isinstance(extra, dict) else body


def _rank(key: str) -> int:
    return 0 if key.lower() in ("url", "uri") else 1 if re.search("(?i)request|data", key) else 2


def _is_secret(key: str) -> bool:
    return bool(re.search(r"(?i)key|token|auth|cookie|secret|password", key))
