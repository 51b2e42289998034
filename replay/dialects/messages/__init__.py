"""Anthropic's Messages."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from replay.dialects import bedrock, converse, parts, scripted, turns
from replay.dialects.dialect import (
    Block,
    Dialect,
    Harmless,
    Layout,
    Loss,
    ServerStore,
    Shortening,
)
from replay.dialects.messages.proof_requests import PROVING
from replay.model import JSON, Answer, Call, Exchange, Message, Reply, Request, Scenario, Usage
from replay.wire import json_text, shapes, sse, urls

NAME = "messages"
HISTORY = "messages"
FIELDS = ("thinking", "signature", "redacted_thinking", "compaction")
LAYOUT = Layout(
    settings=(
        *("temperature", "top_p", "top_k", "output_config.effort"),
        *(f"thinking.{key}" for key in ("type", "budget_tokens", "display")),
    ),
    token_limit=("max_tokens",),
    thinking_budget=("thinking.budget_tokens",),
    one_call=(("tool_choice.disable_parallel_tool_use", True),),
    tools=("tools",),
    schema=("input_schema",),
    how_to_answer=("stop_sequences|output_?[cC]onfig",),
    model_roles=("assistant",),
    said=("text",),
    holds_blocks=("content", "system", "tools"),
    call_ids=("tool_use_id",),
    inert_keys=("content data id is_error name role signature text thinking tool_use_id type",),
    turn=("content",),
    finished=("end_turn",),
    calling=("tool_use",),
    at_token_limit=("max_tokens",),
    end_marks=('"message_stop"',),
    thinking=("thinking",),
    system=("system",),
    signed=("system", "tools"),
    per_request=("metadata",),
    labels=("metadata",),
    tool_choice=("tool_choice.type",),
    forced_tool=("tool_choice.name",),
    answer_schema=("output_config.format.schema", "output_format.schema"),
    resent_objects=("tool_choice",),
    typed_tools=(
        ("bash", (("command", "pwd"),)),
        ("computer", (("action", "screenshot"),)),
        ("memory", (("command", "view"), ("path", "/memories"))),
        ("text_editor", (("command", "view"), ("path", "."))),
    ),
    cache_markers=("cache_control",),
    text_types=("text",),
    inert_types=("any auto none redacted_thinking text thinking tool tool_result tool_use",),
    call_data=("input",),
    cut_short=("model_context_window_exceeded",),
    withheld=("refusal", "schema_enforcement_failed"),
    other_finishes=("stop_sequence", "pause_turn", "compaction", "server_timeout"),
    body_marks=(HISTORY, "stop_reason"),
    reply_marks=("stop_reason", "usage", "model"),
    event_keys=("delta", "index"),
    api_names=("anthropic",),
    litellm_calls=("anthropic_messages",),
    event_name=("type",),
    answer=("role", "content"),
    words=("citations connector ephemeral fallback incomplete redacted transformations",),
    keywords=(r"path=messages\.\d{1,3}\.content\.\d\d?",),
    id_marks=(r"\A(?:toolu|msg)_",),
    events=(
        "(message|content_block)_(start|delta|stop)|vertex_event",
        "(text|thinking|signature|input_json|citations|compaction)_delta",
    ),
    deltas=("delta",),
    texts=("text", "thinking"),
    arguments=("partial_json",),
    signatures=("signature",),
    address=("index", "type"),
    last_event=('"message_stop"',),
)
_ON_VERTEX = re.compile(r"/anthropic/models/(?!count-tokens)([^/:]+):(?:streamR|r)awPredict$")
_EVENT = re.compile(r"(message|content_block)_(start|delta|stop)$")
_FRAGMENT = re.compile(
    r'"delta": ?\{"type": ?"(?:text|thinking|input_json)_delta", ?'
    rf'"(?:text|thinking|partial_json)": ?({sse.STRING})\}}'
)
_CUT = "cut_block"
"""Where a merged stream keeps its last block, if that was cut off."""
_INPUTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
_DECLINED = ("thinking", "redacted_thinking", "connector_text", "tool_use")
_APPENDED = {"text_delta": "text", "thinking_delta": "thinking", "input_json_delta": "partial_json"}


def recognises(body: JSON) -> bool:
    """A body that nothing tells from Chat Completions is left to that, and reads the same."""
    if not parts.any_has(body.get(HISTORY), "role") or converse.recognises(body):
        return False
    if "anthropic_version" in body:
        return True
    marks = {(path[-1], text) for path, text in shapes.leaves(body[HISTORY]) if path}
    if ("role", "tool") in marks or parts.any_has(body[HISTORY], "tool_calls"):
        return False
    opens_with_system = shapes.at(body, f"{HISTORY}.0.role") == "system"  # as Chat's prompts do
    asks_claude = "max_tokens" in body and str(body.get("model")).startswith("claude")
    return (
        any(("type", kind) in marks for kind in ("tool_use", "tool_result", "redacted_thinking"))
        or "system" in body
        or shapes.at(body, "tools.0.input_schema") is not None
        or (asks_claude and not opens_with_system)
    )


def serves(path: str) -> bool:
    if on_bedrock := bedrock.route_at(path):
        return on_bedrock.invokes and "anthropic.claude" in on_bedrock.model
    return (path.endswith("/messages") and "/threads/" not in path) or bool(_ON_VERTEX.search(path))


def read_request(path: str, body: JSON) -> Request:
    in_path = _ON_VERTEX.search(path)
    named = body | bedrock.settings_in(path)
    previous = parts.mapping(body.get("thread")).get("previous_message_id")
    grouped = parts.turns(body["messages"], lambda raw: str(raw.get("role")))
    return Request(
        NAME,
        model=str(named.get("model") or (in_path[1] if in_path else "")),
        stream=bool(named.get("stream")),
        messages=tuple(_read_message(*turn) for turn in grouped),
        offers_tools=bool(body.get("tools")),
        parameters=parts.without(body, HISTORY),
        on_server="history" if previous else None,
        system=parts.text_of(body.get("system")),
        continues=parts.ids(previous),
    )


def read_reply(body: JSON) -> Reply:
    if not isinstance(body["content"], list):
        raise TypeError("content")
    counts = parts.mapping(body.get("usage"))
    usage = Usage(
        parts.total(*[parts.count(counts, name) for name in _INPUTS]),
        parts.count(counts, "output_tokens"),
        parts.count(counts.get("output_tokens_details"), "thinking_tokens"),
    )
    discarded = tuple(
        int(index[0])
        for change in body.get("input_transformations") or ()
        if change.get("type") == "thinking_dropped"
        if (index := re.search(r"\d+", str(change.get("path"))))
    )
    message = _read_message(None, "assistant", [{"content": _to_return(body["content"])}])
    if cut := body.get(_CUT):
        message.raw[_CUT] = cut
    finish, ids = body.get("stop_reason"), parts.ids(body.get("id"))
    model, shared = body.get("model"), parts.SHARED_INDEX in body
    return Reply(message, None, finish, model, body, usage, discarded, ids=ids, shared_index=shared)


def resumed(paused: Message, answer: Message) -> Message:
    """Return an answer as Anthropic's SDK joins it to a `paused` stream whose last block was cut.

    The answer should open by repeating that block. If it does not, the SDK still takes its first
    block for the rest of the cut one, and the app is not to blame for the result.
    """
    cut, first = shapes.at(paused.raw, _CUT), shapes.at(answer.raw, "content.0")
    if not (cut and first) or first["type"] == "fallback":
        return answer
    if (kind := cut["type"]) != first["type"]:
        first = cut
    elif kind in ("text", "thinking") and not first[kind].startswith(cut[kind]):
        first = first | {kind: cut[kind] + first[kind]}
    return _read_message(None, "assistant", [{"content": [first, *answer.raw["content"][1:]]}])


def _to_return(blocks: list[JSON]) -> list[JSON]:
    """Return an answer's blocks, without those of a model that declined before a `fallback`."""
    last = max((at for at, each in enumerate(blocks) if each.get("type") == "fallback"), default=0)
    if not last:
        return blocks
    answered = {block.get("tool_use_id") for block in blocks}

    def is_void(block: JSON) -> bool:
        kind = block.get("type")
        return kind in _DECLINED or (kind == "server_tool_use" and block.get("id") not in answered)

    return [block for block in blocks[:last] if not is_void(block)] + blocks[last:]


