"""How Gemini asks for a call or for JSON."""

from replay.model import JSON


def tool_choice(mode: str, tool: str | None) -> JSON:
    config: JSON = {"mode": "ANY" if mode == "required" else mode.upper()}
    if tool:
        config["allowedFunctionNames"] = [tool]
    return {"toolConfig": {"functionCallingConfig": config}}


def answer_format(described: JSON) -> JSON:
    schema = {"responseJsonSchema": described["schema"]} if described else {}
    return {"generationConfig": {"responseMimeType": "application/json"} | schema}
