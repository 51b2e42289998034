"""Gemini's Interactions API.

A history is a list of steps. The API's first form is read too: there a history is a list of turns,
each with a role and blocks, an answer has `outputs`, and events are about `content`.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from replay.dialects import chat, gemini, parts, scripted, turns
from replay.dialects.dialect import (
    Dialect,
    Harmless,
    Layout,
    Loss,
    NotStored,
    ServerStore,
    Shortening,
)
from replay.dialects.parts import mappings
from replay.model import JSON, Answer, Call, Message, Reply, Request, Scenario, Usage
from replay.wire import shapes, sse, urls

NAME = "interactions"
HISTORY = "input"
FIELDS = ("signature", "summary")
LAYOUT = Layout(
    settings=("generation_config.thinking_level", "generation_config.thinking_summaries"),
    token_limit=("generation_config.max_output_tokens",),
    tools=("tools",),
    schema=("parameters",),
    how_to_answer=("generation_config|continuation_token",),
    model_roles=("model", "assistant"),
    said=("model_output", "text"),
    holds_blocks=("content", "items", "tools"),
    call_ids=("call_id",),
    inert_keys=("arguments call_id content id name result signature summary",),
    turn=("steps", "outputs"),
    finished=("completed",),
    at_token_limit=("incomplete", "requires_continuation"),
    cut_short=("budget_exceeded",),
    other_finishes=("requires_action", "idle"),
    events=(
        r"interaction\.(created|start|status_update|in_progress|requires_action|completed?)",
        r"(step|content)\.(start|delta|stop)",
        "text|image|audio|video|document|thought(_summary|_signature)?",
        "(arguments|text_annotation|image_annotation)_delta",
        "(function|code_execution|url_context|google_maps|mcp_server_tool|processing|retrieval"
        "|(file|google|tool)_search)_(call|result)",
    ),
    end_marks=(r'"interaction\.completed"',),
    system=("system_instruction",),
    tool_choice=(
        "generation_config.tool_choice.allowed_tools.mode",
        "generation_config.tool_choice",
    ),
    allowed_tools=("generation_config.tool_choice.allowed_tools.tools",),
    answer_schema=("response_format.schema",),
    client_types=("_result", "_input"),
    inert_types=("function_call function_result model_output thought user_input",),
    call_data=("arguments", "result"),
    body_marks=(HISTORY,),
    event_keys=("event_type",),
    event_name=("event_type",),
    answer=("steps", "outputs", "status"),
    words=(
        "action by event interaction interactions modality outputs requires step summaries update",
        "continuation",
    ),
    keywords=("thinking_summaries=(auto|none)",),
    deltas=("delta",),
    texts=("text",),
    arguments=("arguments",),
    address=("index", "type"),
    per_event=("event_id", "metadata"),
    last_event=('"interaction.completed"',),
)
_ROUTE = re.compile(r"(/v1(?:(?:alpha|beta)\d*)?|/locations/[^/]+)/interactions$")
_OWN_SETTINGS = {"previous_interaction_id", "generation_config", "system_instruction"}
_OWN_TYPES = ("user_input", "model_output", "thought", "function_result")
_ROLES = {
    **dict.fromkeys(("user_input", "text", "image", "audio", "video", "document"), "user"),
    "system_input": "system",
    "function_result": "tool",
}
"""By the type of an item that has no role. Any other type is a step of the model's."""
_UNFINISHED = ("failed", "cancelled", "queued", "in_progress")


def recognises(body: JSON) -> bool:
    items = mappings(body.get(HISTORY))
    blocks = [*items, *(block for item in items for block in mappings(item.get("content")))]
    own = body.keys() & _OWN_SETTINGS or any(block.get("type") in _OWN_TYPES for block in blocks)
    return bool(body.get(HISTORY) and own)


def serves(path: str) -> bool:
    return _ROUTE.search(path) is not None