def _read_message(index: int | None, role: str, raws: list[JSON]) -> Message:
    blocks = [block for raw in raws for block in _blocks(raw.get("content"))]
    draft = parts.Draft().read(blocks, _read_block)
    return draft.message(index, role, {"role": role, "content": blocks})


def _blocks(content: JSON) -> list[JSON]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def _read_block(draft: parts.Draft, block: JSON) -> None:
    draft.fields.append(kind := str(block.get("type")))
    if kind == "text":
        draft.texts.append(parts.text_of(block.get("text")))
    elif kind == "thinking":
        draft.hold("thinking", block.get("thinking"), "reasoning")
        if "signature" in block:
            draft.hold("signature", block["signature"], "signature")
    elif kind == "redacted_thinking":
        draft.hold(kind, block.get("data"), "encrypted")
    elif kind == "compaction":
        draft.compact()
        for signature in filter(None, (block.get("encrypted_content"), block.get("signature"))):
            draft.hold(kind, signature, "encrypted", lasting=True)
    elif kind.endswith("_tool_use") and block.get("id"):
        draft.server_calls.append(str(block["id"]))
    elif kind == "tool_use":
        draft.calls.append(parts.call(block.get("id"), block.get("name"), block.get("input")))
    elif kind == "tool_result":
        draft.answer(block.get("tool_use_id"), block.get("content"))
        if block.get("status") == "running":
            draft.left_open.append(draft.answers[-1])


