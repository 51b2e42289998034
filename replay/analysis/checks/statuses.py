"""Answers other than the expected one, when nothing in the request explains them."""

import re
from collections.abc import Iterator
from itertools import takewhile

from replay.analysis.checks.layers import layer_of
from replay.analysis.session import HopExchange, RequestPath, Session
from replay.contracts.violation import MEANINGS
from replay.dialects import shapes
from replay.model import Finding, Fix, HopObservation, Message, Request

_HINTS: tuple[tuple[str, Fix, str], ...] = (
    (r"signature|encrypted|reasoning_content", "unknown", "state that was issued out of sight"),
    (r"template", "endpoint", "the chat template"),
    (r"--tool-call-parser|--enable-auto-tool-choice", "endpoint", "a missing tool parser"),
    (r"tool_choice|tool choice", "parameters", "tool_choice"),
    (r"tool_call_id|tool_use_id|call_id|preceding|alternate", "messages", "order or ids"),
    (r"content.{0,200}null|null.{0,200}content", "messages", "null content"),
    (r"param|temperature|max_tokens|effort|schema|context length", "parameters", "a parameter"),
)
_WANTS_STATE = re.compile(
    r"must be passed back|missing (a )?.?(reasoning_content|thought_signature)"
    r"|reasoning_content.? is missing|expected .?thinking|without its required .reasoning",
    re.IGNORECASE,
)


def unreachable(tap: HopExchange) -> bool:
    """Whether the failure is one of access or transport, which says nothing about the request."""
    exchange = tap.exchange
    error = (tap.reply.error or "").lower()
    # Gemini answers a wrong key with 400, and OpenAI an item that it does not have with 404.
    barred = exchange.status in (401, 402, 403, 407) or "api key not valid" in error
    lost = exchange.status == 404 and "item with id" not in error
    return exchange.status < 400 or exchange.transient or barred or lost


def unmet_expectation(path: RequestPath) -> Iterator[Finding]:
    """For a request that the scenario broke on purpose, or expects to be refused."""
    expect, tap = path.expect, path.failed or path.last
    status = tap.exchange.status
    if status != expect.status:
        if tap.reply.error and unreachable(tap):
            return
        detail = f"The scenario expects {expect.status}."
    elif expect.error and expect.error not in (tap.reply.error or ""):
        detail = f'The scenario expects the words "{expect.error}".'
    else:
        return
    detail += " That is the endpoint's doing, and no hop is at fault."
    yield Finding("status", "error", "endpoint", detail, direction="response")


def unexplained_refusal(session: Session, path: RequestPath) -> Iterator[Finding]:
    tap = path.failed
    if tap is None or unreachable(tap):
        return
    if not (path.arrived and tap is path.last):
        hop = tap.exchange.hop
        detail = f"The refusal came from the gateway behind {hop}, not from the endpoint."
        yield Finding("status", "error", "gateway", detail, hop=hop, direction="response")
        return
    bare = _without_state(path.taps[0].request)
    if bare and not session.scenario and _WANTS_STATE.search(tap.reply.error or ""):
        hop = path.taps[0].exchange.hop
        detail = "The endpoint asks for reasoning, and an assistant message has none."
        seen = HopObservation(hop, bare.index, bare.fields, "dropped", note="no reasoning")
        layer = layer_of(hop, session.hops)
        yield Finding("dropped", "error", layer, detail, message=bare.index, hop=hop, trip=(seen,))
        return
    named = shapes.at(tap.exchange.response, "error.param")
    if isinstance(named, str) and not re.match(r"input|messages|$", named):
        detail = "No issued value was lost. The endpoint refuses this parameter, or its value."
        yield Finding("parameter", "error", "parameters", detail, named[:80], hop=tap.exchange.hop)
        return
    fix, cause = _likely_cause(path, tap.reply.error or "")
    detail = f"No issued value was lost. The error text points to {cause}."
    yield Finding("status", "error", fix, detail, direction="response")


def _without_state(request: Request) -> Message | None:
    """The current turn is the likeliest to be meant."""
    start, messages = request.turn_start, request.messages
    turns = (each for each in (*messages[start:], *messages[:start]) if each.role == "assistant")
    return next((each for each in turns if not any(value.text for value in each.state)), None)


def recorded_outage(session: Session, path: RequestPath) -> Iterator[Finding]:
    """In a run this is an error of the run. In somebody's recording it is only a fact."""
    tap = path.failed
    if tap and tap.exchange.status and unreachable(tap) and not retried(session, path):
        exchange = tap.exchange
        cause = "the key or the address"
        if exchange.ok or exchange.transient:
            cause = "a rate or size limit" if exchange.status == 429 else "an answer that broke off"
        detail = f"The likely cause is {cause}, and no reasoning is involved."
        yield Finding("status", "warning", "endpoint", detail, direction="response")


def retried(session: Session, path: RequestPath) -> bool:
    """Whether the same request was answered afterwards. An earlier answer makes nothing good."""
    request = path.last.exchange.request
    later = takewhile(lambda each: each is not path, reversed(session.paths))
    return any(each.last.exchange.request == request and not each.failed for each in later)


def _likely_cause(path: RequestPath, error: str) -> tuple[Fix, str]:
    if path.last.request.on_server and re.search(
        r"with id .{1,200} not found|No tool .{1,200} found", error
    ):
        return "messages", "an id that is not of this conversation, or was never stored"
    for rule in path.contract.rules:
        if rule.explains(error):
            note = MEANINGS[rule.check][1].format(field=rule.field or "reasoning")
            return "endpoint", f"a rule that this request seems to keep ({note})"
    for pattern, fix, cause in _HINTS:
        if re.search(pattern, error, re.IGNORECASE):
            return fix, cause
    return "unknown", "no known cause"


def error_text(tap: HopExchange) -> str | None:
    """The endpoint's words, without the conversation it echoes or what differs between runs."""
    if tap.reply.error is None or not (tap.exchange.status or tap.exchange.response):
        return None
    error = tap.reply.error[:2000]
    echoes: dict[str, str] = {}
    for message in tap.request.messages:
        for path, text in shapes.leaves(message.raw):
            if text and len(text) > 3 and path[-1] not in ("role", "type", "name"):
                mask = "<id>" if path[-1].endswith("id") else "<text>"
                echoes |= dict.fromkeys((text, repr(text)[1:-1], ascii(text)[1:-1]), mask)
    for text in sorted(echoes, key=len, reverse=True):
        error = error.replace(text, echoes[text])
    error = re.sub(r"(?<![\w-])(?=[\w-]*\d)[\w-]{16,}", "<id>", error, flags=re.ASCII)
    error = re.sub(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*Z?", "<time>", error)
    return " ".join(re.sub(r"(127\.0\.0\.1|localhost):\d+", r"\1", error).split())[:400]
