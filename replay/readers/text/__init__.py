"""Traffic inside text: an error message, a curl command, a debug log, a report.

Nothing in the text is run or fetched. The lines are read once, so a text may be a stream.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from replay.config.contracts import shipped
from replay.contracts.wordings import recognise
from replay.dialects import is_event
from replay.readers.bodies import is_bare
from replay.readers.records import Record
from replay.readers.text.exchanges import records_of
from replay.readers.text.lines import Lines, is_docker_log, plain_lines
from replay.readers.text.pieces import ends_a_stream, is_flat_error, pieces
from replay.wire import shapes, sse

HEAD = 1 << 20
"""How many characters of a file `is_text` needs."""
_LOGS = (".json", ".jsonl", ".ndjson")
_STRUCTURED = (*_LOGS, ".har", ".yaml", ".yml", ".toml")
_CASSETTE = re.compile(r"(?m)^(?:(?:http_)?interactions|requests|metadata|version):")
_BODY_IN_A_MESSAGE = re.compile(
    r""""(?:msg|textPayload|message)": ?"[^"{]{0,300}\{(?:\\n|\s)*+(?:\\"|')"""
    r"""(?:model\b|(?:[^"\\]|\\.)*?\b(?:messages|contents)(?:\\"|'): ?\[)"""
)
_RECORD_KEY = re.compile(r'"(?:request|request_body|requestBody|messages|role)":')
_LONGEST_ERROR = 20_000
_OF_AN_ERROR = re.compile(r'(?i)\A"|"(?:\w*message|msg|detail|\w*error\w*)":')
_OF_TRAFFIC = re.compile(r'(?i)"(?:req(?:uest)?(?:_?body)?|messages|role|\w*spans|attributes)":')
_OF_A_STREAM = re.compile(r"(data|event|id|retry|):")
_OF_JSON = re.compile(r'\{\s*("|\}|$)|\[\s*(\{\s*("|$)|\]|$)|\s*(["\]}]|\{$)|.*["\]}]\}$')


def text_records(lines: Iterable[str], file: str) -> Iterator[Record]:
    """Yield each exchange in the lines of a text, in the form of a line of a JSON log."""
    return records_of(pieces(Lines(plain_lines(lines))), file)


def is_text(head: str, suffix: str) -> bool:
    """Return whether a file that begins so is for `text_records`, and no JSON, YAML or stream."""
    head, whole = head[:HEAD].removeprefix("\ufeff").strip(), len(head) < HEAD
    if is_docker_log(head):
        return True
    with suppress(ValueError, RecursionError):
        return _is_error(json.loads(head)) or _quotes_a_refusal(head)
    is_edited = head.startswith(("{", "[")) and not _is_record(head.partition("\n")[0], True)
    with suppress(ValueError, RecursionError):
        if is_edited and _is_error(json.loads(head, strict=False)):  # a string was wrapped
            return True
    if (is_edited or sse.is_stream(head)) and _quotes_a_refusal(head):
        return True
    if suffix in _LOGS and '"attributes":' not in head and _has_bodies_in_messages(head):
        return _is_record(head.partition("\n")[0])
    if suffix in _STRUCTURED or not head or (_CASSETTE.search(head) and "```" not in head):
        return False
    lines = [each.rstrip() for each in head.split("\n")[: None if whole else -1] if each.strip()]
    if sse.is_stream(head):
        only_an_error = len(lines) <= 2 and _is_error(shapes.unpacked(head.partition("data:")[2]))
        return only_an_error or not all(map(_OF_A_STREAM.match, lines))
    if not lines:
        return not _OF_JSON.match(head[:100])
    if _has_bodies_in_messages(head):
        return True
    records = sum(map(_is_record, lines[:100]))
    if 2 * records >= len(lines[:100]):
        return False
    shortened = whole and re.search(r"(?m)(?:^|[\[{,:])\s?(?:\.\.\.|…|//)\s?(?:[\]},\w]|$)", head)
    prose = (each for each in lines if not (_OF_JSON.match(each) or each[0].isspace()))
    unquoted = not re.match(r'[\[\s]*\{\s*"', head)
    return bool(unquoted or next(prose, None) or (shortened and not _is_record(lines[0], True)))


def _quotes_a_refusal(document: str) -> bool:
    """Return whether JSON, whole or not, is an error in any form, with known words in it."""
    if len(document) > _LONGEST_ERROR or _OF_TRAFFIC.search(document):
        return False
    return bool(_OF_AN_ERROR.search(document) and recognise(shipped(), document, 400))


def _has_bodies_in_messages(head: str) -> bool:
    """Return whether a JSON log has its bodies only inside the sentences that it logs."""
    return not _RECORD_KEY.search(head) and bool(_BODY_IN_A_MESSAGE.search(head))


def _is_record(line: str, or_body: bool = False) -> bool:
    """Return whether a line is one of a JSON log, and no body that was pasted by itself."""
    value = shapes.unpacked(line) if line.startswith('{"') else None
    if not isinstance(value, dict):
        return False
    pasted = is_bare(value) or _is_error(value) or is_event(value) or ends_a_stream(value)
    return or_body or not pasted


def _is_error(document: object) -> bool:
    """Return whether a document is the body of a refusal and nothing more."""
    first = document[0] if isinstance(document, list) and document else document
    if not isinstance(first, dict) or is_bare(first):
        return False
    recorded = any(re.search("(?i)request(?!_?id)|^re[qs]p?$|response|span", key) for key in first)
    says_why = first.get("error") or is_flat_error(first) or shapes.at(first, "detail.0.loc")
    return bool(says_why) and not recorded
