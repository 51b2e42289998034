"""A stranger's request as it came, less whatever could make a server fetch or run anything."""

import json

from replay.dialects import DIALECTS, portable
from replay.model import JSON, Request, Scenario
from replay.wire import shapes

_SINGLE = (
    *portable.SETTINGS,
    *("max_tokens", "max_completion_tokens", "max_output_tokens", "parallel_tool_calls", "store"),
    *("generationConfig.maxOutputTokens", "toolConfig.functionCallingConfig.mode"),
    "inferenceConfig.maxTokens",
)
_NESTED = (*portable.SYSTEM, "tools", "tool_choice")
_KEYS = """
arguments call_id content data description encrypted_content extra_content format function
functionCall functionDeclarations functionResponse function_call function_declarations
function_response google id index is_error name output parts phase provider_specific_fields
reasoning_details refusal role signature status strict summary text thinking thinking_blocks thought
thoughtSignature thought_signature tool_call_id tool_calls tool_use_id type
result tool_name tool_plan
reasoningContent reasoningText redactedContent toolResult toolSpec toolUse toolUseId
"""
_TYPES = """
any auto custom custom_tool_call custom_tool_call_output function function_call function_call_output
input_text message none output_text reasoning reasoning.encrypted reasoning.summary reasoning.text
reasoning_text redacted_thinking summary_text text thinking tool tool_result tool_use
function_result model_output thought user_input
"""
_DATA = ("input", "args", "response", "arguments", "result")
"""A call's arguments and a result, which the server only shows to the model."""
_OPAQUE = "reasoning.encrypted_content"


def resent(request: Request, text: str, model: str) -> tuple[JSON, list[str]]:
    """The body for `model`, and the names of what was left out of it."""
    left: list[str] = []
    known, types = _KEYS.split(), _TYPES.split()

    def plain(value: JSON) -> JSON:
        if isinstance(value, list):
            return [kept for each in value if (kept := plain(each)) != {}]
        if not isinstance(value, dict):
            return value
        if value.get("type") not in (None, *types):
            left.append(str(value["type"]))
            return {}
        kept = {}
        for key, each in value.items():
            if key in (*portable.SCHEMA, "inputSchema"):
                kept[key] = portable.self_contained(each)
            elif key == "json" or (key in _DATA and "name" in value and "role" not in value):
                kept[key] = each
            elif key in known or (shapes.is_state((key,)) and isinstance(each, str | None)):
                kept[key] = plain(each)
            else:
                left.append(key)
        return kept

    dialect, given = DIALECTS[request.dialect], request.parameters
    history = plain(json.loads(text).get(dialect.HISTORY) or [])
    body = dialect.write_request(Scenario("", (), request.stream), model, history)
    body |= {key: kept for key in _NESTED if (kept := plain(given.get(key)))}
    if tools := plain(shapes.at(given, "toolConfig.tools")):
        body["toolConfig"] = {"tools": tools}
    body |= portable.settings(request, _SINGLE)
    if isinstance(given.get("include"), list) and _OPAQUE in given["include"]:
        body["include"] = [_OPAQUE]
    for key, value in given.items():
        if value and key not in (*_NESTED, "model") and body.get(key) != value:
            left.append(key)
    return body, list(dict.fromkeys(left))
