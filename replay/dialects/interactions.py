"""Gemini's Interactions API.

A history is a list of steps. The API's first form is read too: there a history is a list of turns,
each with a role and blocks, an answer has `outputs`, and events are about `content`.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from replay.dialects import chat, estimated_usage, gemini, parts
from replay.dialects.keys import Keys
from replay.dialects.offered_tools import mappings
from replay.model import JSON, Answer, Call, Message, Reply, Request, Scenario, Usage
from replay.wire import shapes, sse, urls

NAME = "interactions"
HISTORY = "input"
FIELDS = ("signature", "summary")
USUAL_CONTRACT = "gemini-interactions"
URL_VARIABLES = gemini.URL_VARIABLES
KEY_VARIABLE = gemini.KEY_VARIABLE
STREAMS_AS_ARRAY = False
KEYS = Keys(
    answer=("steps", "outputs", "status"),
    words=(
        "action by event interaction interactions modality outputs requires step summaries update",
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

headers = gemini.headers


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
    turns = parts.turns([items] if isinstance(items, dict) else items, _role)
    continues = parts.ids(body.get("previous_interaction_id"))
    return Request(
        NAME,
        model=str(body.get("model") or body.get("agent") or ""),
        stream=bool(body.get("stream")),
        messages=tuple(_read_message(*turn) for turn in turns),
        offers_tools=bool(body.get("tools")),
        parameters=parts.without(body, HISTORY),
        on_server="history" if continues else None,
        system=parts.text_of(body.get("system_instruction")),
        continues=continues,
        stored=body.get("store") is not False,
        resumes=False,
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
    return Reply(
        message, None, status, body.get("model"), body, usage, ids=parts.ids(body.get("id"))
    )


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
        elif kind != "text_annotation_delta":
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
    counts = estimated_usage.tokens(answer, request, names)
    return {
        "id": estimated_usage.reply_id("v1_"),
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