def merge(events: Iterable[JSON]) -> JSON:
    body: JSON = {}
    blocks: dict[int, JSON] = {}
    texts: dict[tuple[int, str], list[str]] = defaultdict(list)
    for event in events:
        kind, delta = event["type"], event.get("delta")
        if kind == "content_block_delta":
            block = blocks[event["index"]]
            if key := _APPENDED.get(delta["type"]):
                texts[event["index"], key].append(delta[key])
            elif delta["type"] == "citations_delta":
                block["citations"] = [*(block.get("citations") or ()), delta["citation"]]
            else:
                block |= {key: value for key, value in delta.items() if key != "type"}
        elif kind == "message_start":
            body = dict(event["message"])
            blocks = dict(enumerate(body.get("content") or ()))
        elif kind == "content_block_start":
            if "input" in blocks.get(event["index"], ()) and "input" in event["content_block"]:
                body[parts.SHARED_INDEX] = True
            blocks[event["index"]] = dict(event["content_block"])
            body.pop(_CUT, None)
        elif kind == "content_block_stop" and event.get("incomplete"):
            # It is no part of the answer, and its index may be reused.
            begun = {name: texts.pop((event["index"], name), []) for name in _APPENDED.values()}
            body[_CUT] = cut = blocks.pop(event["index"])
            cut |= {name: cut[name] + "".join(begun[name]) for name in begun.keys() & cut}
        elif kind == "message_delta":
            counted = {k: v for k, v in (event.get("usage") or {}).items() if v is not None}
            beside = {key: event[key] for key in event if key not in ("type", "delta", "usage")}
            body |= delta | beside | {"usage": (body.get("usage") or {}) | counted}
    for (index, key), pieces in texts.items():
        block, text = blocks[index], "".join(pieces)
        if key != "partial_json":
            block[key] = (block.get(key) or "") + text
        elif text:
            block["input"] = shapes.unpacked(text)
    if "content" not in body and "role" not in body:
        raise LookupError("message_start")
    # vLLM leaves the role out of a stream, and the SDK does not miss it.
    return {"role": "assistant"} | body | {"content": [*blocks.values()]}


def route(base: str, model: str, stream: bool) -> str:
    return urls.join(base, "/messages")


def headers(key: str | None) -> dict[str, str]:
    return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    optional = {
        "system": scenario.system,
        "tools": write_tools(scenario),
        "stream": scenario.stream,
    }
    body = {"model": model, "max_tokens": 16_000, "messages": history}
    return body | {key: value for key, value in optional.items() if value}


def write_choice(mode: str, tool: str | None) -> JSON:
    if tool:
        return {"tool_choice": {"type": "tool", "name": tool}}
    return {"tool_choice": {"type": "any" if mode == "required" else mode}}


def write_format(described: JSON) -> JSON:
    if described is None:
        return None
    return {"output_config": {"format": {"type": "json_schema", "schema": described["schema"]}}}


