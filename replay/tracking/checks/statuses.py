"""Answers other than the expected one, when nothing in the request explains them."""

import re
from collections.abc import Iterator

from replay.contracts.case import MEANINGS
from replay.contracts.wordings import recognise
from replay.model import Finding, Fix, HopObservation, Message, Request
from replay.tracking.chain import Chain, layer_of
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.refusals import is_about_access
from replay.wire import shapes

_UNKNOWN = (
    "The error is about a returned turn, but it matches no refusal that hopreplay knows.",
    "To see what was sent, run `hopreplay record --to BASE_URL -o session.yaml -- YOUR_COMMAND`.",
)


def lone_error(path: RequestPath) -> Finding:
    """Return the finding that names the rule, its possible causes and the command to run next."""
    known = recognise([path.contract], path.last.reply.error or "")
    if known is None:
        return Finding("status", "error", "unknown", _UNKNOWN[0], remedy=_UNKNOWN[1])
    detail = f"The request broke a rule of contract {known.contract.name}: {known.meaning}."
    causes = "; ".join(f"({at}) {each}" for at, each in enumerate(known.causes, 1))
    remedy = (
        f"The error alone does not show why. Possible causes, the likeliest first: {causes}. "
        f"To tell them apart, run `{known.command}`."
    )
    return Finding(known.kind, "error", "unknown", detail, known.field, remedy=remedy)


_HINTS: tuple[tuple[str, Fix, str], ...] = (
    (r"signature|encrypted|reasoning_content", "unknown", "state issued outside this recording"),
    (r"template", "endpoint", "the chat template"),
    (r"--tool-call-parser|--enable-auto-tool-choice", "endpoint", "a missing tool parser"),
    (r"tool.choice", "parameters", "the tool choice"),
    (r"tool_call_id|tool_use_id|call_id|preceding|alternate", "messages", "order or ids"),
    (r"content.{0,200}null|null.{0,200}content", "messages", "null content"),
    (r"param|temperature|max_tokens|effort|schema|context length", "parameters", "a parameter"),
)
WANTS_STATE = re.compile(
    r"must be passed back|missing (a )?.?(reasoning_content|thought_signature)"
    r"|reasoning_content.? is missing|expected .?thinking|without its required .reasoning",
    re.IGNORECASE,
)


def unreachable(tap: HopExchange) -> bool:
    """Whether the failure is one of access or transport, which says nothing about the request."""
    return is_about_access(tap.exchange, tap.reply)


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
    detail += " The endpoint behaved differently, and no hop is at fault."
    yield Finding("status", "error", "endpoint", detail, direction="response")


def unexplained_refusal(chain: Chain, path: RequestPath) -> Iterator[Finding]:
    tap = path.failed
    if tap is None or unreachable(tap):
        return
    if not tap.exchange.has_request:
        yield lone_error(path)
        return
    if not (path.arrived and tap is path.last):
        hop = tap.exchange.hop
        detail = f"The refusal came from the gateway behind {hop}, not from the endpoint."
        yield Finding("status", "error", "gateway", detail, hop=hop, direction="response")
        return
    bare = _without_state(path.taps[0].request)
    if bare and not chain.scenario and WANTS_STATE.search(tap.reply.error or ""):
        hop = path.taps[0].exchange.hop
        detail = "The endpoint asks for reasoning, and an assistant message has none."
        seen = HopObservation(hop, bare.index, bare.fields, "dropped", note="no reasoning")
        layer = layer_of(hop, chain.hops)
        yield Finding("dropped", "error", layer, detail, message=bare.index, hop=hop, trip=(seen,))
        return
    if named := tap.reply.parameter:
        detail = "No issued value was lost. The endpoint refuses this parameter, or its value."
        yield Finding("parameter", "error", "parameters", detail, named, hop=tap.exchange.hop)
        return
    fix, cause = _likely_cause(path, tap.reply.error or "")
    detail = f"No issued value was lost. The error text points to {cause}."
    yield Finding("status", "error", fix, detail, direction="response")


def _without_state(request: Request) -> Message | None:
    """The current turn is the likeliest to be meant."""
    start, messages = request.turn_start, request.messages
    turns = (each for each in (*messages[start:], *messages[:start]) if each.role == "assistant")
    return next((each for each in turns if not any(value.text for value in each.state)), None)


def _likely_cause(path: RequestPath, error: str) -> tuple[Fix, str]:
    if path.last.request.on_server and re.search(
        r"with id .{1,200} not found|No tool .{1,200} found", error
    ):
        return "messages", "an id that is not of this conversation, or was never stored"
    for rule in path.contract.rules:
        if rule.explains(error):
            note = MEANINGS[rule.check][1].format(field=rule.field or "reasoning")
            return "endpoint", f"a rule that this request does not seem to break ({note})"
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
