"""Faults in what the endpoint answered: its parsers, its template, its defaults."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.dialects import ALL_KEYS, offered_tool_names, without_tags
from replay.model import Finding, HopObservation, Kind, Message, Reply, Request, Scenario
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.required_values import required_values
from replay.tracking.trips import ENDPOINT, ISSUED
from replay.wire import json_lines, shapes

_THINK = r"</?think>|\[/?THINK\]|<\|channel\|>"
_CALL = r"</?tool_call>|<function=|\[TOOL_CALLS\]|</?｜DSML｜|<｜tool▁call|<\|tool_call"
_TURN = r"<\|im_(?:start|end)\|>|<｜end▁of▁sentence｜>|<\|eot_id\|>"
MARKERS = f"{_THINK}|{_CALL}|{_TURN}"
CUT_OFF = (
    *ALL_KEYS.at_token_limit,
    *("content_filter", "repetition", "model_context_window_exceeded"),
)


class _Fault(NamedTuple):
    kind: Kind
    field: str
    note: str
    detail: str


def misparsed(path: RequestPath, *, in_scenario: bool) -> Finding | None:
    """Return a parser's fault. In a recording it only warns: the user may have asked for this."""
    if not (path.issued and (fault := _misparsed(path))):
        return None
    return replace(_finding(path, fault), severity="error" if in_scenario else "warning")


def is_beyond_doubt(request: Request, reply: Reply) -> bool:
    """Return whether an answer passes every check here, whatever the history and the contract."""
    message = reply.message
    if message is None or has_markers(reply):
        return False
    bare_call = (message.text or "").lstrip().startswith("{")
    return bool(message.calls) or not (reply.finish == "tool_calls" or bare_call)


def has_markers(reply: Reply) -> bool:
    """Return whether an answer holds a chat template's marker, which the request may explain."""
    message = reply.message
    texts = (message.text, *(v.text for v in message.state if not v.opaque)) if message else ()
    return any(text and ("<" in text or "[" in text) and re.search(MARKERS, text) for text in texts)


def faulty_answers(
    scenario: Scenario, paths: Sequence[RequestPath], plain: Sequence[RequestPath]
) -> list[Finding]:
    """Return the faults that only a whole scenario shows. `plain` is its unstreamed twin's play."""
    answered = [path for path in paths if path.issued and not path.last.request.compacts]
    twins = {
        each.place: each.last.reply
        for each in plain
        if each.issued and not each.last.request.compacts
    }
    for each in answered:
        if fault := _reshaped(each.last.reply, twins.get(each.place)):
            return [_finding(each, fault)]
    return list(_no_reasoning(scenario, answered))


def unstreamed(paths: Sequence[RequestPath]) -> Iterator[Finding]:
    """Yield one finding if a stream was asked for and plain JSON came, at whoever sent it first."""
    for path in paths:
        plain = [tap for tap in path.taps if _is_plain(tap)]
        if not (plain and path.issued):
            continue
        detail = "A stream was asked for, and the {} answered with plain JSON."
        fault = _Fault("malformed", "stream", "plain JSON, not a stream", detail.format("endpoint"))
        found = _finding(path, fault)
        if plain[-1] is not path.last:
            hop = plain[-1].exchange.hop
            trip = (replace(found.trip[0], hop=hop, response=True),)
            found = replace(
                found, fix="gateway", detail=detail.format("gateway"), hop=hop, trip=trip
            )
        yield found
        return


def _is_plain(tap: HopExchange) -> bool:
    """A stream of JSON lines may have just one, and then only its content type tells."""
    lines = json_lines.CONTENT_TYPE in tap.exchange.response_headers.get("content-type", "")
    return bool(tap.request.stream and tap.reply.message and not (tap.reply.streamed or lines))


