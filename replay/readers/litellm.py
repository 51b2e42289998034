"""LiteLLM's standard logging payload, and the lines that our callback adds the wire to.

`messages` and `response` are what the app gave and got, whichever API LiteLLM called with them.
"""

import re
from contextlib import suppress
from dataclasses import replace

from replay.dialects import (
    DEFAULT_DIALECT,
    DIALECTS,
    MALFORMED,
    Dialect,
    dialect_at,
    dialect_of_reply,
    dialect_of_request,
    read_request,
)
from replay.model import JSON, Exchange, Where
from replay.model.recording import Logged
from replay.readers.bodies import as_text, mapping
from replay.readers.logged_calls import address, other_traffic, place, read_failure, unread
from replay.readers.records import Record
from replay.wire import shapes
from replay.wire.urls import is_local

APP_HOP = "app"
MARKS = {"standard_logging_object", "call_type"}
_APIS = {call: each for each in DIALECTS.values() for call in each.layout.litellm_calls}
"""The dialect that the app spoke, by `call_type`. The name of an async call has an `a` in front."""
_PASSED_THROUGH = re.compile(r"pass_?through|^$")
_NO_CONVERSATION = re.compile(
    r"embed|image|video|speech|transcription|moderation|rerank|search|ocr|batch|file|fine_tuning"
    r"|vector_store|container|sandbox|mcp|text_completion|^a?(get|list|retrieve|cancel|delete)_"
)
_UNKNOWN_CALL = (
    "this `call_type` of LiteLLM can't be read. Capture the call with `hopreplay record`"
)
_NO_ANSWER = (
    "LiteLLM does not give a callback this endpoint's own answer, so a loss inside LiteLLM would "
    "not show. Put `hopreplay record` between LiteLLM and the endpoint"
)
_WITHHELD = re.compile(r"redacted-by-litellm|litellm_truncated|truncated by litellm")
_UNREAD = (
    "LiteLLM logged this call's messages redacted, truncated or not at all. Log them whole "
    "(see turn_off_message_logging), or add the callback replay.litellm_callback.logger"
)
_TRANSLATED = re.compile(r"anthropic|gemini|vertex|bedrock|ollama|cohere")
_NOT_SENT = ("extra_body", "extra_headers", "max_retries", "stream", "stream_options")


def read(record: Record) -> list[Exchange] | None:
    """Return the payload's call, or None if the record is no such payload."""
    data = mapping(record.data.get("standard_logging_object")) or record.data
    if not ("call_type" in data and "messages" in data):
        return None
    call_id = data.get("litellm_call_id") or data.get("request_id") or data.get("id")
    where, kind = place(record, data.get("startTime"), call_id), as_text(data["call_type"])
    api = _APIS.get(kind) or _APIS.get(kind.removeprefix("a"))
    if not (api or _PASSED_THROUGH.search(kind)):
        is_other_task = _NO_CONVERSATION.search(kind)
        return [other_traffic(where) if is_other_task else unread(where, _UNKNOWN_CALL)]
    app = _apps_side(data, api, where)
    if app is None or _WITHHELD.search(app.request) or _WITHHELD.search(app.response):
        return [unread(where, _UNREAD)]
    outbound = mapping(data.get("outbound"))
    if not outbound.get("request"):
        return [replace(app, logged=Logged("app"))]
    if wire := _wire(outbound, app):
        return [wire]
    return [replace(app, logged=Logged("merged")), unread(where, _NO_ANSWER)]


def _apps_side(data: dict[str, JSON], dialect: Dialect | None, where: Where) -> Exchange | None:
    history, answer = shapes.unpacked(data["messages"]), mapping(data.get("response"))
    parameters = mapping(data.get("model_parameters"))
    body = {key: each for key, each in parameters.items() if key not in _NOT_SENT}
    body |= mapping(parameters.get("extra_body"))
    model, provider = as_text(data.get("model")), as_text(data.get("custom_llm_provider"))
    body["model"] = model.removeprefix(f"{provider}/")
    if not history and (sent := mapping(data.get("proxy_server_request"))):  # a row of spend logs
        body, dialect = sent, dialect or dialect_of_request(sent)
    elif isinstance(history, list) or (history and dialect and dialect.history == "input"):
        dialect = dialect or DIALECTS[DEFAULT_DIALECT]
        body[dialect.history] = history
    if dialect is None or not body.get(dialect.history):
        return None
    if failure := _failure(data):
        status, response = failure
    elif answer and dialect_of_reply(answer) in (dialect, None):
        status, response = 200, as_text(answer)
    else:  # an answer that was logged in another dialect than the app's is not what the app got
        return None
    url = address(_own_host(data, dialect), dialect, body.get("model"))
    exchange = Exchange(url, as_text(body), status, response, where=where)
    return exchange if read_request(exchange) else None


def _own_host(data: dict[str, JSON], dialect: Dialect) -> str:
    """Return `api_base` if the app's dialect was spoken there. Else the model decides."""
    base, provider = as_text(data.get("api_base")), as_text(data.get("custom_llm_provider"))
    spoken = _dialect_at(base)
    translated = spoken is not dialect if spoken else _TRANSLATED.search(provider)
    return "" if translated or is_local(base) else base


def _dialect_at(url: str) -> Dialect | None:
    try:
        return dialect_at(url)
    except ValueError:
        return None


def _failure(data: dict[str, JSON]) -> tuple[int, str] | None:
    details = mapping(data.get("error_information"))
    details = details or mapping(mapping(data.get("metadata")).get("error_information"))
    words = as_text(details.get("error_message") or data.get("error_str"))
    if not words and data.get("status") != "failure":
        return None
    return read_failure(words, details.get("error_code"))


def _wire(outbound: dict[str, JSON], app: Exchange) -> Exchange | None:
    """Return the exchange between LiteLLM and the endpoint, if the callback could log it."""
    url, request = as_text(outbound.get("url")), mapping(outbound.get("request"))
    dialect = _dialect_at(url)
    if dialect is None:  # under the OpenAI SDK, LiteLLM tells the base URL only
        dialect = DIALECTS[DEFAULT_DIALECT]
        if dialect_of_request(request) is not dialect:
            return None
        url = address(url, dialect, "")
    if is_local(url):
        url = address("", dialect, shapes.at(app.request, "model"))
    response = as_text(outbound.get("response")) if app.ok else app.response
    logged = Logged("wire" if response else "merged", inbound=replace(app, hop=APP_HOP))
    if not response:
        same = dialect is dialect_at(app.url)
        response = app.response if same else as_text(_as_issued(mapping(app.response), dialect))
    wire = replace(app, url=url, request=as_text(request), response=response, logged=logged)
    return wire if response and read_request(wire) else None


def _as_issued(answer: dict[str, JSON], dialect: Dialect) -> JSON:
    """Return a streamed answer in the endpoint's dialect, if its merged Chat form tells that."""
    with suppress(*MALFORMED):
        if dialect.from_chat and (turn := DIALECTS[DEFAULT_DIALECT].read_reply(answer).message):
            return dialect.from_chat(answer.get("model"), turn)
    return None
