"""Cohere's `/v2/chat`. Its messages are those of Chat Completions, with a plan and thinking."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from replay.dialects import chat, parts, scripted, turns
from replay.dialects.dialect import (
    Dialect,
    Harmless,
    Layout,
    Shortening,
)
from replay.dialects.parts import mappings
from replay.model import JSON, Answer, Message, Reply, Request, Scenario, Usage, Value
from replay.wire import shapes, sse, urls

NAME = "cohere"
HISTORY = "messages"
FIELDS = ("thinking", "tool_plan")
LAYOUT = Layout(
    settings=("temperature", "thinking.type", "thinking.token_budget"),
    token_limit=("max_tokens",),
    thinking_budget=("thinking.token_budget",),
    tools=("tools",),
    schema=("parameters",),
    how_to_answer=("[pk]|stop_sequences",),
    model_roles=("assistant",),
    said=("content",),
    holds_blocks=("content", "tools"),
    call_ids=("tool_call_id",),
    inert_keys=("thinking tool_plan",),
    turn=("message",),
    finished=("COMPLETE",),
    calling=("TOOL_CALL",),
    at_token_limit=("MAX_TOKENS",),
    other_finishes=("STOP_SEQUENCE",),
    events=("(message|content|tool-plan|tool-call|citation)-(start|delta|end)|debug",),
    end_marks=('"message-end"',),
    tool_choice=("tool_choice",),
    answer_schema=("response_format.json_schema",),
    tool_wrappers=("function",),
    body_marks=(HISTORY,),
    event_keys=("delta", "index"),
    event_name=("type",),
    answer=("message", "finish_reason"),
    words=(
        "billed citation cohere command complete document documents plan sources timeout units",
    ),
    deltas=("delta",),
    texts=("text", "thinking", "tool_plan"),
    arguments=("arguments",),
    unsplit=("citations",),
    address=("index", "type"),
    last_event=('"message-end"',),
)
_EVENT = re.compile(r"message-(start|end)$")
_GAVE_UP = ("ERROR", "TIMEOUT")
_LISTS = ("content", "tool_calls", "citations")
"""In an event, each of these holds one item of the list, or a fragment of one."""
_IN_FRAGMENTS = ("text", "thinking", "arguments")


def recognises(body: JSON) -> bool:
    """A body that nothing tells from Chat Completions is left to that, and reads the same."""
    messages = mappings(body.get(HISTORY))
    blocks = [block for each in messages for block in mappings(each.get("content"))]
    thinks = any(block.get("thinking") and "signature" not in block for block in blocks)
    return chat.recognises(body) and (
        parts.any_has(messages, "tool_plan")
        or any(shapes.at(block, "document.data") for block in blocks)
        or (thinks and str(body.get("model")).startswith("command"))
    )


def serves(path: str) -> bool:
    return path.endswith("/v2/chat")


def read_request(path: str, body: JSON) -> Request:
    request = chat.read_request(path, body)
    return replace(request, dialect=NAME, messages=tuple(map(_completed, request.messages)))


def read_reply(body: JSON) -> Reply:
    if (finish := body["finish_reason"]) in _GAVE_UP:
        return Reply(error=body.get("error") or f"the answer was broken off, with {finish}")
    message = _completed(chat.read_message({"role": "assistant"} | body["message"], None))
    usage = Usage(*(_count(body, name) for name in ("input", "output", "reasoning")))
    return Reply(message, None, finish, body.get("model"), body, usage)


def _count(body: JSON, name: str) -> int | None:
    """The SDK writes counts as floats. `billed_units` leaves out what the template adds."""
    given = shapes.at(body, f"usage.tokens.{name}_tokens")
    return int(given) if type(given) in (int, float) and 0 <= given < 1 << 53 else None


def _completed(message: Message) -> Message:
    """Add what Chat Completions does not have: the plan, and documents as a result."""
    raw = message.raw
    if "tool_plan" in raw and isinstance(raw["tool_plan"], str | None):
        return replace(message, state=(*message.state, Value("tool_plan", raw["tool_plan"])))
    blocks = mappings(raw.get("content")) if message.role == "tool" else []
    if not parts.any_has(blocks, "document"):
        return message
    text = "".join(parts.text_of(b.get("text") or shapes.at(b, "document.data")) for b in blocks)
    return replace(message, text=text, results=(text,))


def merge(events: Iterable[JSON]) -> JSON:
    body: JSON = {"finish_reason": None}
    plan: list[str] = []
    items: dict[tuple[str, JSON], list[JSON]] = defaultdict(list)
    for number, event in enumerate(events):
        kind, delta = event["type"], event.get("delta") or {}
        if kind == "message-start":
            body["id"] = event.get("id")
        elif kind == "message-end":
            body |= {key: value for key, value in delta.items() if value is not None}
        piece = delta.get("message") or {}
        plan.append(piece.get("tool_plan") or "")
        for key in _LISTS:
            place = number if key == "citations" else event.get("index")
            for each in mappings(piece.get(key)):
                items[key, place].append(each)
    message: JSON = {"role": "assistant"} | ({"tool_plan": "".join(plan)} if any(plan) else {})
    for (key, _), pieces in items.items():
        message.setdefault(key, []).append(_merged(pieces))
    return body | {"message": message}


def _merged(pieces: list[JSON]) -> JSON:
    item = {key: value for each in pieces for key, value in each.items() if value is not None}
    for key in item.keys() & _IN_FRAGMENTS:
        item[key] = "".join(each.get(key) or "" for each in pieces)
    if "function" in item:
        item["function"] = _merged([each.get("function") or {} for each in pieces])
    return item


def route(base: str, model: str, stream: bool) -> str:
    return urls.join(re.sub(r"/v1/?$", "", base), "/chat", "v2")


def write_choice(mode: str, tool: str | None) -> JSON:
    if tool:
        return None
    return {} if mode == "auto" else {"tool_choice": mode.upper()}


def write_format(described: JSON) -> JSON:
    schema = {"json_schema": described["schema"]} if described else {}
    return {"response_format": {"type": "json_object"} | schema}


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    body = chat.write_request(replace(scenario, stream=False), model, history)
    return body | {"stream": scenario.stream}


def echo(body: JSON, name: str | None) -> list[JSON]:
    message = {"role": "assistant"} | body["message"]
    if name is None:
        said = [block for block in message.get("content") or () if block["type"] != "thinking"]
        message |= {"content": said, "tool_plan": None}
    return [{key: value for key, value in message.items() if value}]


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    """A model has thinking or a plan, and never both. The first of `names` says which."""
    name = next(iter(names), None) if answer.reasoning else None
    content = [{"type": "thinking", "thinking": answer.reasoning}] if name == "thinking" else []
    if answer.content:
        content.append({"type": "text", "text": answer.content})
    calls = [
        {"id": id_, "type": "function", "function": {"name": tool, "arguments": arguments}}
        for id_, tool, arguments in ((c.id, c.name, c.arguments) for c in answer.calls)
    ]
    plan = answer.reasoning if name == "tool_plan" and calls else None
    message = {"role": "assistant", "tool_plan": plan, "content": content, "tool_calls": calls}
    counts = scripted.tokens(answer, request, names)
    tokens = {"input_tokens": counts.prompt, "output_tokens": counts.completion}
    return {
        "id": scripted.reply_id(),
        "message": {key: value for key, value in message.items() if value},
        "finish_reason": "TOOL_CALL" if calls else "COMPLETE",
        "usage": {
            "billed_units": tokens,
            "tokens": tokens | {"reasoning_tokens": counts.reasoning},
        },
    }


def split(body: JSON, request: Request) -> list[str]:
    opening: JSON = {"role": "assistant", "tool_plan": ""} | {key: [] for key in _LISTS}
    ending = {key: body[key] for key in ("finish_reason", "usage")}
    return [
        sse.typed_event("message-start", id=body["id"], delta={"message": opening}),
        *_events(body["message"]),
        sse.typed_event("message-end", delta=ending),
        sse.DONE,
    ]


def _events(message: JSON) -> Iterator[str]:
    def event(kind: str, index: int, **piece: JSON) -> str:
        return sse.typed_event(kind, index=index, delta={"message": piece})

    for piece in sse.fragments(message.get("tool_plan") or ""):
        yield sse.typed_event("tool-plan-delta", delta={"message": {"tool_plan": piece}})
    for index, block in enumerate(message.get("content") or ()):
        key = block["type"]
        yield event("content-start", index, content=block | {key: ""})
        for piece in sse.fragments(block[key]):
            yield event("content-delta", index, content={key: piece})
        yield sse.typed_event("content-end", index=index)
    for index, call in enumerate(message.get("tool_calls") or ()):
        opened = call | {"function": call["function"] | {"arguments": ""}}
        yield event("tool-call-start", index, tool_calls=opened)
        for piece in sse.fragments(call["function"]["arguments"]):
            yield event("tool-call-delta", index, tool_calls={"function": {"arguments": piece}})
        yield sse.typed_event("tool-call-end", index=index)


def _plain_form(turn: JSON) -> JSON:
    """Clients write an empty text block into a turn that has only calls."""
    content = turn.get("content") or []
    blocks = content if isinstance(content, list) else [{"type": "text", "text": content}]
    said = [block for block in blocks if not turns.is_text(block) or block["text"].strip()]
    return turn | {"content": turns.joined_texts(said)}


DIALECT = Dialect(
    name=NAME,
    history=HISTORY,
    fields=FIELDS,
    usual_contract="cohere",
    url_variables={"CO_API_URL": ""},
    key_variable="CO_API_KEY",
    layout=LAYOUT,
    arguments_form="text",
    harmless=Harmless(
        _plain_form, arguments=("arguments",), output_only=("citations",), may_be_left_out=("type",)
    ),
    serves=serves,
    recognises=recognises,
    read_request=read_request,
    read_reply=read_reply,
    merge=merge,
    event_types=parts.event_types,
    route=route,
    headers=chat.headers,
    write_request=write_request,
    write_tools=chat.write_tools,
    write_user=chat.write_user,
    write_results=chat.write_results,
    write_choice=write_choice,
    write_format=write_format,
    echo=echo,
    write_reply=write_reply,
    split=split,
    text_beside_calls=False,
    restore=chat.restore,
    shortening=Shortening(members={"usage": "tokens", "message": ""}, padding=("logprobs",)),
    in_every_answer=r'"message-start"|"finish_reason"\s*:\s*"[A-Z]',
    is_event=lambda value: bool(_EVENT.match(str(value.get("type")))),
)
