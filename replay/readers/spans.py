"""Traces: OTLP JSON, and the flat exports of OpenTelemetry's console exporter and of Phoenix.

OpenInference keeps a call's bodies in `input.value` and `output.value`, and only those are judged.
The messages that traces flatten into attributes leave state out, so they can't show a loss.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from replay.dialects import dialect_of_reply, dialect_of_request, read_request, with_pieces_joined
from replay.model import JSON, Exchange, Where
from replay.model.recording import Logged
from replay.readers.bodies import as_text, mapping
from replay.readers.logged_calls import address, place, read_failure, unread
from replay.readers.records import Record
from replay.wire import shapes
from replay.wire.urls import is_local

INSTEAD = "Capture the bodies with `hopreplay record`, or with OpenInference's SDK instrumentation"
_NO_STATE = (
    "this form of trace (OTel GenAI, OpenLLMetry) lacks the reasoning or the signatures even when "
    f"they were sent, so it can't show a loss. {INSTEAD}"
)
_NO_BODIES = (
    "this span's input.value or output.value is hidden, cut short or no body of a model's API, and "
    f"its flattened messages lack the state. {INSTEAD}"
)
_GEN_AI = re.compile(r"gen_ai\.(request\.model|prompt|completion|input\.messages|system$)")
_CALLS = ("chat", "text_completion", "generate_content", "completion")
_SPAN_IDS = ("spanId", "span_id", "context.span_id")
MARKS = {"resourceSpans", "resource_spans", "batches", "data", "context", *_SPAN_IDS}
_DEEPEST = 6


def read(record: Record) -> list[Exchange] | None:
    """Return the calls to a model among a record's spans. Return None if it holds no span."""
    spans = list(_spans(record.data))
    return [call for span in spans for call in _calls(record, span)] if spans else None


def _spans(data: dict[str, JSON]) -> Iterator[dict[str, JSON]]:
    for resource in shapes.objects(_first(data, "resourceSpans", "resource_spans", "batches")):
        scopes = _first(resource, "scopeSpans", "scope_spans", "instrumentationLibrarySpans")
        for scope in shapes.objects(scopes):
            made_by = {"attributes.otel.scope.name": mapping(scope.get("scope")).get("name")}
            yield from (span | made_by for span in shapes.objects(scope.get("spans")))
    for span in (data, *shapes.objects(data.get("data"))):
        described = any(str(key).startswith("attributes") for key in span)
        if described and _span_id(span):
            yield span


def _calls(record: Record, span: dict[str, JSON]) -> Iterator[Exchange]:
    facts = _attributes(span)
    started = _first(span, "startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime")
    where = place(record, started, _span_id(span))
    operation = _first(facts, "gen_ai.operation.name", "llm.request.type") or "chat"
    if kind := facts.get("openinference.span.kind") or span.get("span_kind"):
        if kind == "LLM":
            yield _exchange(facts, _error(span), where)
    elif operation in _CALLS and any(map(_GEN_AI.match, facts)):
        yield unread(where, _NO_STATE)


def _exchange(facts: dict[str, JSON], error: str | None, where: Where) -> Exchange:
    body = mapping(facts.get("llm.invocation_parameters")) | mapping(facts.get("input.value"))
    base, model = f"https://{as_text(facts.get('server.address'))}", facts.get("llm.model_name")
    call = traced_call(body, mapping(facts.get("output.value")), error, where, base, model)
    if call is None:
        return unread(where, _NO_BODIES)
    through_litellm = "litellm" in as_text(facts.get("otel.scope.name"))
    return replace(call, logged=Logged("app")) if through_litellm else call


def traced_call(
    given: dict[str, JSON],
    returned: dict[str, JSON],
    error: str | None,
    where: Where,
    base: str = "",
    model: JSON = None,
) -> Exchange | None:
    """Return the exchange for what an SDK was given and returned, or None if they are no bodies."""
    body, answer = dict(given), with_pieces_joined(returned)
    body |= mapping(body.pop("extra_body", None))  # the SDKs merge it into the body
    answered = dialect_of_reply(answer)
    dialect = answered or dialect_of_request(body)
    if not (dialect and body.get(dialect.history) and (answered or error is not None)):
        return None
    url = address("" if is_local(base) else base, dialect, body.get("model") or model)
    status, response = (200, as_text(answer)) if error is None else read_failure(error)
    body.pop("stream", None)  # a span holds the answer as the SDK joined it
    exchange = Exchange(url, as_text(body), status, response, where=where)
    return exchange if read_request(exchange) else None


def _error(span: dict[str, JSON]) -> str | None:
    """Return the text of the span's error, and None if it ended well."""
    status = mapping(span.get("status")) | span
    code = str(_first(status, "code", "status_code")).removeprefix("STATUS_CODE_")
    if code not in ("2", "ERROR"):
        return None
    events = (_attributes(each) for each in shapes.objects(shapes.unpacked(span.get("events"))))
    raised = [
        f"{each.get('exception.type', '')}: {each['exception.message']}"
        for each in events
        if each.get("exception.message")
    ]
    said = as_text(_first(status, "message", "description", "status_message"))
    return raised[-1] if raised else said


def _attributes(span: dict[str, JSON]) -> dict[str, JSON]:
    """Return the attributes by their dotted names, from pairs, nested objects or columns."""
    given = shapes.unpacked(span.get("attributes"))
    pairs = {as_text(each.get("key")): _scalar(each.get("value")) for each in shapes.objects(given)}
    columns = {
        str(key).removeprefix("attributes."): value
        for key, value in span.items()
        if str(key).startswith("attributes.")
    }
    return pairs | dict(_flat(mapping(given) | columns))


def _flat(nested: dict[str, JSON], prefix: str = "") -> Iterator[tuple[str, JSON]]:
    for key, value in nested.items():
        name = f"{prefix}{key}"
        if value is not None:
            yield name, value
        if isinstance(value, dict) and not name.endswith(".value") and name.count(".") < _DEEPEST:
            yield from _flat(value, f"{name}.")


def _scalar(value: JSON) -> JSON:
    """Return a value without the object that OTLP wraps it in, whose one key is its type."""
    return next(iter(value.values()), None) if isinstance(value, dict) else value


def _span_id(span: dict[str, JSON]) -> JSON:
    return _first(span, *_SPAN_IDS) or mapping(span.get("context")).get("span_id")


def _first(holder: dict[str, JSON], *keys: str) -> JSON:
    return next((holder[key] for key in keys if holder.get(key)), None)
