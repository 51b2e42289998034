"""OpenAI's Responses."""

import hashlib
import re
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from replay.dialects import chat, offered_tools, parts, scripted, turns
from replay.dialects.dialect import (
    Block,
    Dialect,
    Harmless,
    Layout,
    Loss,
    NotStored,
    ServerStore,
)
from replay.dialects.responses.items import (
    COMPACT_ROUTE,
    SETTINGS_ITEM,
    Reader,
    compaction_asked,
    declared_tools,
    is_reasoning,
    issued_items,
    kind_of,
    tools_in,
    write_compaction,
)
from replay.dialects.responses.proof_requests import PROVING
from replay.dialects.responses.shortening import SHORTENING
from replay.model import JSON, Answer, Call, Exchange, Message, Reply, Request, Scenario, Usage
from replay.wire import json_text, shapes, sse, urls

NAME = "responses"
HISTORY = "input"
FIELDS = ("encrypted_content", "reasoning_text", "summary", "reasoning_id")
_STREAMED_TEXTS = (
    "output_text|refusal|reasoning|reasoning_text|reasoning_summary|reasoning_summary_text|"
    "function_call_arguments|custom_tool_call_input|mcp_call_arguments|code_interpreter_call_code|"
    "shell_call_command|shell_call_output_content|apply_patch_call_operation_diff"
)
"""Each comes again when its item is done."""
LAYOUT = Layout(
    settings=(
        "temperature",
        "top_p",
        *(f"reasoning.{key}" for key in ("effort", "summary", "context")),
    ),
    token_limit=("max_output_tokens",),
    one_call=(("parallel_tool_calls", False),),
    tools=("tools",),
    schema=("parameters",),
    how_to_answer=("background|include|text",),
    model_roles=("assistant",),
    said=("message",),
    holds_blocks=("content", "items", "output", "tools"),
    call_ids=("id", "call_id"),
    inert_keys=("arguments call_id content encrypted_content id name output phase status summary",),
    turn=("output",),
    finished=("completed",),
    cut_short=("content_filter", "max_messages", "reasoning_deadline_exceeded"),
    other_finishes=("steered", "requires_action"),
    at_token_limit=("max_output_tokens", "incomplete"),
    end_marks=(r'"response\.completed"',),
    thinking=("reasoning",),
    system=("instructions",),
    tool_choice=("tool_choice.mode", "tool_choice.type", "tool_choice"),
    allowed_tools=("tool_choice.tools",),
    forced_tool=("tool_choice.name",),
    answer_schema=("text.format.schema",),
    json_mode=("text.format.type",),
    resent_options=(("include", "reasoning.encrypted_content"),),
    client_types=("_output", SETTINGS_ITEM),
    text_types=("input_text", "message"),
    call_types=("function_call",),
    call_item_ids=("fc_",),
    inert_types=(
        "custom_tool_call custom_tool_call_output function_call function_call_output input_text",
        "message output_text reasoning reasoning_text summary_text",
    ),
    call_data=("arguments", "input"),
    created=("created_at",),
    body_marks=(HISTORY, "output"),
    api_names=("responses",),
    litellm_calls=("responses",),
    events=(
        r"response\.(created|queued|in_progress|completed|incomplete|failed|done)",
        rf"response\.({_STREAMED_TEXTS})\.(added|delta|done)",
        r"response\.(output_item|(content|reasoning|reasoning_summary)_part)\.(added|delta|done)",
        r"response\.output_text[._]annotation\.(added|done)|response\.compaction\.compacting",
        r"response\.((web|file)_search_call|(code_interpreter|image_generation|mcp)_call"
        r"|mcp_list_tools)\.(in_progress|searching|interpreting|generating|partial_image"
        r"|completed|failed)",
        r"response\.audio(\.transcript)?\.(delta|done)",
        r"(codex\.)?response\.metadata|codex\.rate_limits|responsesapi\.websocket_timing",
    ),
    event_number=("sequence_number",),
    event_name=("type",),
    answer=("output", "object"),
    words=(
        "annotations commentary computer incomplete patch previous shell",
        "async compact compaction configuration current trigger update",
    ),
    keywords=(
        "summary=(auto|concise|detailed)",
        "context=(auto|current_turn|all_turns)",
        r"sequence_number=\d\d?",
    ),
    id_marks=(r"\A(?:rs|fc|ctc|cmp|msg|resp)_",),
    address=("output_index", "summary_index", "content_index", "type"),
    per_event=("sequence_number",),
    last_event=('"response.completed"',),
)
_APPROVAL = "mcp_approval_response"
_DELTA = re.compile(rf"event: response\.(?:{_STREAMED_TEXTS})\.delta\ndata: \{{.*\}}\n\n")
ENDINGS = ("response.completed", "response.incomplete", "response.failed")

