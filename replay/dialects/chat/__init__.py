"""Chat Completions, as OpenAI defined it and DeepSeek, vLLM and most gateways extend it."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from urllib.parse import parse_qs, urlsplit

from replay.dialects import bedrock, offered_tools, parts, scripted, turns
from replay.dialects.chat import proof_requests, restoring, state
from replay.dialects.chat.params import write_choice, write_format
from replay.dialects.dialect import (
    Block,
    Dialect,
    Harmless,
    Layout,
    Loss,
    Shortening,
)
from replay.model import JSON, Answer, Call, Exchange, Message, Reply, Request, Scenario, Usage
from replay.wire import shapes, sse, urls

NAME = "chat"
HISTORY = "messages"
_ROUTE = "/chat/completions"
FIELDS = state.FIELDS
_GAVE_UP = ("error", "abort", "network_error", "insufficient_system_resource")
LAYOUT = Layout(
    settings=(
        *(
            "temperature",
            "top_p",
            "top_k",
            "reasoning_effort",
            "reasoning_format",
            "reasoning_split",
        ),
        *("enable_thinking", "preserve_thinking", "clear_thinking", "include_reasoning"),
        *(f"thinking.{key}" for key in ("type", "budget_tokens", "clear_thinking", "keep")),
        *(f"reasoning.{key}" for key in ("effort", "enabled", "max_tokens")),
        *(f"chat_template_kwargs.{key}thinking" for key in ("", "enable_", "preserve_", "clear_")),
    ),
    token_limit=("max_tokens", "max_completion_tokens"),
    thinking_budget=("thinking.budget_tokens", "thinking_budget", "reasoning.max_tokens"),
    one_call=(("parallel_tool_calls", False),),
    tools=("tools",),
    schema=("parameters",),
    how_to_answer=(
        r"model|stream(_options)?|store|service_tier|timeout|(request_?)?[mM]etadata|request_id",
        r"prompt_cache_\w+|temperature|(top|min)_\w+|n|(random_)?seed|\w+_penalty|logprobs",
        r"logit_bias|max_\w*tokens|stop|tool_choice|parallel_tool_calls|response_format|verbosity",
        r"(enable_)?thinking(_budget)?|reasoning(_effort)?",
    ),
    model_roles=("assistant",),
    said=("content",),
    holds_blocks=("content", "tools"),
    call_ids=("tool_call_id",),
    inert_keys=(
        "arguments content data description extra_content format function function_call google id",
        "index name provider_specific_fields reasoning_details refusal role signature strict",
        "summary text thinking thinking_blocks thought_signature tool_call_id tool_calls type",
    ),
    turn=("choices",),
    finished=("stop", "eos", "eos_token", "end", "stop_token", "normal"),
    cut_short=("content_filter", "repetition", "model_length"),
    withheld=("sensitive",),
    other_finishes=("stop_sequence", "pause_turn", *_GAVE_UP),
    calling=("tool_calls", "function_call"),
    at_token_limit=("length",),
    end_marks=(r"\[DONE\][\r\n]",),
    thinking=(
        *("thinking", "reasoning", "reasoning_effort", "enable_thinking", "chat_template_kwargs"),
        *("include_reasoning", "thinking_token_budget"),
    ),
    in_baselines=(
        *("model", "stream", "tool_choice", "parallel_tool_calls", "thinking", "reasoning"),
        *("reasoning_effort", "chat_template_kwargs"),
    ),
    per_request=("metadata", "user", "safety_identifier", "prompt_cache_key"),
    end_user=("user", "user_id", "safety_identifier"),
    labels=("metadata", "litellm_metadata"),
    tool_choice=("tool_choice.allowed_tools.mode", "tool_choice.type", "tool_choice"),
    allowed_tools=("tool_choice.allowed_tools.tools",),
    forced_tool=("tool_choice.function.name",),
    answer_schema=("response_format.json_schema.schema",),
    json_mode=("response_format.type",),
    resent_values=("parallel_tool_calls", "store"),
    resent_objects=("tool_choice",),
    tool_wrappers=("function",),
    cache_markers=("cache_control",),
    text_types=("text",),
    beside_text=("name", "audio", "images", "image_url"),
    in_place_of_text=("audio", "refusal"),
    call_lists=("tool_calls",),
    inert_types=(
        "custom function reasoning.encrypted reasoning.summary reasoning.text text thinking",
    ),
    call_data=("arguments", "input"),
    created=("created",),
    body_marks=(HISTORY, "choices"),
    api_names=("completions", "mistral"),
    litellm_calls=("completion",),
    answer=("choices",),
    words=("choices completions deployments frequency penalty presence prediction",),
    id_marks=(state.IN_ID, r"\Acall_(?:0\d_ET_)?"),
    events=(r"chat\.completion(\.chunk|\.done)?|id|created|model|system_fingerprint|timings|cost",),
    chunk_keys=("choices", "usage"),
    deltas=("delta",),
    texts=("content", "refusal", "text", "summary", "thinking", *state.PLAIN),
    arguments=("arguments",),
    signatures=("signature",),
    address=("index", "type"),
    per_event=("id", "created", "usage"),
    last_event=("[DONE]",),
)
_ROLES = {"developer": "system", "function": "tool"}
_IDLE = r'(?:"\w+": ?(?:null|"")|"role": ?"assistant")'
_FRAGMENT = re.compile(
    rf'"choices": ?\[\{{(?:"\w+": ?(?:\d+|null), ?)*"delta": ?\{{(?:{_IDLE}, ?)*'
    r'(?:"(?:content|reasoning_content|reasoning)"'
    r'|"tool_calls": ?\[\{"index": ?\d+, ?"function": ?\{"arguments")'
    rf": ?({sse.STRING})(?:\}}\}}\])?(?:, ?{_IDLE})*\}}[^{{}}]*\}}\]"
)
"""An event with one choice, whose delta holds nothing but a piece of one text."""


def recognises(body: JSON) -> bool:
    return parts.any_has(body.get(HISTORY), "role")


def serves(path: str) -> bool:
    return path.endswith(_ROUTE)


def read_request(path: str, body: JSON) -> Request:
    named = body | bedrock.settings_in(path)
    return Request(
        NAME,
        model=str(named.get("model", "")),
        stream=bool(named.get("stream")),
        messages=tuple(map(read_message, body["messages"], count())),
        offers_tools=bool(body.get("tools")),
        parameters=parts.without(body, HISTORY),
        resumes=False,
    )


def read_reply(body: JSON) -> Reply:
    choice = body["choices"][0]
    finish = choice.get("finish_reason")
    if finish in _GAVE_UP:
        return Reply(error=f"the answer was broken off, with finish_reason {finish}", finish=finish)
    message, *others = [_read_issued(each["message"]) for each in body["choices"]]
    model, usage, shared = body.get("model"), _usage(body), parts.SHARED_INDEX in choice
    return Reply(message, None, finish, model, body, usage, others=(*others,), shared_index=shared)


def _read_issued(raw: JSON) -> Message:
    message = read_message({"role": "assistant"} | raw, None)
    if len(message.state) < 2:
        return message
    kept = state.without_mirrors(message.state)
    return message if len(kept) == len(message.state) else replace(message, state=kept)


def _usage(body: JSON) -> Usage:
    usage = parts.mapping(body.get("usage"))
    prompt = parts.count(usage, "prompt_tokens")
    completion = parts.count(usage, "completion_tokens")
    total = parts.count(usage, "total_tokens")
    reasoning = parts.count(usage.get("completion_tokens_details"), "reasoning_tokens")
    if reasoning is None:
        reasoning = parts.count(usage, "reasoning_tokens")
    if prompt is not None and completion is not None and total and total > prompt + completion:
        # Gemini and xAI count reasoning in the total alone.
        return Usage(prompt, total - prompt, reasoning or total - prompt - completion)
    if completion and reasoning and reasoning > completion:
        return Usage(prompt, completion + reasoning, reasoning)  # Vercel's gateway, for Gemini
    return Usage(prompt, completion, reasoning)


def read_message(raw: JSON, index: int | None) -> Message:
    role = _ROLES.get(given := raw.get("role")) or str(given)
    text, values = _read_text(raw.get("content")), state.read(raw)
    listed = raw.get("tool_calls")
    if not listed and raw.get("function_call"):
        calls: tuple[Call, ...] = (_read_call({"function": raw["function_call"]}),)
        return Message(index, role, tuple(raw), text, values, calls, (), raw, ids_optional=True)
    calls = tuple(map(_read_call, listed)) if listed else ()
    if role != "tool":
        return Message(index, role, tuple(raw), text, values, calls, (), raw)
    answers = (str(raw.get("tool_call_id") or ""),)
    return Message(index, role, tuple(raw), text, values, calls, answers, raw, (text or "",))


def _read_text(content: JSON) -> str | None:
    if isinstance(content, list):
        return "".join(part.get("text") or "" for part in content if isinstance(part, dict))
    return content if content is None else str(content)


def _read_call(raw: JSON) -> Call:
    kind, key = _kind_of_call(raw)
    inner = raw.get(kind) or {}
    return parts.call(raw.get("id"), inner.get("name"), inner.get(key) or "", free=kind == "custom")


def _kind_of_call(call: JSON) -> tuple[str, str]:
    """The key that holds its name, and what its arguments are called there."""
    return ("custom", "input") if call.get("custom") else ("function", "arguments")


def merge(events: Sequence[JSON]) -> JSON:
    body: JSON = {}
    streams: dict[int, list[JSON]] = defaultdict(list)
    for event in events:
        body |= event
        for choice in event.get("choices") or ():
            streams[choice.get("index") or 0].append(choice)
    for key in [key for key, value in body.items() if value in (None, "")]:
        del body[key]
        for event in reversed(events):  # an earlier event may have given it a value
            if event.get(key) not in (None, ""):
                body[key] = event[key]
                break
    choices = [_merge_choice(index, streams[index]) for index in sorted({0, *streams})]
    return body | {"object": "chat.completion", "choices": choices}


def _merge_choice(index: int, pieces: list[JSON]) -> JSON:
    finish = next(filter(None, (piece.get("finish_reason") for piece in reversed(pieces))), None)
    message, calls = _merge_deltas(pieces)
    choice = {"index": index, "message": message, "finish_reason": finish}
    indexes = [each[0]["index"] for each in calls if each[0].get("index") is not None]
    if len({*indexes}) < len(indexes):
        choice[parts.SHARED_INDEX] = True
    return choice


def _merge_deltas(choices: list[JSON]) -> tuple[JSON, list[list[JSON]]]:
    """Return the message, and the pieces of each of its calls."""
    message: JSON = {"role": "assistant", "content": None}
    runs: dict[str, list[JSON]] = defaultdict(list)
    legacy = []
    for choice in choices:
        for key, value in (choice.get("delta") or {}).items():
            if value is None:
                continue
            if key != "role" and (type(value) is str or type(value) is list):
                runs[key].append(value)
            elif key == "function_call" and value:
                legacy.append({"function": value})
            else:
                message[key] = value
    calls = _by_call([piece for run in runs.pop("tool_calls", ()) for piece in run])
    message |= {key: state.joined(key, run) for key, run in runs.items()}
    if calls:
        message["tool_calls"] = [*map(_merge_call, calls)]
    if legacy:
        message["function_call"] = _merge_call(legacy)["function"]
    return message, calls


def _by_call(pieces: list[JSON]) -> list[list[JSON]]:
    """Group by index, as the SDK does. Calls with no index, or with the same, are told apart."""
    calls: list[list[JSON]] = []
    open_at: dict[JSON, list[JSON]] = {}
    by_id: dict[tuple[JSON, JSON], list[JSON]] = {}
    for piece in pieces:
        index, id_ = piece.get("index"), piece.get("id")
        call = by_id.get((index, id_)) or open_at.get(index)
        if call is None or _starts_another(piece, call):
            calls.append(call := [])
        call.append(piece)
        open_at[index] = call
        if id_:
            by_id[index, id_] = call
    return calls


def _starts_another(piece: JSON, call: list[JSON]) -> bool:
    """A name starts a call if it has a new id, or brings more after whole arguments."""
    kind, key = _kind_of_call(piece)
    inner, first = piece.get(kind) or {}, call[0].get("id")
    if not inner.get("name"):
        return False
    if piece.get("id") and first and piece["id"] != first:
        return True
    if not str(inner.get(key)).lstrip().startswith("{"):
        return False
    so_far = (_merge_call(call).get(kind) or {}).get(key)
    return isinstance(shapes.unpacked(so_far), dict)


def _merge_call(pieces: list[JSON]) -> JSON:
    call = {key: value for piece in pieces for key, value in piece.items() if value}
    call.pop("index", None)
    if "id" in call:  # Mistral writes "null" in the later pieces
        call["id"] = next(piece["id"] for piece in pieces if piece.get("id"))
    kind, key = _kind_of_call(call)
    inner = [piece.get(kind) or {} for piece in pieces]
    names = dict.fromkeys(each.get("name") or "" for each in inner)  # some servers repeat it
    name = "".join(names)
    given = [each[key] for each in inner if each.get(key)]
    is_object = len(given) == 1 and not isinstance(given[0], str)
    return call | {kind: {"name": name, key: given[0] if is_object else "".join(given)}}


def route(base: str, model: str, stream: bool) -> str:
    return urls.join(base, _ROUTE)


def headers(key: str | None) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"} if key else {}


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    system = [{"role": "system", "content": scenario.system}] if scenario.system else []
    body: JSON = {"model": model, "messages": [*system, *history]}
    if scenario.tools:
        body["tools"] = write_tools(scenario)
    if scenario.stream:
        body |= {"stream": True, "stream_options": {"include_usage": True}}
    return body


def write_tools(scenario: Scenario) -> list[JSON]:
    return [
        {
            "type": "function",
            "function": {
                "name": tool.name,
                "description": tool.description,
                "parameters": tool.parameters,
            },
        }
        for tool in scenario.tools
    ]


def write_user(text: str) -> list[JSON]:
    return [{"role": "user", "content": text}]


def write_results(results: Sequence[tuple[Call, str]]) -> list[JSON]:
    return [{"role": "tool", "tool_call_id": call.id, "content": text} for call, text in results]


def echo(body: JSON, name: str | None) -> list[JSON]:
    issued = body["choices"][0]["message"]
    return [state.returned(issued, name)]


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    message: JSON = {"role": "assistant", "content": answer.content}
    if answer.calls:
        offered = offered_tools.of_client(shapes.at(request.parameters, "tools"), LAYOUT)
        message["tool_calls"] = [_write_call(each, offered.get(each.name)) for each in answer.calls]
    counts = scripted.tokens(answer, request, names)
    state.issue(message, answer, names)
    finish = "tool_calls" if answer.calls else "stop"
    return {
        "id": scripted.reply_id("chatcmpl-"),
        "object": "chat.completion",
        "created": int(time.time()),
        "model": request.model,
        "choices": [{"index": 0, "message": message, "logprobs": None, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": counts.prompt,
            "completion_tokens": counts.completion,
            "total_tokens": counts.total,
            "completion_tokens_details": {"reasoning_tokens": counts.reasoning},
        },
    }


def _write_call(call: Call, tool: offered_tools.Offered | None) -> JSON:
    if tool and tool.free_form:
        custom = {"name": call.name, "input": offered_tools.free_text(call.arguments)}
        return {"id": call.id, "type": "custom", "custom": custom}
    function = {"name": call.name, "arguments": call.arguments}
    return {"id": call.id, "type": "function", "function": function}


def split(body: JSON, request: Request) -> list[str]:
    choice = body["choices"][0]
    head = {key: body[key] for key in ("id", "created", "model")}

    def chunk(delta: JSON, finish: str | None = None, **more: JSON) -> str:
        choices = [{"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish}]
        return sse.event(head | {"object": "chat.completion.chunk", "choices": choices} | more)

    events = [chunk(delta) for delta in _deltas(choice["message"])]
    return [*events, chunk({}, choice["finish_reason"], usage=body["usage"]), sse.DONE]


def _deltas(message: JSON) -> Iterator[JSON]:
    """The idle field is null in each delta, as DeepSeek sends it: mergers must skip nulls."""
    names = [name for name in state.PLAIN if name in message]
    content = None if message["content"] is None else ""
    yield {"role": "assistant", "content": content} | dict.fromkeys(names, "")
    for piece in sse.fragments(message[names[0]] if names else ""):
        yield {"content": None} | dict.fromkeys(names, piece)
    yield from state.block_deltas(message)
    for piece in sse.fragments(_read_text(message["content"]) or ""):
        yield {"content": piece} | dict.fromkeys(names)
    for index, call in enumerate(message.get("tool_calls", ())):
        kind, key = _kind_of_call(call)
        yield {"tool_calls": [{"index": index, **call, kind: call[kind] | {key: ""}}]}
        for piece in sse.fragments(call[kind][key]):
            yield {"tool_calls": [{"index": index, kind: {key: piece}}]}


def plain_form(turn: JSON) -> JSON:
    content = turn.get("content")
    if isinstance(content, str):
        text = parts.without_tags(content)
        content = [{"type": "text", "text": text}] if text.strip() else []
    if isinstance(content, list):
        content = turns.joined_texts(content, LAYOUT.cache_markers)
        if len(content) == 1 and turns.is_text(content[0]):
            content = content[0]["text"]
    return turn | {"content": content} if "content" in turn else turn


def restore(items: list[JSON], loss: Loss) -> list[JSON]:
    return restoring.in_fields(items, loss, LAYOUT)


def _is_event(value: JSON) -> bool:
    has_delta = shapes.at(value, "choices.0.delta") is not None
    return has_delta or value.get("object") == "chat.completion.chunk"


def _write_turn(blocks: Sequence[Block]) -> list[JSON]:
    """The signature of reasoning names its field. That of a call is one of `reasoning_details`."""
    message: JSON = {"role": "assistant", "content": ""}
    for block in blocks:
        if block.call:
            message.setdefault("tool_calls", []).append(_write_call(block.call, None))
            if detail := parts.mapping(shapes.unpacked(block.signature)):
                message.setdefault("reasoning_details", []).append(detail)
        elif block.is_reasoning:
            name = block.signature if block.signature.startswith("reasoning") else state.PLAIN[0]
            message[name] = message.get(name, "") + block.text
        else:
            message["content"] += block.text
    return [message]


def _side_answer(incoming: Exchange, path: str, model: str) -> JSON:
    if not (asked := scripted.models_asked(incoming, path)):
        return None
    one = {"id": asked[1] or model, "object": "model", "created": 0, "owned_by": "script"}
    # A client that gives its version asks for a catalogue of settings, and then uses its own.
    query = parse_qs(urlsplit(incoming.url).query)
    catalogue: JSON = {"models": []} if "client_version" in query else {}
    return one if asked[1] else {"object": "list", "data": [one]} | catalogue


DIALECT = Dialect(
    name=NAME,
    history=HISTORY,
    fields=FIELDS,
    usual_contract="deepseek",
    url_variables={"OPENAI_BASE_URL": "/v1", "OPENAI_API_BASE": "/v1"},
    key_variable="OPENAI_API_KEY",
    layout=LAYOUT,
    arguments_form="text",
    harmless=Harmless(
        plain_form,
        arguments=("arguments", "input"),
        output_only=(
            *("index", "annotations", "logprobs", "cache_control", "parsed_arguments"),
            "provider_metadata",  # Vercel's gateway tells of its routing there
        ),
        may_be_left_out=("type", "executed_tools", *state.PLAIN),
        may_be_added=("type",),
        never_state=("audio", "images", "image_url"),
    ),
    serves=serves,
    recognises=recognises,
    read_request=read_request,
    read_reply=read_reply,
    finish_of_each=lambda body: [each.get("finish_reason") for each in body["choices"]],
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
    restore=restore,
    shortening=Shortening(
        envelope="usage id object created model choices error",
        members={
            "choices": "index delta message finish_reason",
            "usage": "prompt_tokens completion_tokens total_tokens reasoning_tokens "
            "completion_tokens_details",
            "completion_tokens_details": "reasoning_tokens",
        },
        padding=("obfuscation", "logprobs"),
    ),
    shortcuts=sse.Shortcuts(_FRAGMENT, spare=re.compile(r',"obfuscation":"\w*"')),
    on_invoke_model=True,
    is_event=_is_event,
    fits_history=bool,
    side_answer=_side_answer,
    write_turn=_write_turn,
    proving=proof_requests.PROVING,
)
