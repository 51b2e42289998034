"""Amazon Bedrock's model invocation logs, as S3 holds them and as CloudWatch exports them.

The form is that of real logs which their owners have published. InvokeModelWithResponseStream logs
a list of chunks, and ConverseStream the whole answer. Of an error, only its name is logged.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from replay.dialects import BedrockRoute, bedrock_status, bedrock_url, dialect_of
from replay.model import JSON, Exchange
from replay.readers.bodies import as_text, mapping
from replay.readers.logged_calls import other_traffic, place, unread
from replay.readers.records import Record
from replay.wire.shapes import objects

_EVENT_LISTS = ("events", "logEvents")
MARKS = {"schemaType", "input", "ingestionTime", "@message", *_EVENT_LISTS}
SIGN = re.compile(r'"(ModelInvocationLog|(in|out)putBody(Json|S3Path))\\?"')
"""Finds an invocation in a text."""
_STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d[^\s{]{0,40}\s(?:[^\s{]{1,200} (?=\{|Perm))?")
"""A time stamp, after which `aws logs tail` prints the name of the stream."""
_FIRST_EVENT = "Permissions are correctly set for Amazon Bedrock logs."
_OTHER_TASKS = re.compile(r"(?<![a-z])(embed|rerank|image|canvas|reel|stability)")
_UNREAD = (
    "this invocation's {} is not in the log. Bedrock moves a large body to a file in S3, and logs "
    "none if text delivery is off. Capture the bodies with `hopreplay record`"
)


def read(record: Record) -> list[Exchange] | None:
    """Return the calls in an invocation or in CloudWatch's events, or None if it has none."""
    events = [each for key in _EVENT_LISTS for each in objects(record.data.get(key))]
    calls = [call for each in events or [record.data] for call in _calls(record, each)]
    return calls or None


def is_stamped(text: str) -> bool:
    """Return whether a text is a log with a time stamp before each invocation."""
    return bool(_STAMP.match(text.lstrip()) and SIGN.search(text))


def without_stamp(line: str) -> str:
    """Return a line's JSON, or nothing if it is the note with which Bedrock opens a log."""
    stamp = _STAMP.match(line := line.strip("\ufeff \t\r"))
    return line[stamp.end() if stamp else 0 :].removeprefix(_FIRST_EVENT)


def _calls(record: Record, event: dict[str, JSON]) -> Iterator[Exchange]:
    message = event.get("message") or event.get("@message")
    logged = mapping(message) or event
    has_body = any(key.startswith("inputBody") for key in map(str, mapping(logged.get("input"))))
    if has_body or logged.get("schemaType") == "ModelInvocationLog":
        yield from _invocation(record, logged)
    elif isinstance(message, str) and SIGN.search(message):
        yield unread(place(record, event.get("timestamp")), "this CloudWatch event is cut short")


def _invocation(record: Record, logged: dict[str, JSON]) -> Iterator[Exchange]:
    where = place(record, logged.get("timestamp"), logged.get("requestId"))
    region, model, operation, error = (
        as_text(logged.get(key)) for key in ("region", "modelId", "operation", "errorCode")
    )
    request, response = (
        as_text(mapping(logged.get(side)).get(f"{side}BodyJson")) for side in ("input", "output")
    )
    route = BedrockRoute(
        model, invokes="Converse" not in operation, stream=response.startswith("[")
    )
    url, status = bedrock_url(region, route), bedrock_status(error) if error else 200
    exchange = Exchange(url, request, status, response, where=where)
    is_other_task = _OTHER_TASKS.search(model) and not dialect_of(exchange)
    if is_other_task or (not request and status in (403, 404, 429)):
        yield other_traffic(where)
    elif not request:
        yield unread(where, _UNREAD.format("request"))
    elif error:
        yield replace(exchange, response=response or as_text({"message": error}))
    else:
        if not response and dialect_of(exchange):
            yield unread(where, _UNREAD.format("answer"))
        yield exchange