write_user = chat.write_user


def recognises(body: JSON) -> bool:
    items = body.get(HISTORY)  # an embedding request has one too, of plain texts
    typed = parts.any_has(items, "role") or parts.any_has(items, "call_id")
    asks = items and body.keys() & {"tools", "instructions", "reasoning", "store", "stream"}
    return bool(typed or asks) and not chat.recognises(body)


def serves(path: str) -> bool:
    return path.endswith(("/responses", COMPACT_ROUTE))


def read_request(path: str, body: JSON) -> Request:
    items = body.get("input") or []
    items = write_user(items) if isinstance(items, str) else items
    compacts = compaction_asked(path, items)
    items = items[:-1] if compacts == "summary" else items
    conversation = body.get("conversation")
    conversation = parts.mapping(conversation).get("id") or conversation
    continues = parts.ids(body.get("previous_response_id"), conversation)
    references = [item for item in items if kind_of(item) == "item_reference"]
    by_id = [item.get("id") for item in references if not is_reasoning(item)]
    reader = Reader(items, body.get("tools"))
    return Request(
        NAME,
        model=str(body.get("model", "")),
        stream=bool(body.get("stream")),
        messages=tuple(reader.message(*turn) for turn in parts.turns(items, reader.role)),
        offers_tools=bool(body.get("tools") or tools_in(items)),
        parameters=parts.without(body, HISTORY),
        on_server="history" if continues else "items" if by_id else None,
        system=parts.text_of(body.get("instructions")),
        continues=continues + parts.ids(*by_id),
        conversation=str(conversation) if conversation else None,
        stored=body.get("store") is not False,
        resumes=not compacts,
        compacts=compacts,
    )


def read_reply(body: JSON) -> Reply:
    finish = (body.get("incomplete_details") or {}).get("reason") or body.get("status")
    if finish in ("failed", "cancelled", "queued", "in_progress"):
        return Reply(error=(body.get("error") or {}).get("message") or f"the response is {finish}")
    counts = parts.mapping(body.get("usage"))
    usage = Usage(
        parts.count(counts, "input_tokens"),
        parts.count(counts, "output_tokens"),
        parts.count(counts.get("output_tokens_details"), "reasoning_tokens"),
    )
    reader = Reader(body["output"], body.get("tools"))
    issued = issued_items(body)
    message = reader.message(None, "assistant", issued)
    if streamed := body.get("streamed_output"):
        message = _with_twins(message, reader.message(None, "assistant", streamed))
    ids = parts.ids(body.get("id"), *[item.get("id") for item in body["output"]])
    stored = body.get("store") is not False
    model, context = body.get("model"), parts.mapping(body.get("reasoning")).get("context")
    stated = {"reasoning": {"context": context}} if context else None
    return Reply(message, None, finish, model, body, usage, ids=ids, stored=stored, in_force=stated)


def _with_twins(message: Message, streamed: Message) -> Message:
    twins = {(value.block, value.field): value.text for value in streamed.state if value.opaque}
    state = tuple(replace(each, twin=twins.get((each.block, each.field))) for each in message.state)
    return replace(message, state=state)


def merge(events: Iterable[JSON]) -> JSON:
    """The last event repeats the output, encrypted anew. Either copy may come back."""
    body: JSON = None
    done = []
    for event in events:
        if (kind := event["type"]) == "response.output_item.done":
            done.append(event["item"])
        elif kind in ENDINGS:
            body = {"status": kind.partition(".")[2]} | event["response"]
    if body is None:
        return {"output": done}
    return body | {"output": body.get("output") or done, "streamed_output": done}


