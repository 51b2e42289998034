"""The scenario for a chain that names none: one call to the first tool that it offers."""

from replay.config.scenarios import ScenarioFile, build
from replay.dialects import portable
from replay.model import JSON, Request, Scenario, Tool

_SAMPLES: dict[str, JSON] = {"integer": 1, "number": 1, "boolean": True, "null": None}
_DEEPEST = 8


def tool_loop(request: Request | None = None) -> Scenario:
    """Return the scenario. Until a request offers tools, its call names a placeholder tool."""
    tool = (request and portable.first_tool(request)) or Tool("tool", "", {})
    schema = tool.parameters
    call = {"name": tool.name, "arguments": _sample({"type": "object"} | schema, schema, 0)}
    steps = [
        {"user": "(the chain's own prompt)"},
        {"assistant": {"reasoning": "A tool can settle this, so I call it.", "tool_calls": [call]}},
        {"tool": {"name": tool.name, "result": "(the chain's own result)"}},
        {"assistant": {"reasoning": "The result is all that I needed.", "content": "Done."}},
    ]
    spec = ScenarioFile.model_validate({"tools": [{"name": tool.name}], "steps": steps})
    return build("tool-loop", spec, stream=False)


def _sample(schema: JSON, root: JSON, depth: int) -> JSON:
    """Return a value of the schema's type, with only the properties that it requires."""
    if not isinstance(schema, dict) or depth > _DEEPEST:
        return None
    if "const" in schema:
        return schema["const"]
    if given := schema.get("enum") or schema.get("examples"):
        return given[0]
    if reference := schema.get("$ref"):
        named = root.get("$defs") or root.get("definitions") or {}
        return _sample(named.get(reference.rpartition("/")[2]), root, depth + 1)
    if choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return _sample(choices[0], root, depth + 1)
    kinds = schema.get("type") or "string"
    kind = (kinds if isinstance(kinds, str) else kinds[0]).lower()
    if kind == "object":
        properties, required = schema.get("properties") or {}, schema.get("required") or ()
        return {name: _sample(properties.get(name, {}), root, depth + 1) for name in required}
    if kind == "array":
        return [_sample(schema.get("items", {}), root, depth + 1)]
    return schema.get("minimum", _SAMPLES.get(kind, "example"))