def _misparsed(path: RequestPath) -> _Fault | None:
    request, reply = path.last.request, path.last.reply
    message, emits = reply.message, path.contract.emits
    if message is None or not emits or reply.finish in CUT_OFF:
        return None
    content = message.text or ""
    may_hide_call = not message.calls and (reply.finish == "tool_calls" or "{" in content)
    if not (may_hide_call or has_markers(reply)):
        return None

    def leaks(pattern: str, text: str) -> bool:
        """A conversation may be about the markers themselves."""
        asked = (each.text or "" for each in request.messages if each.role != "assistant")
        return bool(
            (found := _markers(pattern, text)) and found - _markers(MARKERS, " ".join(asked))
        )

    if "content" in emits:
        content = without_tags(content)
    if leaks(_THINK, content) and not _reasons(message):
        detail = "The endpoint's reasoning parser left the reasoning in content."
        return _Fault("moved", emits[0], "reasoning left in content", detail)
    if request.offers_tools and not message.calls:
        if leaks(_CALL, content) or _is_bare_call(content, request):
            detail = "The endpoint's tool parser left a call in content, as text."
            return _Fault("moved", "tool_calls", "a tool call left as text", detail)
        if reply.finish == "tool_calls":
            detail = "The endpoint finished with `tool_calls`, and sent none."
            return _Fault("dropped", "tool_calls", "the calls are missing", detail)
    # Models do mention markers while they think, so there only the two ends count.
    edges = rf"\A\s*(?:{_THINK})|(?:{_THINK}|{_TURN})\s*\Z"
    leaky = [v.field for v in message.state if not v.opaque and leaks(edges, v.text or "")]
    if field := "content" if leaks(MARKERS, content) else next(iter(leaky), None):
        detail = f"The endpoint's parsers let a marker of the chat template into {field}."
        return _Fault("altered", field, f"a marker leaked into {field}", detail)
    return None


def _markers(pattern: str, text: str) -> set[str]:
    """An opening marker and its closing one count as the same."""
    return {found.strip().replace("/", "") for found in re.findall(pattern, text)}


def _is_bare_call(content: str, request: Request) -> bool:
    said = shapes.unpacked(content)
    has_arguments = isinstance(said, dict) and ("arguments" in said or "parameters" in said)
    return has_arguments and str(said.get("name")) in offered_tool_names(request)


def _reshaped(streamed: Reply, plain: Reply | None) -> _Fault | None:
    """Compares only what does not depend on a live model's wording or choices."""
    ours, theirs = streamed.message, plain.message if plain else None
    if not (plain and ours and theirs) or bool(ours.calls) != bool(theirs.calls):
        return None
    if streamed.finish in CUT_OFF or plain.finish in CUT_OFF:
        return None
    held = {value.field for value in ours.state if value.text is not None}
    differences: list[tuple[bool, Kind, str, str]] = [
        *(
            (value.field not in held, "dropped", value.field, f"has no {value.field}")
            for value in theirs.state
            if (value.text or "").strip()
        ),
        (_whole(theirs) and not _whole(ours), "altered", "tool_calls", "has broken calls"),
        (streamed.finish != plain.finish, "altered", "finish_reason", "has another finish_reason"),
    ]
    for differs, kind, field, what in differences:
        if differs:
            detail = f"Unlike the plain answer to the same step, the streamed one {what}."
            return _Fault(kind, field, f"the stream {what}", detail)
    return None


def _whole(message: Message) -> bool:
    try:
        return all(
            call.id and call.name and json.loads(call.arguments or "{}") is not None
            for call in message.calls
        )
    except ValueError:
        return False


def _reasons(message: Message) -> bool:
    return any((value.text or "").strip() for value in message.state)


def _no_reasoning(scenario: Scenario, answered: list[RequestPath]) -> Iterator[Finding]:
    """With nothing issued nothing can be lost, and that must not look like a pass."""
    if not answered or not answered[0].contract.emits:
        return
    if any(each.last.reply.finish in ALL_KEYS.at_token_limit for each in answered):
        return
    written = (scenario.written(each.place) for each in answered if each.place)
    replies = [(each.last.reply.message, each) for each in answered if each.last.reply.message]
    if not any(answer and answer.reasoning for answer in written) or any(
        required_values(message, path.contract, stored=True)
        or any(value.text is not None for value in message.state)
        for message, path in replies
    ):
        return
    first = answered[0]
    asking = first.contract.params_for(first.last.request.model)
    meant = replace(first.last.request, parameters=asking | scenario.params)
    if first.contract.thinks(first.last.request):
        detail = (
            "Thinking is silently off: the request left it on, but the model issued no reasoning."
        )
        yield _finding(first, _Fault("dropped", first.contract.emits[0], "no reasoning", detail))
    elif first.contract.thinks(meant):
        tap = next(tap for tap in first.taps if not first.contract.thinks(tap.request))
        detail = "The request has thinking off, so the scenario's reasoning was never issued."
        yield Finding("parameter", "error", "parameters", detail, "thinking", hop=tap.exchange.hop)


def _finding(path: RequestPath, fault: _Fault) -> Finding:
    assert path.issued and path.last.reply.message
    index, fields = path.issued.index, path.last.reply.message.fields
    return Finding(
        fault.kind,
        "error",
        "endpoint",
        fault.detail,
        field=fault.field,
        message=index,
        hop=ENDPOINT,
        direction="response",
        trip=(HopObservation(ISSUED, index, fields, fault.kind, note=fault.note),),
        moments=(path.moment,),
        where=(path.last.exchange.where,),
    )