def _merge_deltas(events: Iterable[JSON]) -> JSON:
    """Return the answer as a client sees it that shows texts and arguments while they come."""
    calls: dict[JSON, JSON] = {}
    texts = {"reasoning_text": "", "output_text": ""}
    for event in events:
        kind, _, stage = event["type"].removeprefix("response.").partition(".")
        if (kind, stage, shapes.at(event, "item.type")) == (
            "output_item",
            "added",
            "function_call",
        ):
            calls[event["output_index"]] = dict(event["item"])
        elif (kind, stage) == ("function_call_arguments", "delta"):
            call = calls[event["output_index"]]
            call["arguments"] = (call.get("arguments") or "") + event["delta"]
        elif stage == "delta" and kind in texts:
            texts[kind] += event["delta"]
    thought, said = ([{"type": kind, "text": text}] for kind, text in texts.items())
    message = {"type": "message", "role": "assistant", "content": said}
    return {"output": [{"type": "reasoning", "content": thought}, message, *calls.values()]}


def route(base: str, model: str, stream: bool) -> str:
    return urls.join(base, "/responses")


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    tools = write_tools(scenario)
    optional = {"instructions": scenario.system, "tools": tools, "stream": scenario.stream}
    return {"model": model, "input": history} | {k: v for k, v in optional.items() if v}


def write_choice(mode: str, tool: str | None) -> JSON:
    return {"tool_choice": {"type": "function", "name": tool} if tool else mode}


def write_format(described: JSON) -> JSON:
    kind = "json_schema" if described else "json_object"
    return {"text": {"format": {"type": kind} | (described or {})}}


def write_tools(scenario: Scenario) -> list[JSON]:
    functions = (tool["function"] for tool in chat.write_tools(scenario))
    return [{"type": "function", **function, "strict": False} for function in functions]


def write_results(results: Sequence[tuple[Call, str]]) -> list[JSON]:
    return [
        {"type": "function_call_output", "call_id": call.id, "output": text}
        for call, text in results
    ]


def echo(body: JSON, name: str | None) -> list[JSON]:
    return [item for item in body["output"] if name or not is_reasoning(item)]


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    tail = _id_tail(answer)
    output: list[JSON] = []
    opaque = "encrypted_content" in names  # without it, empty reasoning leaves no item
    if names and (answer.reasoning or (opaque and answer.reasoning is not None)):
        output.append(_reasoning_item(answer, request, names))
        if answer.several_blocks and opaque:
            output.append(_reasoning_item(answer.next_block, request, names))
    if answer.content:
        said = [{"type": "output_text", "text": answer.content, "annotations": []}]
        head = {"id": f"msg_{tail}", "type": "message", "status": "completed"}
        output.append(head | {"role": "assistant", "content": said})
    offered = offered_tools.of_client(declared_tools(request), LAYOUT)
    for number, call in enumerate(answer.calls):
        output.append(_call_item(call, f"{tail}{number}", offered.get(call.name)))
    counts = scripted.tokens(answer, request, names)
    settings = {"tools": [], "tool_choice": "auto", "parallel_tool_calls": True, "store": True}
    reply = {
        "id": scripted.reply_id("resp_"),
        "object": "response",
        "created_at": int(time.time()),
        "status": "completed",
        "model": request.model,
        "output": output,
        **{key: request.parameters.get(key, default) for key, default in settings.items()},
        "usage": {
            "input_tokens": counts.prompt,
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens": counts.completion,
            "output_tokens_details": {"reasoning_tokens": counts.reasoning},
            "total_tokens": counts.total,
        },
    }
    return write_compaction(reply, request, answer.signature) if request.compacts else reply


def _id_tail(answer: Answer) -> str:
    return hashlib.sha256(answer.signature.encode()).hexdigest()[:48]