def write_tools(scenario: Scenario) -> list[JSON]:
    return [
        {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
        for tool in scenario.tools
    ]


def write_user(text: str) -> list[JSON]:
    return [{"role": "user", "content": text}]


def write_results(results: Sequence[tuple[Call, str]]) -> list[JSON]:
    blocks = [
        {"type": "tool_result", "tool_use_id": call.id, "content": text} for call, text in results
    ]
    return [{"role": "user", "content": blocks}]


def echo(body: JSON, name: str | None) -> list[JSON]:
    blocks = [each for each in _to_return(body["content"]) if name or each["type"] not in FIELDS]
    return [{"role": "assistant", "content": blocks}]


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    blocks: list[JSON] = []
    if names and answer.reasoning is not None:
        blocks.append(_thinking(answer, request))
        if answer.several_blocks:
            redacted = answer.next_block
            blocks.append({"type": "redacted_thinking", "data": redacted.signature})
            blocks.append(_thinking(redacted.next_block, request))
    if answer.content:
        blocks.append({"type": "text", "text": answer.content})
    for call in answer.calls:
        arguments = shapes.unpacked(call.arguments or "{}")
        blocks.append({"type": "tool_use", "id": call.id, "name": call.name, "input": arguments})
    counts = scripted.tokens(answer, request, names)
    return {
        "id": scripted.reply_id("msg_"),
        "type": "message",
        "role": "assistant",
        "model": request.model,
        "content": blocks,
        "stop_reason": "tool_use" if answer.calls else "end_turn",
        "stop_sequence": None,
        "usage": {
            "input_tokens": counts.prompt,
            "cache_creation_input_tokens": 0,
            "cache_read_input_tokens": 0,
            "output_tokens": counts.completion,
            "output_tokens_details": {"thinking_tokens": counts.reasoning},
        },
    }


def _thinking(answer: Answer, request: Request) -> JSON:
    shown = shapes.at(request.parameters, "thinking.display") != "omitted"
    text = answer.reasoning if shown else ""
    return {"type": "thinking", "thinking": text, "signature": answer.signature}


def split(body: JSON, request: Request) -> list[str]:
    so_far = body["usage"] | {"output_tokens": 0, "output_tokens_details": None}
    start = body | {"content": [], "stop_reason": None, "usage": so_far}
    events = [sse.typed_event("message_start", message=start)]
    for index, block in enumerate(body["content"]):
        blank: JSON = {"text": "", "thinking": "", "signature": "", "input": {}}
        opening = {key: blank.get(key, value) for key, value in block.items()}
        events += [
            sse.typed_event("content_block_start", index=index, content_block=opening),
            *(sse.typed_event("content_block_delta", index=index, delta=d) for d in _deltas(block)),
            sse.typed_event("content_block_stop", index=index),
        ]
    ending = {key: body[key] for key in ("stop_reason", "stop_sequence")}
    last = sse.typed_event("message_delta", delta=ending, usage=body["usage"])
    return [*events, last, sse.typed_event("message_stop")]


def _deltas(block: JSON) -> Iterator[JSON]:
    if "input" in block:
        block = {"partial_json": json.dumps(block["input"], ensure_ascii=False)}
    for kind, key in _APPENDED.items():
        yield from ({"type": kind, key: piece} for piece in sse.fragments(block.get(key, "")))
    if "signature" in block:
        yield {"type": "signature_delta", "signature": block["signature"]}


def _plain_form(turn: JSON) -> JSON:
    blocks = turns.since_compaction(turn["content"])
    return {"content": turns.joined_texts(blocks, LAYOUT.cache_markers)}


def _restore(items: list[JSON], loss: Loss) -> list[JSON]:
    return turns.in_content(items, loss.issued.raw["content"], loss, LAYOUT)


def _from_chat(model: JSON, turn: Message) -> JSON:
    """LiteLLM joins the texts, and notes as `text_offset` how much of them came before a block."""
    blocks: list[JSON] = []
    text, written = turn.text or "", 0
    for block in parts.mappings(turn.raw.get("thinking_blocks")):
        if before := text[written : block.get("text_offset") or 0]:
            blocks.append({"type": "text", "text": before})
            written += len(before)
        blocks.append(parts.without(block, "text_offset"))
    if text[written:]:
        blocks.append({"type": "text", "text": text[written:]})
    for call in turn.calls:
        arguments = parts.mapping(shapes.unpacked(call.arguments))
        blocks.append({"type": "tool_use", "id": call.id, "name": call.name, "input": arguments})
    finish = "tool_use" if turn.calls else "end_turn"
    return {"role": "assistant", "model": model, "content": blocks, "stop_reason": finish}


def _write_turn(blocks: Sequence[Block]) -> list[JSON]:
    def written(block: Block) -> JSON:
        if call := block.call:
            arguments = shapes.unpacked(call.arguments or "{}")
            return {"type": "tool_use", "id": call.id, "name": call.name, "input": arguments}
        if not block.is_reasoning:
            return {"type": "text", "text": block.text}
        if block.redacted:
            return {"type": "redacted_thinking", "data": block.signature}
        return {"type": "thinking", "thinking": block.text, "signature": block.signature}

    return [{"role": "assistant", "content": [*map(written, blocks)]}]


def _side_answer(incoming: Exchange, path: str, model: str) -> JSON:
    if path.endswith(("/messages/count_tokens", "/count-tokens:rawPredict")):
        request = read_request("", json_text.loads(incoming.request))
        return {"input_tokens": scripted.prompt_tokens(request)}
    asked = scripted.models_asked(incoming, path)
    if not asked or "anthropic-version" not in incoming.request_headers:
        return None
    name = asked[1] or model
    one = {
        "id": name,
        "type": "model",
        "display_name": name,
        "created_at": scripted.CREATED,
        "lifecycle": "active",
        "max_input_tokens": scripted.CONTEXT,
        "max_tokens": scripted.OUTPUT,
    }
    return (
        one if asked[1] else {"data": [one], "has_more": False, "first_id": name, "last_id": name}
    )


class _Store(ServerStore):
    """Threads. Only the request that creates one sends its system prompt and its tools."""

    def __init__(self) -> None:
        self._threads: dict[str, JSON] = {}

    def keep(self, whole: Request, body: JSON) -> None:
        if whole.parameters.get("thread") and not whole.on_server:
            kept = {k: whole.parameters[k] for k in ("system", "tools") if k in whole.parameters}
            answer = {"role": "assistant", "content": body["content"]}
            self._threads[body["id"]] = kept | {HISTORY: [*_history(whole), answer]}

    def whole(self, request: Request) -> Request:
        thread = self._threads.get(request.continues[0]) if request.continues else None
        if thread is None:
            return request
        inline = {"thread": {"type": "create"}, HISTORY: thread[HISTORY] + _history(request)}
        whole = read_request("", request.parameters | thread | inline)
        return replace(whole, model=request.model, stream=request.stream)


def _history(request: Request) -> list[JSON]:
    return [message.raw for message in request.messages]


DIALECT = Dialect(
    name=NAME,
    history=HISTORY,
    fields=FIELDS,
    redacted_field="redacted_thinking",
    usual_contract="anthropic",
    url_variables={"ANTHROPIC_BASE_URL": ""},
    key_variable="ANTHROPIC_API_KEY",
    layout=LAYOUT,
    arguments_form="value",
    harmless=Harmless(
        _plain_form,
        arguments=("input",),
        output_only=("cache_control", "parsed_output"),
        may_be_left_out=("caller",),
        never_state=("citations", "source"),
    ),
    serves=serves,
    recognises=recognises,
    read_request=read_request,
    read_reply=read_reply,
    merge=merge,
    route=route,
    headers=headers,
    write_request=write_request,
    write_tools=write_tools,
    write_user=write_user,
    write_results=write_results,
    write_choice=write_choice,
    write_format=write_format,
    echo=echo,
    write_reply=write_reply,
    split=split,
    restore=_restore,
    shortening=Shortening(
        members={"usage": "input_tokens output_tokens", "message": ""},
        events=lambda events, last: [each for each in events if shapes.at(each, "type") != "ping"],
    ),
    shortcuts=sse.Shortcuts(_FRAGMENT, spare=re.compile(r"  *(?=\}\n)")),
    on_invoke_model=True,
    state_leads="content",
    event_types=parts.event_types,
    is_event=lambda value: bool(_EVENT.match(str(value.get("type")))),
    from_chat=_from_chat,
    resumed=resumed,
    side_answer=_side_answer,
    write_turn=_write_turn,
    store=_Store,
    proving=PROVING,
)
