"""Gemini's generateContent, on the Gemini API and on Vertex."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import parse_qs, quote, unquote, urlsplit

from replay.dialects import parts, scripted, turns
from replay.dialects.dialect import (
    Block,
    Dialect,
    Harmless,
    Layout,
    Loss,
    Shortening,
)
from replay.dialects.gemini.calls import assembled
from replay.model import JSON, Answer, Call, Exchange, Message, Reply, Request, Scenario, Usage
from replay.wire import json_text, shapes, sse, urls

NAME = "gemini"
HISTORY = "contents"
FIELDS = ("thoughtSignature", "thought")
_UNSIGNED = "MISSING_THOUGHT_SIGNATURE"
"""The finish reason with which a 200 refuses a request."""
LAYOUT = Layout(
    settings=(
        *(f"generationConfig.{key}" for key in ("temperature", "topP", "topK")),
        *(
            f"generationConfig.thinkingConfig.{key}"
            for key in ("includeThoughts", "thinkingBudget", "thinkingLevel")
        ),
    ),
    token_limit=("generationConfig.maxOutputTokens",),
    thinking_budget=("generationConfig.thinkingConfig.thinkingBudget",),
    tools=("tools",),
    schema=("parameters", "parametersJsonSchema", "parameters_json_schema"),
    how_to_answer=("labels|generation_?[cC]onfig|safetySettings|continuationToken",),
    model_roles=("model", "assistant"),
    said=("text",),
    holds_blocks=("parts", "functionResponse", "tools", "toolConfig"),
    call_ids=("id",),
    inert_keys=(
        "functionCall functionDeclarations functionResponse function_call function_declarations",
        "function_response parts thought thoughtSignature thought_signature",
    ),
    turn=("candidates",),
    finished=("STOP",),
    at_token_limit=("MAX_TOKENS", "CONTINUATION"),
    end_marks=('"finishReason": ?"',),
    system=("systemInstruction", "system_instruction"),
    labels=("labels",),
    tool_choice=("toolConfig.functionCallingConfig.mode",),
    forced_tool=("toolConfig.functionCallingConfig.allowedFunctionNames",),
    answer_schema=("generationConfig.responseJsonSchema", "generationConfig.responseSchema"),
    json_mode=("generationConfig.responseMimeType",),
    resent_values=("toolConfig.functionCallingConfig.mode",),
    call_settings=("functionCallingConfig",),
    tool_groups=("functionDeclarations", "function_declarations"),
    beside_text=("inlineData", "fileData"),
    call_data=("args", "response"),
    withheld=(
        *("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "OTHER"),
        *("IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION", "IMAGE_OTHER"),
        *("NO_IMAGE", "LANGUAGE", "ESCALATION", "MODEL_ARMOR", "PUP_LIMITED_DISABLED"),
        *("MALFORMED_RESPONSE", "TOO_MANY_TOOL_CALLS"),
        *("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL"),
    ),
    body_marks=(HISTORY, "candidates"),
    other_finishes=(_UNSIGNED, "FINISH_REASON_UNSPECIFIED"),
    events=("modelVersion|responseId|createTime",),
    chunk_keys=("candidates", "usageMetadata", "promptFeedback"),
    event_keys=("candidates", "usageMetadata"),
    api_names=("google",),
    litellm_calls=("generate_content", "generate_content_stream"),
    answer=("candidates",),
    words=("candidates continuation declarations locations projects publishers",),
    model=("modelVersion",),
    created=("createTime",),
    results=("functionResponse", "function_response"),
    deltas=("parts",),
    texts=("text",),
    unsplit=("functionCall",),
    signatures=("thoughtSignature",),
    address=("index", "thought"),
    per_event=("usageMetadata",),
)
_SIGNATURES = ("thoughtSignature", "thought_signature")
_ROUTE = re.compile(r"(?<![^/])([^/]*):(streamG|g)enerateContent$")


def recognises(body: JSON) -> bool:
    return parts.any_has(body.get(HISTORY), "parts")


def serves(path: str) -> bool:
    return bool(_ROUTE.search(unquote(path)))


def read_request(path: str, body: JSON) -> Request:
    named = _ROUTE.search(unquote(path).rstrip("/"))
    body = _camel(body, depth=3)
    grouped = parts.turns(_listed(body["contents"]), _role)
    return Request(
        NAME,
        model=named[1] if named else "",
        stream=bool(named and named[2] == "streamG"),
        messages=tuple(_paired(_read_message(*turn) for turn in grouped)),
        offers_tools=bool(body.get("tools")),
        parameters=parts.without(body, HISTORY),
        system=parts.text_of(shapes.at(body, "systemInstruction.parts")),
        continuation=parts.continuation(body.get("continuationToken")),
    )


def read_reply(body: JSON) -> Reply:
    if blocked := shapes.at(body, "promptFeedback.blockReason"):
        return Reply(error=f"the prompt was blocked: {blocked}")
    candidate = body["candidates"][0]
    prompt, said, thought = (
        parts.count(body.get("usageMetadata"), f"{name}TokenCount")
        for name in ("prompt", "candidates", "thoughts")
    )
    usage = Usage(prompt, parts.total(said, thought), thought)
    message, *others = (
        _read_message(None, "assistant", [each.get("content") or {}]) for each in body["candidates"]
    )
    finish = candidate.get("finishReason")
    ended = finish in (None, *LAYOUT.finished, *LAYOUT.at_token_limit)
    if finish == _UNSIGNED or not (ended or message.raw["parts"]):
        error = f"the answer was withheld, with finishReason {finish}"
        return Reply(error=error, finish=finish, usage=usage)
    # A stream has tokens on the way too, by which a client goes on if it breaks off.
    token = candidate.get("continuationToken") if finish in (None, "CONTINUATION") else None
    model, rest = body.get("modelVersion"), parts.unfinished(token, message)
    return Reply(message, None, finish, model, body, usage, others=tuple(others), unfinished=rest)


def _camel(value: JSON, depth: int = 1) -> JSON:
    """Google takes each of its keys in two spellings."""
    if not (depth and isinstance(value, dict)):
        return value
    return {
        re.sub(r"_([a-z])", lambda match: match[1].upper(), key): _camel(each, depth - 1)
        for key, each in value.items()
    }


def _listed(value: JSON) -> list[JSON]:
    return value if isinstance(value, list) else [value] if value else []


def _role(content: JSON) -> str:
    return "assistant" if content.get("role") in ("model", "assistant") else "user"


def _read_message(index: int | None, role: str, contents: list[JSON]) -> Message:
    listed = _joined([_camel(part) for each in contents for part in _listed(each.get("parts"))])
    draft = parts.Draft(ids_optional=True).read(listed, _read_part)
    return draft.message(index, role, {"role": role, "parts": listed})


def _read_part(draft: parts.Draft, part: JSON) -> None:
    if isinstance(signature := part.get("thoughtSignature"), str):
        text, on_call = parts.standard_base64(signature), part.get("functionCall") is not None
        draft.hold("thoughtSignature", text, "signature", on_call=on_call)
    if part.get("thought"):
        draft.hold("thought", part.get("text"), "summary")
        return
    draft.fields += (key for key, value in part.items() if value is not None)
    if call := part.get("functionCall"):
        draft.calls.append(parts.call(call.get("id"), call.get("name"), call.get("args")))
    elif result := part.get("functionResponse"):
        draft.answer(result.get("id"), result.get("response"))
    elif part.get("text"):
        draft.texts.append(parts.text_of(part["text"]))


def _paired(messages: Iterable[Message]) -> Iterator[Message]:
    """Ids are optional. Where either side has none, a result answers the next call of its name."""
    waiting: list[Call] = []
    for message in messages:
        if not message.answers:
            waiting = list(message.calls)
        results = filter(None, (part.get("functionResponse") for part in message.raw["parts"]))
        answers = []
        for id_, result in zip(message.answers, results, strict=False):
            name = result.get("name")
            fits = (c for c in waiting if (c.id == id_ if c.id and id_ else c.name == name))
            if call := next(fits, None):
                waiting.remove(call)
            answers.append(call.id if call else id_ or str(name))
        yield replace(message, answers=tuple(answers))


def _joined(listed: list[JSON]) -> list[JSON]:
    """Runs of plain text become one part. A signed part is never merged with another."""

    def kind_of(part: JSON) -> str | None:
        if isinstance(part.get("text"), str) and part.keys() <= {"text", "thought"}:
            return "thought" if part.get("thought") else "text"
        return None

    return [
        run[0] | {"text": "".join(part["text"] for part in run)} if run[1:] else run[0]
        for run in shapes.runs(assembled(listed), kind_of)
    ]


def merge(events: Iterable[JSON]) -> JSON:
    body: JSON = {}
    streams: dict[int, list[JSON]] = defaultdict(list)
    for event in events:
        body |= event
        for each in event.get("candidates") or ():
            streams[each.get("index") or 0].append(each)
    return body | {"candidates": [_merge_candidate(streams[at]) for at in sorted({0, *streams})]}


def _merge_candidate(pieces: list[JSON]) -> JSON:
    listed = [part for each in pieces for part in shapes.at(each, "content.parts") or ()]
    content = {"role": "model", "parts": [p for p in _joined(listed) if p != {"text": ""}]}
    return {key: value for each in pieces for key, value in each.items()} | {"content": content}


def route(base: str, model: str, stream: bool) -> str:
    verb = "streamGenerateContent?alt=sse" if stream else "generateContent"
    return urls.rebased(base, f"/v1beta/models/{quote(model.removeprefix('models/'))}:{verb}")


def headers(key: str | None) -> dict[str, str]:
    return {"x-goog-api-key": key} if key else {}


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    system = scenario.system and {"parts": [{"text": scenario.system}]}
    optional = {"systemInstruction": system, "tools": write_tools(scenario)}
    return {"contents": history} | {key: value for key, value in optional.items() if value}


def write_choice(mode: str, tool: str | None) -> JSON:
    config: JSON = {"mode": "ANY" if mode == "required" else mode.upper()}
    if tool:
        config["allowedFunctionNames"] = [tool]
    return {"toolConfig": {"functionCallingConfig": config}}


def write_format(described: JSON) -> JSON:
    schema = {"responseJsonSchema": described["schema"]} if described else {}
    return {"generationConfig": {"responseMimeType": "application/json"} | schema}


def write_tools(scenario: Scenario) -> list[JSON]:
    declared = [
        {
            "name": tool.name,
            "description": tool.description,
            "parametersJsonSchema": tool.parameters,
        }
        for tool in scenario.tools
    ]
    return [{"functionDeclarations": declared}] if declared else []


def write_user(text: str) -> list[JSON]:
    return [{"role": "user", "parts": [{"text": text}]}]


def write_results(results: Sequence[tuple[Call, str]]) -> list[JSON]:
    listed = [
        {"functionResponse": _named(c) | {"response": {"output": text}}} for c, text in results
    ]
    return [{"role": "user", "parts": listed}]


def _named(call: Call) -> JSON:
    return {"name": call.name} | ({"id": call.id} if call.id else {})


def echo(body: JSON, name: str | None) -> list[JSON]:
    listed = shapes.at(body, "candidates.0.content.parts") or []
    if name is None:
        said = (part for part in listed if not part.get("thought"))
        listed = [{key: part[key] for key in part if key not in FIELDS} for part in said]
    return [{"role": "model", "parts": listed}]


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    """The first call is signed, or else the last part."""
    calls: list[JSON] = [
        {"functionCall": _named(call) | {"args": shapes.unpacked(call.arguments or "{}")}}
        for call in answer.calls
    ]
    said: list[JSON] = [{"text": answer.content or ""}] if answer.content or not calls else []
    if names:
        (calls or said)[0]["thoughtSignature"] = answer.signature
    asked = shapes.at(request.parameters, "generationConfig.thinkingConfig.includeThoughts")
    if names and asked and answer.reasoning:
        said.insert(0, {"text": answer.reasoning, "thought": True})
    content = {"role": "model", "parts": said + calls}
    counts = scripted.tokens(answer, request, names)
    return {
        "candidates": [{"content": content, "finishReason": "STOP", "index": 0}],
        "usageMetadata": {
            "promptTokenCount": counts.prompt,
            "candidatesTokenCount": counts.completion - counts.reasoning,
            "thoughtsTokenCount": counts.reasoning,
            "totalTokenCount": counts.total,
        },
        "modelVersion": request.model,
        "responseId": scripted.reply_id(),
    }


def split(body: JSON, request: Request) -> list[str]:
    """Text comes in pieces, with its signature after it on an empty part. A call comes whole."""
    pieces: list[JSON] = []
    ending = {"text": ""}
    for part in body["candidates"][0]["content"]["parts"]:
        if "text" not in part:
            pieces.append(part)
            continue
        unsigned = {key: part[key] for key in part if key != "thoughtSignature"}
        pieces += (unsigned | {"text": piece} for piece in sse.fragments(part["text"]))
        if unsigned != part:
            ending = part | {"text": ""}

    def chunk(part: JSON, **more: JSON) -> str:
        candidate = {"content": {"role": "model", "parts": [part]}, "index": 0}
        return sse.event(body | {"candidates": [candidate | more]})

    return [*map(chunk, pieces), chunk(ending, finishReason="STOP")]


def _plain_form(turn: JSON) -> JSON:
    return {"parts": [part for part in turn["parts"] if any(part.values())]}


def _restore(items: list[JSON], loss: Loss) -> list[JSON]:
    """A signature is a field of a part."""

    def signed(own: JSON, issued: JSON) -> JSON:
        name = next((key for key in _SIGNATURES if key in own), _SIGNATURES[0])
        return own | {name: issued[_SIGNATURES[0]]}

    issued, lost = loss.issued.raw["parts"], {value.block for value in loss.values}
    texts = [issued[number].get(_SIGNATURES[0]) for number in lost]
    own = [
        (at, {k: v for k, v in part.items() if not (k in _SIGNATURES and v in texts)})
        for at, item in enumerate(items)
        for part in (item["parts"] if isinstance(item["parts"], list) else [item["parts"]])
    ]
    return turns.regrouped(items, "parts", turns.interleaved(own, issued, lost, signed, _kind_of))


def _kind_of(part: JSON) -> str:
    held = (key for key in part if part[key] is not None and key not in _SIGNATURES)
    return "thought" if part.get("thought") else next(held, "text").replace("_", "").lower()


def _is_event(value: JSON) -> bool:
    first = parts.mapping(shapes.at(value, "candidates.0"))
    return bool(first.get("content")) and not (
        first.get("finishReason") or first.get("finish_reason")
    )


def _is_stream(chunks: list[JSON]) -> bool:
    """Of one answer's chunks, at most one has a finish reason."""
    fit = all(shapes.at(each, "candidates") or shapes.at(each, "usageMetadata") for each in chunks)
    endings = sum(bool(shapes.at(each, "candidates.0.finishReason")) for each in chunks)
    return bool(chunks) and fit and endings <= 1


