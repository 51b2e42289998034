"""Amazon Bedrock's Converse. A block has no type: its one key says what it is."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from replay.dialects import bedrock, parts, scripted, turns
from replay.dialects.converse import stream
from replay.dialects.dialect import (
    Dialect,
    Harmless,
    Layout,
    Loss,
    Shortening,
)
from replay.model import JSON, Answer, Call, Message, Reply, Request, Scenario, Usage
from replay.wire import shapes, urls

NAME = "converse"
HISTORY = "messages"
FIELDS = ("reasoningContent", "signature", "redactedContent")
LAYOUT = Layout(
    settings=(
        *("outputConfig.effort", "inferenceConfig.temperature", "inferenceConfig.topP"),
        *(
            f"additionalModelRequestFields.{key}"
            for key in (
                *(
                    "thinking.type",
                    "thinking.budget_tokens",
                    "thinking.display",
                    "reasoning_effort",
                ),
                *(
                    "reasoning_config.type",
                    "reasoning_config.budget_tokens",
                    "output_config.effort",
                ),
                *("reasoningConfig.type", "reasoningConfig.maxReasoningEffort"),
            )
        ),
    ),
    token_limit=("inferenceConfig.maxTokens",),
    thinking_budget=(
        "additionalModelRequestFields.thinking.budget_tokens",
        "additionalModelRequestFields.reasoning_config.budget_tokens",
    ),
    one_call=(("additionalModelRequestFields.tool_choice.disable_parallel_tool_use", True),),
    tools=("toolConfig.tools",),
    schema=("inputSchema",),
    how_to_answer=("modelId|requestMetadata|(inference|output)_?[cC]onfig",),
    model_roles=("assistant",),
    said=("text",),
    holds_blocks=("content", "toolResult", "system", "tools", "toolConfig"),
    call_ids=("toolUseId",),
    inert_keys=(
        "reasoningContent reasoningText redactedContent toolResult toolSpec toolUse toolUseId",
    ),
    turn=("output",),
    finished=("end_turn",),
    calling=("tool_use",),
    at_token_limit=("max_tokens",),
    other_finishes=("stop_sequence",),
    events=(
        "message(Start|Stop)|contentBlock(Start|Delta|Stop)|metadata",
        "text|toolUse|toolResult|reasoningContent|citation|image",
    ),
    end_marks=('"stopReason": ?"',),
    system=("system",),
    per_request=("requestMetadata",),
    labels=("requestMetadata",),
    tool_choice=("toolConfig.toolChoice",),
    call_settings=("toolChoice",),
    forced_tool=("toolConfig.toolChoice.tool.name",),
    answer_schema=("outputConfig.textFormat.structure.jsonSchema.schema",),
    tool_wrappers=("toolSpec",),
    cache_markers=("cachePoint",),
    call_data=("input",),
    json_blocks=("json",),
    withheld=(
        "content_filtered",
        "guardrail_intervened",
        "malformed_tool_use",
        "malformed_model_output",
    ),
    body_marks=(HISTORY, "output"),
    answer=("output",),
    words=(
        "amazon apac au bedrock ca citation converse eu exception global inference invoke invoked",
        "jp latency metrics moonshot ms point router spec throttling trace us validation write",
    ),
    model=("modelId", "invokedModelId"),
    results=("json",),
    blocks=("text", "json", "toolUse", "toolResult", "citationsContent", "cachePoint"),
    keywords=(r"contentBlockIndex=\d{1,2}", "status=success"),
    deltas=("delta",),
    texts=("text",),
    arguments=("input",),
    unsplit=("toolResult", "citation"),
    address=("contentBlockIndex",),
)
_OWN_PARAMETERS = ("modelId", "inferenceConfig", "toolConfig", "additionalModelRequestFields")


def recognises(body: JSON) -> bool:
    if not parts.any_has(body.get(HISTORY), "role"):
        return False
    first = shapes.at(body, "messages.0.content.0")
    untyped = isinstance(first, dict) and "type" not in first
    return untyped or any(key in body for key in _OWN_PARAMETERS)


def serves(path: str) -> bool:
    return bool((found := bedrock.route_at(path)) and not found.invokes)


def read_request(path: str, body: JSON) -> Request:
    found = bedrock.route_at(path)
    grouped = parts.turns(body[HISTORY], lambda raw: str(raw.get("role")))
    return Request(
        NAME,
        model=(found and found.model) or str(body.get("modelId") or ""),
        stream=bool(found and found.stream),
        messages=tuple(_read_message(*turn) for turn in grouped),
        offers_tools=bool(shapes.at(body, "toolConfig.tools")),
        parameters=parts.without(body, HISTORY),
        system=parts.text_of(body.get("system")),
    )


def read_reply(body: JSON) -> Reply:
    inputs = ("input", "cacheReadInput", "cacheWriteInput")
    usage = Usage(
        parts.total(*(parts.count(body.get("usage"), f"{name}Tokens") for name in inputs)),
        parts.count(body.get("usage"), "outputTokens"),
    )
    message = _read_message(None, "assistant", [body["output"]["message"]])
    routed_to = shapes.at(body, "trace.promptRouter.invokedModelId")
    return Reply(message, None, body.get("stopReason"), routed_to, body, usage)


def _read_message(index: int | None, role: str, raws: list[JSON]) -> Message:
    blocks = [block for raw in raws for block in raw.get("content") or ()]
    draft = parts.Draft().read(blocks, _read_block)
    return draft.message(index, role, {"role": role, "content": blocks})


def _read_block(draft: parts.Draft, block: JSON) -> None:
    draft.fields += (key for key, value in block.items() if value is not None)
    if reasoning := block.get("reasoningContent"):
        if (readable := reasoning.get("reasoningText")) is not None:
            draft.hold("reasoningContent", readable.get("text"), "reasoning")
            if "signature" in readable:
                draft.hold("signature", readable["signature"], "signature")
        if reasoning.get("redactedContent") is not None:
            draft.hold("redactedContent", reasoning["redactedContent"], "encrypted")
    if block.get("text") is not None or block.get("citationsContent"):
        draft.texts.append(text_in(block))
    if call := block.get("toolUse"):
        if call.get("type") == "server_tool_use":
            draft.server_calls.append(str(call.get("toolUseId")))
        else:
            draft.calls.append(parts.call(*map(call.get, ("toolUseId", "name", "input"))))
    if (result := block.get("toolResult")) and result.get("toolUseId") not in draft.server_calls:
        held = (each.get("text") or each.get("json") for each in result.get("content") or ())
        draft.answer(result.get("toolUseId"), "".join(map(parts.text_of, held)))


def text_in(block: JSON) -> str:
    return parts.text_of(block.get("text") or shapes.at(block, "citationsContent.content"))


def route(base: str, model: str, streamed: bool) -> str:
    verb = "converse-stream" if streamed else "converse"
    return urls.join(base, f"/model/{quote(model, safe='')}/{verb}")


def headers(key: str | None) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"} if key else {}


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    tools = write_tools(scenario)
    optional = {
        "system": scenario.system and [{"text": scenario.system}],
        "toolConfig": tools and {"tools": tools},
    }
    return {HISTORY: history} | {key: value for key, value in optional.items() if value}


def write_choice(mode: str, tool: str | None) -> JSON:
    if mode == "none":
        return None
    choice = {"tool": {"name": tool}} if tool else {"any" if mode == "required" else mode: {}}
    return {"toolConfig": {"toolChoice": choice}}


def write_format(described: JSON) -> JSON:
    if described is None:
        return None
    named = {"name": described.get("name", "answer"), "schema": json.dumps(described["schema"])}
    text_format = {"type": "json_schema", "structure": {"jsonSchema": named}}
    return {"outputConfig": {"textFormat": text_format}}


def write_tools(scenario: Scenario) -> list[JSON]:
    """Bedrock refuses an empty description."""
    return [
        {
            "toolSpec": {"name": tool.name, "inputSchema": {"json": tool.parameters}}
            | ({"description": tool.description} if tool.description else {})
        }
        for tool in scenario.tools
    ]


def write_user(text: str) -> list[JSON]:
    return [{"role": "user", "content": [{"text": text}]}]


def write_results(results: Sequence[tuple[Call, str]]) -> list[JSON]:
    blocks = [
        {"toolResult": {"toolUseId": call.id, "content": [{"text": text}]}}
        for call, text in results
    ]
    return [{"role": "user", "content": blocks}]


def echo(body: JSON, name: str | None) -> list[JSON]:
    """Some models issue an empty text block, which Bedrock does not take back."""
    issued = (block for block in body["output"]["message"]["content"] if block != {"text": ""})
    blocks = [block for block in issued if name or "reasoningContent" not in block]
    return [{"role": "assistant", "content": blocks}]


def _reasoning_text(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    shown = shapes.at(request.parameters, "additionalModelRequestFields.thinking.display")
    text = {"text": "" if shown == "omitted" else answer.reasoning}
    signed = {"signature": answer.signature} if "signature" in names else {}
    return {"reasoningContent": {"reasoningText": text | signed}}


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    blocks: list[JSON] = []
    if answer.reasoning is not None and "reasoningContent" in names:
        blocks.append(_reasoning_text(answer, request, names))
        if answer.several_blocks and "signature" in names:
            redacted = answer.next_block
            blocks.append({"reasoningContent": {"redactedContent": redacted.signature}})
            blocks.append(_reasoning_text(redacted.next_block, request, names))
    elif answer.reasoning is not None and "redactedContent" in names:
        blocks.append({"reasoningContent": {"redactedContent": answer.signature}})
    if answer.content:
        blocks.append({"text": answer.content})
    for call in answer.calls:
        arguments = shapes.unpacked(call.arguments or "{}")
        blocks.append({"toolUse": {"toolUseId": call.id, "name": call.name, "input": arguments}})
    counts = scripted.tokens(answer, request, names)
    return {
        "output": {"message": {"role": "assistant", "content": blocks}},
        "stopReason": "tool_use" if answer.calls else "end_turn",
        "usage": {
            "inputTokens": counts.prompt,
            "outputTokens": counts.completion,
            "totalTokens": counts.total,
        },
        "metrics": {"latencyMs": 0},
        "additionalModelResponseFields": {"id": scripted.reply_id()},
    }


def _plain_form(turn: JSON) -> JSON:
    def plain(block: JSON) -> JSON:
        if cited := shapes.at(block, "citationsContent.citations"):
            return {"text": text_in(block), "citations": cited}
        return {key: value for key, value in block.items() if value is not None}

    blocks = [plain(block) for block in turn["content"] if "cachePoint" not in block]
    runs = shapes.runs(blocks, lambda block: turns.is_text(block) and len(block) == 1)
    return {"content": [{"text": "".join(b["text"] for b in r)} if r[1:] else r[0] for r in runs]}


def _restore(items: list[JSON], loss: Loss) -> list[JSON]:
    return turns.in_content(items, loss.issued.raw["content"], loss, LAYOUT)


def _declared_tools(request: Request) -> list[JSON]:
    listed = parts.mappings(shapes.at(request.parameters, "toolConfig.tools"))
    return [*filter(None, map(_from_spec, listed))]


def _from_spec(tool: JSON) -> JSON:
    """Return a tool as the other dialects write it. A cache point is None."""
    if isinstance(spec := tool.get("toolSpec"), dict):
        return spec | {"parameters": shapes.at(spec, "inputSchema.json")}
    name = shapes.at(tool, "systemTool.name")
    return name and {"type": "systemTool", "name": name}


DIALECT = Dialect(
    name=NAME,
    history=HISTORY,
    fields=FIELDS,
    redacted_field="redactedContent",
    usual_contract="bedrock-claude",
    url_variables=dict.fromkeys(
        (
            "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
            "AWS_BEDROCK_RUNTIME_ENDPOINT",  # LiteLLM
            "ANTHROPIC_BEDROCK_BASE_URL",
        ),
        "",
    ),
    key_variable="AWS_BEARER_TOKEN_BEDROCK",
    layout=LAYOUT,
    arguments_form="value",
    harmless=Harmless(
        _plain_form,
        arguments=("input",),
        may_be_left_out=("type",),
        never_state=("citations", "image", "toolResult"),
    ),
    serves=serves,
    recognises=recognises,
    read_request=read_request,
    read_reply=read_reply,
    merge=stream.merge,
    event_types=stream.event_types,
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
    split=stream.split,
    restore=_restore,
    shortening=Shortening(
        envelope="usage output error stopReason trace",
        members={
            "usage": "inputTokens outputTokens totalTokens cacheReadInputTokens "
            "cacheWriteInputTokens"
        },
    ),
    on_invoke_model=True,
    state_leads="content",
    declared_tools=_declared_tools,
)
