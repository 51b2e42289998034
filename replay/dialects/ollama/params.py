"""How Ollama's own API asks for JSON. It leaves calls to the model."""

from replay.model import JSON


def tool_choice(mode: str, tool: str | None) -> JSON:
    return {} if mode == "auto" else None


def answer_format(described: JSON) -> JSON:
    return {"format": described["schema"] if described else "json"}