def _from_chat(model: JSON, turn: Message) -> JSON:
    listed: list[JSON] = [{"text": turn.text}] if turn.text else []
    signed = {value.after_calls: value.text for value in turn.state if value.block < 0}
    for number, call in enumerate(turn.calls):
        arguments = parts.mapping(shapes.unpacked(call.arguments))
        listed.append({"functionCall": {"name": call.name, "args": arguments}})
        if signature := signed.get(number):
            listed[-1]["thoughtSignature"] = signature
    candidate = {"content": {"role": "model", "parts": listed}, "finishReason": "STOP"}
    return {"candidates": [candidate], "modelVersion": model}


def _write_turn(blocks: Sequence[Block]) -> list[JSON]:
    def written(block: Block) -> JSON:
        part: JSON = {"text": block.text}
        if call := block.call:
            part = {
                "functionCall": _named(call) | {"args": shapes.unpacked(call.arguments or "{}")}
            }
        elif block.is_reasoning:
            part["thought"] = True
        return part | ({"thoughtSignature": block.signature} if block.signature else {})

    return [{"role": "model", "parts": [*map(written, blocks)]}]


def _side_answer(incoming: Exchange, path: str, model: str) -> JSON:
    if not (asked := scripted.models_asked(incoming, path)):
        if not path.endswith(":countTokens"):
            return None
        body = _camel(json_text.loads(incoming.request))
        request = read_request("", body.get("generateContentRequest") or body)
        return {"totalTokens": scripted.prompt_tokens(request)}
    query = parse_qs(urlsplit(incoming.url).query)
    has_key = "x-goog-api-key" in incoming.request_headers or "key" in query
    if "/openai/" in path or not (has_key or re.search(r"/v1(beta|alph)", path)):
        return None
    one = {
        "name": f"models/{asked[1] or model}",
        "displayName": asked[1] or model,
        "inputTokenLimit": scripted.CONTEXT,
        "outputTokenLimit": scripted.OUTPUT,
        "supportedGenerationMethods": ["generateContent", "countTokens"],
    }
    return one if asked[1] else {"models": [one]}