def read_request(path: str, body: JSON) -> Request:
    given = body.get(HISTORY) or []
    items = write_user(given) if isinstance(given, str) else given
    grouped = parts.turns([items] if isinstance(items, dict) else items, _role)
    continues = parts.ids(body.get("previous_interaction_id"))
    return Request(
        NAME,
        model=str(body.get("model") or body.get("agent") or ""),
        stream=bool(body.get("stream")),
        messages=tuple(_read_message(*turn) for turn in grouped),
        offers_tools=bool(body.get("tools")),
        parameters=parts.without(body, HISTORY),
        on_server="history" if continues else None,
        system=parts.text_of(body.get("system_instruction")),
        continues=continues,
        stored=body.get("store") is not False,
        resumes=False,
        continuation=parts.continuation(body.get("continuation_token")),
    )


def read_reply(body: JSON) -> Reply:
    if (status := body["status"]) in _UNFINISHED:
        return Reply(error=shapes.at(body, "errors.0.message") or f"the interaction is {status}")
    prompt, said, thought = (
        parts.count(body.get("usage"), f"total_{name}_tokens")
        for name in ("input", "output", "thought")
    )
    usage = Usage(prompt, parts.total(said, thought), thought)
    message = _read_message(None, "assistant", _issued(body))
    token = body.get("continuation_token") if status in (None, "requires_continuation") else None
    ids, rest = parts.ids(body.get("id")), parts.unfinished(token, message)
    return Reply(message, None, status, body.get("model"), body, usage, ids=ids, unfinished=rest)


def _join_parts(first: Message, rest: Message) -> Message:
    return _read_message(None, "assistant", first.raw["items"] + rest.raw["items"])


def _issued(body: JSON) -> list[JSON]:
    """A stored interaction lists its input among its steps."""
    steps = body["outputs"] if body.get("steps") is None else body["steps"]
    inputs = ("user_input", "system_input", "function_result")
    start = max((at + 1 for at, step in enumerate(steps) if step["type"] in inputs), default=0)
    return list(steps[start:])


def _role(item: JSON) -> str:
    if role := item.get("role"):
        return "assistant" if role == "model" else str(role)
    return _ROLES.get(item["type"], "assistant")


def _read_message(index: int | None, role: str, items: list[JSON]) -> Message:
    steps = [step for item in items for step in ([item] if "type" in item else _blocks(item))]
    return (
        parts.Draft().read(steps, _read_step).message(index, role, {"role": role, "items": steps})
    )


def _blocks(holder: JSON) -> list[JSON]:
    content = holder.get("content")
    return [_text(content)] if isinstance(content, str) else mappings(content)


def _text(text: str) -> JSON:
    return {"type": "text", "text": text}


def _read_step(draft: parts.Draft, step: JSON) -> None:
    draft.fields.append(kind := str(step.get("type")))
    if kind == "thought" and step.get("summary"):
        draft.hold("summary", parts.text_of(step["summary"]), "summary")
    if "signature" in step:  # a step of a tool that the server runs has one too
        signature = step["signature"]
        signature = parts.standard_base64(signature) if isinstance(signature, str) else signature
        draft.hold("signature", signature, "signature")
    if kind == "function_call":
        draft.calls.append(parts.call(step.get("id"), step.get("name"), step.get("arguments")))
    elif kind == "function_result":
        draft.answer(step.get("call_id"), step.get("result"))
    elif kind.endswith("_call") and step.get("id"):
        draft.server_calls.append(str(step["id"]))
    elif kind == "text" or "content" in step:
        draft.texts.append(parts.text_of(step.get("content") or step.get("text")))


def merge(events: Iterable[JSON]) -> JSON:
    body: JSON = {}
    opened: dict[int, JSON] = {}
    deltas: dict[int, list[JSON]] = defaultdict(list)
    for event in events:
        kind = event["event_type"]
        if token := event.get("continuation_token"):
            body["continuation_token"] = token
        elif kind.startswith(("step.", "content.")):  # from an older token, this would come again
            body.pop("continuation_token", None)
        if kind in ("step.start", "content.start"):
            opened[event["index"]] = event.get("step") or event["content"]
        elif kind in ("step.delta", "content.delta"):
            deltas[event["index"]].append(event["delta"])
        elif kind in ("interaction.completed", "interaction.complete"):
            body |= {"status": "completed"} | _given(event["interaction"])
        else:
            body |= _given(event.get("interaction") or {}) | {"status": None}
    steps = [_merged(opened[index], deltas[index]) for index in sorted({*opened, *deltas})]
    return {"status": None} | body | {"steps": steps or body.get("steps") or []}


