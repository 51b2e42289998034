"""Amazon Bedrock's Converse. A block has no type: its one key says what it is."""

from collections.abc import Sequence
from urllib.parse import quote

from replay.dialects import bedrock, converse_stream, estimated_usage, parts
from replay.dialects.keys import Keys
from replay.model import JSON, Answer, Call, Message, Reply, Request, Scenario, Usage
from replay.wire import shapes, urls

NAME = "converse"
HISTORY = "messages"
FIELDS = ("reasoningContent", "signature", "redactedContent")
USUAL_CONTRACT = "bedrock-claude"
URL_VARIABLES = dict.fromkeys(
    (
        "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
        "AWS_BEDROCK_RUNTIME_ENDPOINT",  # LiteLLM
        "ANTHROPIC_BEDROCK_BASE_URL",
    ),
    "",
)
KEY_VARIABLE = "AWS_BEARER_TOKEN_BEDROCK"
STREAMS_AS_ARRAY = False
KEYS = Keys(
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
merge, split = converse_stream.merge, converse_stream.split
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
    turns = parts.turns(body[HISTORY], lambda raw: str(raw.get("role")))
    return Request(
        NAME,
        model=(found and found.model) or str(body.get("modelId") or ""),
        stream=bool(found and found.stream),
        messages=tuple(_read_message(*turn) for turn in turns),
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


def route(base: str, model: str, stream: bool) -> str:
    return urls.join(base, f"/model/{quote(model, safe='')}/converse{'-stream' * stream}")


def headers(key: str | None) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"} if key else {}


def write_request(scenario: Scenario, model: str, history: list[JSON]) -> JSON:
    tools = write_tools(scenario)
    optional = {
        "system": scenario.system and [{"text": scenario.system}],
        "toolConfig": tools and {"tools": tools},
    }
    return {HISTORY: history} | {key: value for key, value in optional.items() if value}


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


def write_reply(answer: Answer, request: Request, names: Sequence[str]) -> JSON:
    blocks: list[JSON] = []
    if answer.reasoning is not None and "reasoningContent" in names:
        shown = shapes.at(request.parameters, "additionalModelRequestFields.thinking.display")
        text = {"text": "" if shown == "omitted" else answer.reasoning}
        signed = {"signature": answer.signature} if "signature" in names else {}
        blocks.append({"reasoningContent": {"reasoningText": text | signed}})
    elif answer.reasoning is not None and "redactedContent" in names:
        blocks.append({"reasoningContent": {"redactedContent": answer.signature}})
    if answer.content:
        blocks.append({"text": answer.content})
    for call in answer.calls:
        arguments = shapes.unpacked(call.arguments or "{}")
        blocks.append({"toolUse": {"toolUseId": call.id, "name": call.name, "input": arguments}})
    counts = estimated_usage.tokens(answer, request, names)
    return {
        "output": {"message": {"role": "assistant", "content": blocks}},
        "stopReason": "tool_use" if answer.calls else "end_turn",
        "usage": {
            "inputTokens": counts.prompt,
            "outputTokens": counts.completion,
            "totalTokens": counts.total,
        },
        "metrics": {"latencyMs": 0},
        "additionalModelResponseFields": {"id": estimated_usage.reply_id()},
    }
