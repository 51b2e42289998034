"""Ollama's own `/api/chat`. Its `/v1` is Chat Completions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from replay.dialects import chat, parts, scripted
from replay.dialects.chat import state as chat_state
from replay.dialects.chat.proof_requests import PROVING
from replay.dialects.dialect import (
    Dialect,
    Harmless,
    Layout,
    Shortening,
)
from replay.dialects.parts import mappings
from replay.model import (
    JSON,
    Answer,
    Call,
    Exchange,
    Message,
    Reply,
    Request,
    Scenario,
    Usage,
    Value,
)
from replay.wire import json_lines, shapes, sse, urls

NAME = "ollama"
HISTORY = "messages"
FIELDS = ("thinking",)
LAYOUT = Layout(
    settings=("think", "options.temperature", "options.top_p", "options.top_k"),
    token_limit=("options.num_predict",),
    tools=("tools",),
    schema=("parameters",),
    how_to_answer=("keep_alive|options|format|think",),
    model_roles=("assistant",),
    said=("content",),
    holds_blocks=("tools",),
    call_ids=("tool_call_id",),
    inert_keys=("thinking tool_name",),
    turn=("message",),
    finished=("stop",),
    at_token_limit=("length",),
    other_finishes=("load", "unload"),
    chunk_keys=("message", "done"),
    end_marks=('"done": ?true',),
    thinking=("think",),
    in_baselines=("think",),
    answer_schema=("format",),
    json_mode=("format",),
    tool_wrappers=("function",),
    beside_text=("images",),
    created=("created_at",),
    body_marks=(HISTORY,),
    event_keys=("done",),
    answer=("message", "done"),
    words=("alive ctx duration eval images load num unload",),
    texts=("content", "thinking"),
    unsplit=("arguments",),
    per_event=("created_at",),
    delta_marks=("done",),
    last_event=('"done":true',),
)
CONTRACTS = (NAME, "ollama-native")
"""The shipped contracts of an Ollama server: for its `/v1`, and for its own API."""
_ROUTE = "/api/chat"
_OWN_SETTINGS = {"options", "keep_alive", "think"}
_CHAT_SETTINGS = {"max_tokens", "max_completion_tokens", "stream_options", "reasoning_effort"}
_VERSION = "0.13.0"
"""Clients compare it with the first release that had a feature. This one has ids on calls."""


def recognises(body: JSON) -> bool:
    """Arguments that are an object are not enough, since clients of Chat send that by mistake."""
    messages = mappings(body.get(HISTORY))
    calls = [call for each in messages for call in mappings(each.get("tool_calls"))]
    if (
        not chat.recognises(body)
        or any(isinstance(each.get("content"), list) for each in messages)
        or not all(isinstance(shapes.at(call, "function.arguments"), dict) for call in calls)
    ):
        return False
    if calls and (parts.any_has(messages, "tool_name") or parts.any_has(messages, "thinking")):
        return True
    if any("index" in call["function"] or not call.keys() & {"id", "type"} for call in calls):
        return True
    of_chat = any(parts.any_has(messages, name) for name in chat_state.PLAIN)
    return bool(body.keys() & _OWN_SETTINGS) and not (of_chat or body.keys() & _CHAT_SETTINGS)


def serves(path: str) -> bool:
    return path.endswith(_ROUTE)


def read_request(path: str, body: JSON) -> Request:
    """A request with no messages loads or unloads the model."""
    listed = (body[HISTORY] if "model" not in body else body.get(HISTORY)) or ()
    return Request(
        NAME,
        model=str(body.get("model", "")),
        stream=body.get("stream") is not False,
        messages=tuple(_paired(_read_message(raw, index) for index, raw in enumerate(listed))),
        offers_tools=bool(body.get("tools")),
        parameters=parts.without(body, HISTORY),
        resumes=False,
    )


def read_reply(body: JSON) -> Reply:
    if not body["done"]:
        return Reply(error="the stream ended before the answer did")
    message = _read_message({"role": "assistant"} | body["message"], None)
    usage = Usage(parts.count(body, "prompt_eval_count"), parts.count(body, "eval_count"))
    return Reply(message, None, body.get("done_reason") or "stop", body.get("model"), body, usage)


def _read_message(raw: JSON, index: int | None) -> Message:
    message = chat.read_message(raw, index)
    held = "thinking" in raw and isinstance(raw["thinking"], str | None)
    own = (Value("thinking", raw["thinking"]),) if held else ()
    return replace(message, state=own + message.state, ids_optional=True)


def _paired(messages: Iterable[Message]) -> Iterator[Message]:
    """Give each result the id of its call, which it may name by id, by tool or only by order."""
    waiting: list[Call] = []
    for message in messages:
        if message.role != "tool":
            waiting = list(message.calls)
            yield message
            continue
        id_, name = message.answers[0], message.raw.get("tool_name")
        fitting = [call for call in waiting if id_ and call.id == id_]
        unnumbered = [call for call in waiting if not (id_ and call.id)]
        fitting += [call for call in unnumbered if call.name == name] or unnumbered
        if fitting:
            waiting.remove(fitting[0])
        yield replace(message, answers=(fitting[0].id,)) if fitting else message


def merge(events: Iterable[JSON]) -> JSON:
    """Texts arrive in fragments, and each call arrives whole."""
    body: JSON = {}
    message: JSON = {}
    texts: dict[str, list[str]] = defaultdict(list)
    for event in events:
        body |= event
        for key, value in (event.get("message") or {}).items():
            if isinstance(value, str) and key != "role":
                texts[key].append(value)
            elif isinstance(value, list):
                message.setdefault(key, []).extend(value)
            elif value is not None:
                message[key] = value
    return body | {"message": message | {key: "".join(run) for key, run in texts.items()}}


def route(base: str, model: str, stream: bool) -> str:
    return urls.unversioned(base, _ROUTE)


def write_choice(mode: str, tool: str | None) -> JSON:
    return {} if mode == "auto" else None


def write_format(described: JSON) -> JSON:
    return {"format": described["schema"] if described else "json"}


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    body = chat.write_request(replace(scenario, stream=False), model, history)
    return body | {"stream": scenario.stream}


def write_results(results: Sequence[tuple[Call, str]]) -> list[JSON]:
    return [
        {"role": "tool", "tool_name": call.name, "content": text}
        | ({"tool_call_id": call.id} if call.id else {})
        for call, text in results
    ]


def echo(body: JSON, name: str | None) -> list[JSON]:
    message = {"role": "assistant"} | body["message"]
    thinking = message.pop("thinking", None)
    return [message | ({name: thinking} if name and thinking is not None else {})]


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    message: JSON = {"role": "assistant", "content": answer.content or ""}
    if names and answer.reasoning:
        message["thinking"] = answer.reasoning
    if answer.calls:
        message["tool_calls"] = [_write_call(*each) for each in enumerate(answer.calls)]
    counts = scripted.tokens(answer, request, names)
    return {
        "id": scripted.reply_id(),  # Ollama sends none. It marks the counts as estimates
        "model": request.model,
        "created_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "message": message,
        "done": True,
        "done_reason": "stop",
        "prompt_eval_count": counts.prompt,
        "eval_count": counts.completion,
    }


def _write_call(index: int, call: Call) -> JSON:
    arguments = shapes.unpacked(call.arguments or "{}")
    return {"id": call.id, "function": {"index": index, "name": call.name, "arguments": arguments}}


def split(body: JSON, request: Request) -> list[str]:
    message, blank = body["message"], {"role": "assistant", "content": ""}
    deltas: list[JSON] = [
        *({"thinking": piece} for piece in sse.fragments(message.get("thinking") or "")),
        *({"content": piece} for piece in sse.fragments(message.get("content") or "")),
        *({"tool_calls": [call]} for call in message.get("tool_calls") or ()),
    ]
    head = {key: body[key] for key in ("model", "created_at")}
    events = [head | {"message": blank | delta, "done": False} for delta in deltas or [{}]]
    return [json_lines.event(each) for each in (*events, body | {"message": blank})]


def _for_one_token(body: JSON) -> JSON:
    return body | {"stream": False, "options": (body.get("options") or {}) | {"num_predict": 1}}


def _side_answer(incoming: Exchange, path: str, model: str) -> JSON:
    """Any model that is asked about can think and call tools, which clients check first."""
    if not (route := re.search(r"/api/(tags|ps|show|version)$", path)):
        return None
    details = {"format": "gguf", "family": "script", "families": ["script"]}
    details |= {"parent_model": "", "parameter_size": "", "quantization_level": ""}
    facts = {"modified_at": scripted.CREATED, "details": details}
    if route[1] == "version":
        return {"version": _VERSION}
    if route[1] == "show":
        info = {"general.architecture": "script", "script.context_length": scripted.CONTEXT}
        abilities = {
            "capabilities": ["completion", "tools", "thinking"],
            "template": "{{ .Tools }}",
        }
        return facts | abilities | {"model_info": info}
    return {"models": [facts | {"name": model, "model": model, "size": 0, "digest": "0" * 64}]}


DIALECT = Dialect(
    name=NAME,
    history=HISTORY,
    fields=FIELDS,
    usual_contract=CONTRACTS[1],
    url_variables={"OLLAMA_HOST": ""},
    key_variable="OLLAMA_API_KEY",
    layout=LAYOUT,
    streams_as_lines=True,
    arguments_form="value",
    harmless=Harmless(
        chat.plain_form,
        arguments=("arguments",),
        output_only=("index",),
        may_be_left_out=("id", "type"),
        may_be_added=("id", "type"),
        never_state=("images",),
    ),
    serves=serves,
    recognises=recognises,
    read_request=read_request,
    read_reply=read_reply,
    merge=merge,
    route=route,
    headers=chat.headers,
    write_request=write_request,
    write_tools=chat.write_tools,
    write_user=chat.write_user,
    write_results=write_results,
    write_choice=write_choice,
    write_format=write_format,
    echo=echo,
    write_reply=write_reply,
    split=split,
    restore=chat.restore,
    shortening=Shortening(members={"message": ""}, padding=("logprobs",)),
    in_every_answer=r'"done"\s*:|\A\W*error"\s*:\s*"',
    is_event=lambda value: value.get("done") is False and "message" in value,
    side_answer=_side_answer,
    proving=PROVING._replace(
        title="Ollama's own API", for_one_token=_for_one_token, names=FIELDS, probing=None
    ),
)
