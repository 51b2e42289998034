"""Langfuse's observations: from a trace's download, its public API, and batch and blob exports.

The lists are those of Langfuse's server (`buildTraceExport.ts`, `observation-stream.ts`) and of its
field reference. What an observation holds was seen in runs of its Python SDK, version 5:

- OpenInference logs both bodies whole. Only such a trace can pass.
- The OpenAI wrapper and LiteLLM log the messages and some parameters. The wrapper leaves the
  reasoning out of an answer, and `previous_response_id` out of a request.
- LangChain and OTel GenAI log messages in forms of their own, which are not what was sent.
"""

import json
import re
from contextlib import suppress
from dataclasses import replace

from replay.config.contracts import shipped
from replay.contracts.wordings import recognise
from replay.dialects import (
    DEFAULT_DIALECT,
    DIALECTS,
    dialect_at,
    dialect_of_request,
    is_response,
    read_request,
    reply_around,
)
from replay.model import JSON, Exchange, Where
from replay.model.recording import Logged
from replay.readers.bodies import as_text, mapping
from replay.readers.interactions import REQUEST
from replay.readers.logged_calls import address, other_traffic, place, read_failure, unread
from replay.readers.records import Record
from replay.readers.spans import INSTEAD, traced_call
from replay.wire import shapes

MARKS = {"observations", "trace", "data", "startTime", "start_time", "traceId", "bookmarked"}
SIGN = re.compile(r'"type": ?"GENERATION"')
"""Finds an observation in a text."""
_NO_CALLS = (
    *("SPAN", "EVENT", "AGENT", "TOOL", "CHAIN", "RETRIEVER", "EVALUATOR", "EMBEDDING"),
    "GUARDRAIL",
)
_BODIES = ("input", "output")
_NO_BODIES = (
    "this Langfuse generation's input or output is left out, cut short or in a framework's own "
    f"form, so it can't show a loss. {INSTEAD}"
)
_ONLY_IDS = "this Langfuse trace has only the ids of its observations. Export the observations"


def read(record: Record) -> list[Exchange] | None:
    """Return the calls to a model in an observation, a trace or a page of either, or else None."""
    rows = shapes.objects(record.data.get("data")) or [record.data]
    found = [_calls(record, each) for each in rows]
    known = [calls for calls in found if calls is not None]
    return [call for calls in known for call in calls] if known else None


def _calls(record: Record, row: dict[str, JSON]) -> list[Exchange] | None:
    if _is_observation(row):
        return [] if row.get("type") in _NO_CALLS else [_generation(record, row)]
    trace = mapping(row.get("trace")) | row
    listed = shapes.objects(trace.get("observations"))
    if any(map(_is_observation, listed)):
        outer = without_inner_calls([record._replace(data=each) for each in listed])
        return [_generation(record, e.data) for e in outer if e.data.get("type") not in _NO_CALLS]
    if trace.keys().isdisjoint(("htmlPath", "bookmarked")) or "timestamp" not in trace:
        return None
    where = place(record, trace["timestamp"], trace.get("id"))
    # A trace's own input and output are the app's.
    return [unread(where, _ONLY_IDS) if trace.get("observations") else other_traffic(where)]


def without_inner_calls(records: list[Record]) -> list[Record]:
    """Leave out each generation that has no bodies and is inside another, as the same call.

    Anthropic's SDK adds one inside that of any instrumentation.
    """
    rows = [each.data if isinstance(each.data, dict) else {} for each in records]
    generations = {str(row.get("id")) for row in rows if row.get("type") == "GENERATION"}
    if not generations:
        return records

    def is_inner(row: dict[str, JSON]) -> bool:
        parent = _field(row, "parentObservationId")
        return bool(parent) and str(parent) in generations and not any(map(row.get, _BODIES))

    return [each for each, row in zip(records, rows, strict=True) if not is_inner(row)]


def _is_observation(row: dict[str, JSON]) -> bool:
    """An app's own log may have the same ids and types, around a request."""
    if not row.keys().isdisjoint(REQUEST):
        return False
    kind, placed = row.get("type"), _field(row, "traceId") and _field(row, "startTime")
    return kind == "GENERATION" or bool(placed and (kind in _NO_CALLS or "input" in row))


def _field(row: dict[str, JSON], name: str) -> JSON:
    """Blob exports, and the Python SDK's objects, spell the names in snake case."""
    return row.get(name) or row.get(re.sub("(?=[A-Z])", "_", name).lower())


def _generation(record: Record, row: dict[str, JSON]) -> Exchange:
    where = place(record, _field(row, "startTime"), row.get("id"))
    given, answer = _value(row.get("input")), mapping(_value(row.get("output")))
    sent = {"messages": given} if isinstance(given, list) else mapping(given)
    parameters = mapping(_field(row, "modelParameters"))
    body = {"model": row.get("model") or _field(row, "providedModelName")}
    body |= {key: _value(each) for key, each in parameters.items()} | sent
    error = as_text(_field(row, "statusMessage")) if row.get("level") == "ERROR" else None
    through_litellm = "litellm" in as_text([row.get("name"), row.get("metadata")])
    is_whole = "model" in sent and not through_litellm
    if is_whole and (error is not None or is_response(answer)):
        return traced_call(body, answer, error, where) or unread(where, _NO_BODIES)
    if error is not None:
        return _error_alone(error, where)
    call = traced_call(body, reply_around(answer), None, where) if "messages" in sent else None
    if call and _is_in_its_dialect(call):
        return replace(call, logged=Logged("messages"))
    return unread(where, _NO_BODIES)


def _value(field: JSON) -> JSON:
    """An export may put quotes around what was stored as JSON text."""
    with suppress(ValueError):
        if isinstance(field, str) and field.startswith('"'):
            field = json.loads(field)
    return shapes.unpacked(field)


def _is_in_its_dialect(call: Exchange) -> bool:
    """Return whether the history is written as the answer's API takes it. LangChain's is not."""
    request = read_request(call)
    turns = [each for each in request.messages if each.role == "assistant"] if request else []
    for turn in turns:
        if "additional_kwargs" in turn.raw or not all(each.name for each in turn.calls):
            return False
    return not turns or dialect_of_request(mapping(call.request)) is dialect_at(call.url)


def _error_alone(error: str, where: Where) -> Exchange:
    """The words of a refusal are the endpoint's, in whatever form the request was logged."""
    status, response = read_failure(error)
    if not status:
        return unread(where, _NO_BODIES)
    known = recognise(shipped(), error)
    url = address("", DIALECTS[known.contract.dialect if known else DEFAULT_DIALECT], "")
    return Exchange(url, "", status, response, method="", where=where)
