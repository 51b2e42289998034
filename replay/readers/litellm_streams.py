"""A streamed answer in the endpoint's dialect, from the Chat form that LiteLLM merged it into."""

from replay.dialects import Dialect
from replay.model import JSON
from replay.readers.bodies import as_text, mapping, objects
from replay.wire import shapes


def as_issued(answer: dict[str, JSON], dialect: Dialect) -> JSON:
    """Return None if this dialect's answer can't be told from its Chat form."""
    choice = next(iter(objects(answer.get("choices"))), {})
    write = {"messages": _messages, "gemini": _gemini}.get(dialect.NAME)
    return write(answer, mapping(choice.get("message"))) if write and choice else None


def _messages(answer: dict[str, JSON], message: dict[str, JSON]) -> JSON:
    text = [{"type": "text", "text": message["content"]}] if message.get("content") else []
    calls = [
        {"type": "tool_use", "id": call.get("id"), "name": name, "input": arguments}
        for call, name, arguments in _calls(message)
    ]
    return {
        "role": "assistant",
        "model": answer.get("model"),
        "content": [*objects(message.get("thinking_blocks")), *text, *calls],
        "stop_reason": "tool_use" if calls else "end_turn",
    }


def _gemini(answer: dict[str, JSON], message: dict[str, JSON]) -> JSON:
    parts: list[JSON] = [{"text": message["content"]}] if message.get("content") else []
    for call, name, arguments in _calls(message):
        signature = shapes.at(call, "provider_specific_fields.thought_signature")
        signature = signature or as_text(call.get("id")).partition("__thought__")[2]
        signed = {"thoughtSignature": signature} if signature else {}
        parts.append({"functionCall": {"name": name, "args": arguments}} | signed)
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
    return {"candidates": [candidate], "modelVersion": answer.get("model")}


def _calls(message: dict[str, JSON]) -> list[tuple[dict[str, JSON], JSON, JSON]]:
    functions = (
        (each, mapping(each.get("function"))) for each in objects(message.get("tool_calls"))
    )
    return [(call, each.get("name"), mapping(each.get("arguments"))) for call, each in functions]