def _given(value: JSON) -> JSON:
    return {key: each for key, each in value.items() if each not in (None, "")}


def _merged(opening: JSON, deltas: list[JSON]) -> JSON:
    step = _given(opening)
    blocks, arguments = [], []
    for delta in map(_given, deltas):
        kind = delta.pop("type", "text")
        if kind == "arguments_delta":
            arguments.append(delta.get("arguments", ""))
        elif kind == "thought_summary":
            blocks += mappings(delta.get("content"))
        elif kind == "text" or (step["type"] == "model_output" and kind in _ROLES):
            blocks.append({"type": kind} | delta)
        elif not kind.endswith("_annotation_delta"):
            step |= delta
    if any(arguments):
        step["arguments"] = shapes.unpacked("".join(arguments))
    if step["type"] == "text":
        return step | _text(parts.text_of([step, *blocks]))
    key = "summary" if step["type"] == "thought" else "content"
    runs = shapes.runs([*step.get(key, ()), *blocks], lambda block: block.get("type") == "text")
    joined = [run[0] | _text(parts.text_of(run)) if run[1:] else run[0] for run in runs]
    return step | {key: joined} if joined else step


def route(base: str, model: str, stream: bool) -> str:
    return urls.join(base, "/interactions", "v1beta")


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    tools = write_tools(scenario)
    optional = {"system_instruction": scenario.system, "tools": tools, "stream": scenario.stream}
    return {"model": model, "input": history} | {k: v for k, v in optional.items() if v}


def write_choice(mode: str, tool: str | None) -> JSON:
    word = "any" if mode == "required" else mode
    choice = {"allowed_tools": {"mode": word, "tools": [tool]}} if tool else word
    return {"generation_config": {"tool_choice": choice}}


def write_format(described: JSON) -> JSON:
    schema = {"schema": described["schema"]} if described else {}
    return {"response_format": {"type": "text", "mime_type": "application/json"} | schema}


def write_tools(scenario: Scenario) -> list[JSON]:
    return [{"type": "function"} | tool["function"] for tool in chat.write_tools(scenario)]


def write_user(text: str) -> list[JSON]:
    return [{"type": "user_input", "content": [_text(text)]}]


def write_results(results: Sequence[tuple[Call, str]]) -> list[JSON]:
    return [
        {"type": "function_result", "call_id": call.id, "name": call.name, "result": text}
        for call, text in results
    ]


def echo(body: JSON, name: str | None) -> list[JSON]:
    return [step for step in _issued(body) if name or step["type"] != "thought"]


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    steps: list[JSON] = []
    if names and answer.reasoning is not None:
        steps.append({"type": "thought", "signature": answer.signature})
        asked = shapes.at(request.parameters, "generation_config.thinking_summaries") == "auto"
        if asked and answer.reasoning:
            steps[0]["summary"] = [_text(answer.reasoning)]
    if answer.content:
        steps.append({"type": "model_output", "content": [_text(answer.content)]})
    for call in answer.calls:
        head = {"type": "function_call", "id": call.id, "name": call.name}
        steps.append(head | {"arguments": shapes.unpacked(call.arguments or "{}")})
    counts = scripted.tokens(answer, request, names)
    return {
        "id": scripted.reply_id("v1_"),
        "object": "interaction",
        "model": request.model,
        "status": "requires_action" if answer.calls else "completed",
        "steps": steps,
        "usage": {
            "total_input_tokens": counts.prompt,
            "total_output_tokens": counts.completion - counts.reasoning,
            "total_thought_tokens": counts.reasoning,
            "total_tokens": counts.total,
        },
    }