DIALECT = Dialect(
    name=NAME,
    history=HISTORY,
    fields=FIELDS,
    usual_contract="gemini",
    url_variables={"GOOGLE_GEMINI_BASE_URL": ""},
    key_variable="GOOGLE_API_KEY",
    layout=LAYOUT,
    arguments_form="value",
    harmless=Harmless(
        _plain_form,
        arguments=("args",),
        may_be_added=("id",),
        never_state=("inlineData", "fileData"),
    ),
    serves=serves,
    recognises=recognises,
    read_request=read_request,
    read_reply=read_reply,
    finish_of_each=lambda body: [each.get("finishReason") for each in body.get("candidates") or ()],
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
        envelope="usageMetadata modelVersion candidates error",
        members={
            "candidates": "index content finishReason continuationToken",
            "usageMetadata": "promptTokenCount candidatesTokenCount thoughtsTokenCount "
            "totalTokenCount",
        },
    ),
    join_parts=lambda first, rest: _read_message(None, "assistant", [first.raw, rest.raw]),
    streams_as_array=True,
    is_event=_is_event,
    is_stream=_is_stream,
    fits_history=lambda items: parts.any_has(items, "parts"),
    from_chat=_from_chat,
    side_answer=_side_answer,
    write_turn=_write_turn,
)