def _reasoning_item(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    item: JSON = {"id": f"rs_{_id_tail(answer)}", "type": "reasoning", "summary": []}
    asked = (request.parameters.get("reasoning") or {}).get("summary")
    if "summary" in names and asked and answer.reasoning:
        item["summary"] = [{"type": "summary_text", "text": answer.reasoning}]
    if "reasoning_text" in names:
        item["content"] = [{"type": "reasoning_text", "text": answer.reasoning}]
    if "encrypted_content" in names:
        item["encrypted_content"] = answer.signature
    return item


def _call_item(call: Call, tail: str, tool: offered_tools.Offered | None) -> JSON:
    named = {"status": "completed", "call_id": call.id, "name": call.name}
    if tool and tool.namespace:
        named["namespace"] = tool.namespace
    if tool and tool.free_form:
        text = offered_tools.free_text(call.arguments)
        return {"id": f"ctc_{tail}", "type": "custom_tool_call", **named, "input": text}
    return {"id": f"fc_{tail}", "type": "function_call", **named, "arguments": call.arguments}


def split(body: JSON, request: Request) -> list[str]:
    opening = {"response": body | {"status": "in_progress", "output": [], "usage": None}}
    events = [("created", opening), ("in_progress", opening)]
    for index, item in enumerate(body["output"]):
        events += ((kind, {"output_index": index} | fields) for kind, fields in _events(item))
    events.append(("completed", {"response": body}))
    return [
        sse.typed_event(f"response.{kind}", sequence_number=number, **fields)
        for number, (kind, fields) in enumerate(events)
    ]


def _events(item: JSON) -> Iterator[tuple[str, JSON]]:
    """The item in `added` is incomplete, as the real one may be."""
    blank: JSON = {"summary": [], "content": [], "status": "in_progress"}
    blank |= {"arguments": "", "input": ""}
    late = "encrypted_content" if is_reasoning(item) else None
    added = {key: blank.get(key, item[key]) for key in item if key != late}
    yield "output_item.added", {"item": added}
    for key, holder in (("summary", "reasoning_summary_part"), ("content", "content_part")):
        for index, part in enumerate(item.get(key, ())):
            at = {"item_id": item["id"], f"{key}_index": index}
            kind = "reasoning_summary_text" if key == "summary" else part["type"]
            more: JSON = {"logprobs": []} if kind == "output_text" else {}
            yield f"{holder}.added", at | {"part": part | {"text": ""}}
            yield from _text_events(kind, at | more, "text", part["text"])
            yield f"{holder}.done", at | {"part": part}
    if "arguments" in item:
        at = {"item_id": item["id"], "name": item["name"]}
        yield from _text_events("function_call_arguments", at, "arguments", item["arguments"])
    if "input" in item:
        at = {"item_id": item["id"]}
        yield from _text_events("custom_tool_call_input", at, "input", item["input"])
    yield "output_item.done", {"item": item}


def _text_events(kind: str, at: JSON, key: str, text: str) -> Iterator[tuple[str, JSON]]:
    yield from ((f"{kind}.delta", at | {"delta": piece}) for piece in sse.fragments(text))
    yield f"{kind}.done", at | {key: text}


def _plain_form(turn: JSON) -> JSON:
    def is_plain(part: JSON) -> bool:
        held = {key for key in part if part[key]} if turns.is_text(part) else set()
        extra = held - {"type", "text", *DIALECT.harmless.output_only}
        return bool(held) and not extra and part.get("type") == "output_text"

    def plain(item: JSON) -> JSON:
        if "role" not in item:
            return item
        content = item.get("content")
        if isinstance(content, list) and all(map(is_plain, content)):
            content = "".join(part["text"] for part in content)
        if isinstance(content, str):
            content = [{"type": "output_text", "text": content}]
        return {"type": "message"} | item | {"content": content}

    items = turns.since_compaction(turn["items"])
    return {"items": [plain(each) for each in items if each.get("type") != _APPROVAL]}


def _restore(items: list[JSON], loss: Loss) -> list[JSON]:
    return turns.in_items(items, loss.issued.raw["items"], loss, LAYOUT)


def _write_turn(blocks: Sequence[Block]) -> list[JSON]:
    """The signature of reasoning is its whole item, as JSON text."""

    def written(block: Block) -> JSON:
        if call := block.call:
            named = {"call_id": call.id, "name": call.name}
            return {"type": "function_call", **named, "arguments": call.arguments}
        if block.is_reasoning:
            return parts.mapping(shapes.unpacked(block.signature))
        return {"role": "assistant", "content": block.text}

    return [*filter(None, map(written, blocks))]


def _side_answer(incoming: Exchange, path: str, model: str) -> JSON:
    if not path.endswith("/responses/input_tokens"):
        return None
    tokens = scripted.prompt_tokens(read_request("", json_text.loads(incoming.request)))
    return {"object": "response.input_tokens", "input_tokens": tokens}


class _Store(ServerStore):
    def __init__(self) -> None:
        self._histories: dict[str, list[JSON]] = {}
        self._items: dict[str, JSON] = {}

    def conversations(self, path: str, text: str) -> JSON:
        if not (route := re.search(r"/conversations(?:/([^/]+)/items)?$", path)):
            return None
        given = shapes.at(text, "items")
        items = [each for each in given if isinstance(each, dict)] if type(given) is list else []
        id_ = route[1] or f"conv_{uuid.uuid4().hex}"
        self._histories.setdefault(id_, []).extend(items)
        if route[1]:
            return {"object": "list", "data": items, "has_more": False}
        return {"id": id_, "object": "conversation", "created_at": int(time.time()), "metadata": {}}

    def keep(self, whole: Request, body: JSON) -> None:
        if body.get("store") is not False:
            self._histories[body["id"]] = parts.items_of(whole) + body["output"]
            self._items |= {item["id"]: item for item in body["output"]}
            if (conversation := _conversation(whole)) in self._histories:
                self._histories[conversation] = list(self._histories[body["id"]])

    def whole(self, request: Request) -> Request:
        parameters = dict(request.parameters)
        previous = parameters.pop("previous_response_id", None)
        if previous and str(previous) not in self._histories:
            raise NotStored(400, f"Previous response with id '{previous}' not found.")
        past = self._histories.get(str(previous or _conversation(request)))
        items = [*(past or ()), *map(self._item, parts.items_of(request))]
        whole = read_request("", parameters | {"input": items})
        whole = replace(whole, resumes=request.resumes, compacts=request.compacts)
        # A conversation that was opened elsewhere has a past that is not known here.
        return whole if past is None else replace(whole, on_server=None)

    def _item(self, item: JSON) -> JSON:
        if kind_of(item) != "item_reference":
            return item
        if (id_ := str(item.get("id"))) not in self._items:
            raise NotStored(404, f"Item with id '{id_}' not found.")
        return self._items[id_]


def _conversation(request: Request) -> str:
    named = request.parameters.get("conversation")
    return str(shapes.at(named, "id") or named or "")


DIALECT = Dialect(
    name=NAME,
    history=HISTORY,
    fields=FIELDS,
    usual_contract="openai-responses",
    url_variables=chat.DIALECT.url_variables,
    key_variable=chat.DIALECT.key_variable,
    layout=LAYOUT,
    arguments_form="text",
    harmless=Harmless(
        _plain_form,
        arguments=("arguments", "input", "action", "actions", "operation"),
        output_only=("status", "annotations", "logprobs", "parsed_arguments"),
        may_be_left_out=("id",),
        never_state=("image_generation_call", "code_interpreter_call"),
    ),
    serves=serves,
    recognises=recognises,
    read_request=read_request,
    read_reply=read_reply,
    merge=merge,
    merge_deltas=_merge_deltas,
    route=route,
    headers=chat.headers,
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
    shortening=SHORTENING,
    shortcuts=sse.Shortcuts(spare=_DELTA),
    may_pair_by_id=True,
    state_leads="items",
    event_types=lambda event: (event.get("type"),),
    is_event=lambda value: bool(re.match(r"response\.\w", str(value.get("type")))),
    fits_history=lambda items: not all("role" in item for item in items),
    declared_tools=declared_tools,
    side_answer=_side_answer,
    write_turn=_write_turn,
    proving=PROVING,
    store=_Store,
)