def split(body: JSON, request: Request) -> list[str]:
    head = {key: body[key] for key in ("id", "object", "model")}
    events: list[JSON] = [
        ("interaction.created", {"interaction": head | {"status": "in_progress"}})
    ]
    for index, step in enumerate(body["steps"]):
        opening = {key: step[key] for key in ("type", "id", "name") if key in step}
        opening |= {"arguments": {}} if "arguments" in step else {}
        events.append(("step.start", {"index": index, "step": opening}))
        events += (("step.delta", {"index": index, "delta": each}) for each in _deltas(step))
        events.append(("step.stop", {"index": index}))
    ending = head | {key: body[key] for key in ("status", "usage")}
    events.append(("interaction.completed", {"interaction": ending}))
    named = (f"event: {kind}\n{sse.event(each | {'event_type': kind})}" for kind, each in events)
    return [*named, f"event: done\n{sse.DONE}"]


def _deltas(step: JSON) -> Iterator[JSON]:
    for piece in sse.fragments(parts.text_of(step.get("summary"))):
        yield {"type": "thought_summary", "content": _text(piece)}
    if "signature" in step:
        yield {"type": "thought_signature", "signature": step["signature"]}
    yield from map(_text, sse.fragments(parts.text_of(step.get("content"))))
    if "arguments" in step:
        for piece in sse.fragments(json.dumps(step["arguments"], ensure_ascii=False)):
            yield {"type": "arguments_delta", "arguments": piece}


def _plain_form(turn: JSON) -> JSON:
    def plain(step: JSON) -> JSON:
        lists = (key for key in ("content", "summary") if isinstance(step.get(key), list))
        return step | {key: turns.joined_texts(step[key]) for key in lists}

    def joined(run: list[JSON]) -> JSON:
        """The text of an answer that came in parts may be sent back as one step."""
        content = [block for step in run for block in _blocks(step)]
        return run[0] | {"content": content} if run[1:] else run[0]

    runs = shapes.runs(turn["items"], lambda step: step.get("type") == "model_output")
    return {"steps": turns.joined_texts([plain(joined(run)) for run in runs])}


def _restore(items: list[JSON], loss: Loss) -> list[JSON]:
    """A client may wrap the steps in a turn that has no type."""
    restore = turns.in_items if all("type" in item for item in items) else turns.in_content
    return restore(items, loss.issued.raw["items"], loss, LAYOUT)


class _Store(ServerStore):
    def __init__(self) -> None:
        self._histories: dict[str, list[JSON]] = {}

    def keep(self, whole: Request, body: JSON) -> None:
        if whole.stored:
            self._histories[body["id"]] = parts.items_of(whole) + body["steps"]

    def whole(self, request: Request) -> Request:
        if not request.continues:
            return request
        if (past := self._histories.get(request.continues[0])) is None:
            raise NotStored(404, f"Interaction '{request.continues[0]}' not found.")
        inline = {"previous_interaction_id": None, "input": past + parts.items_of(request)}
        return read_request("", request.parameters | inline)


DIALECT = Dialect(
    name=NAME,
    history=HISTORY,
    fields=FIELDS,
    usual_contract="gemini-interactions",
    url_variables=gemini.DIALECT.url_variables,
    key_variable=gemini.DIALECT.key_variable,
    layout=LAYOUT,
    arguments_form="value",
    harmless=Harmless(
        _plain_form,
        arguments=("arguments",),
        output_only=("annotations",),
        never_state=("image", "audio", "video", "document"),
    ),
    serves=serves,
    recognises=recognises,
    read_request=read_request,
    read_reply=read_reply,
    merge=merge,
    event_types=lambda event: parts.event_types(event, "event_type"),
    route=route,
    headers=gemini.headers,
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
        members={
            "usage": "total_tokens total_input_tokens total_output_tokens total_thought_tokens"
        }
    ),
    join_parts=_join_parts,
    store=_Store,
)
