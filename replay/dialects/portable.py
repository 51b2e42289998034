"""What a recorded request may bring to another endpoint.

It may be a stranger's, and a gateway obeys `api_base` as it obeys `temperature`. So these are lists
of what is known to be safe, and anything else stays behind.
"""

from collections.abc import Iterable, Iterator

from replay.dialects import offered_tools, parts
from replay.model import JSON, Request, Tool
from replay.wire import shapes

SETTINGS = (
    *("temperature", "top_p", "top_k", "reasoning_effort", "reasoning_format", "reasoning_split"),
    *("enable_thinking", "preserve_thinking", "clear_thinking", "include_reasoning"),
    *(f"thinking.{key}" for key in ("type", "budget_tokens", "display", "clear_thinking", "keep")),
    *(f"reasoning.{key}" for key in ("effort", "summary", "enabled", "max_tokens", "context")),
    *(f"chat_template_kwargs.{key}thinking" for key in ("", "enable_", "preserve_", "clear_")),
    *("output_config.effort", "outputConfig.effort"),
    *("inferenceConfig.temperature", "inferenceConfig.topP"),
    *(
        f"additionalModelRequestFields.{key}"
        for key in (
            *("thinking.type", "thinking.budget_tokens", "thinking.display", "reasoning_effort"),
            *("reasoning_config.type", "reasoning_config.budget_tokens", "output_config.effort"),
            *("reasoningConfig.type", "reasoningConfig.maxReasoningEffort"),
        )
    ),
    *("think", "options.temperature", "options.top_p", "options.top_k", "thinking.token_budget"),
    *(f"generation_config.{key}" for key in ("thinking_level", "thinking_summaries")),
    *(f"generationConfig.{key}" for key in ("temperature", "topP", "topK")),
    *(
        f"generationConfig.thinkingConfig.{key}"
        for key in ("includeThoughts", "thinkingBudget", "thinkingLevel")
    ),
)
"""How the model thinks and samples, which holds for a whole conversation."""
THINKING = (
    *("thinking", "reasoning", "reasoning_effort", "enable_thinking", "chat_template_kwargs"),
    *("include_reasoning", "thinking_token_budget", "think"),
)
"""The top-level parameters that control thinking, which a result's provenance shows."""
IN_BASELINES = (
    *("model", "stream", "tool_choice", "parallel_tool_calls", "thinking", "reasoning"),
    *("reasoning_effort", "chat_template_kwargs", "think"),
)
"""The parameters whose values a baseline keeps. Of any other, it keeps only the name."""
AT_TOKEN_LIMIT = ("length", "max_tokens", "max_output_tokens", "MAX_TOKENS", "incomplete")
"""The finish reasons of an answer that used up the tokens that it was allowed."""
WORDS = ("content", "text", "message", "model_output")
"""The fields of a turn that hold what the model says to the user."""
SYSTEM = ("system", "instructions", "systemInstruction", "system_instruction")
SCHEMA = offered_tools.SCHEMA


def settings(request: Request, paths: Iterable[str] = SETTINGS) -> dict[str, JSON]:
    """Only single values, so that nothing else can ride inside one."""
    kept: dict[str, JSON] = {}
    for path in paths:
        *above, key = path.split(".")
        given, holder = request.parameters, kept
        for name in (*above, key):
            given = given.get(name) if isinstance(given, dict) else None
        if isinstance(given, str | int | float):
            for name in above:
                holder = holder.setdefault(name, {})
            holder[key] = given
    return kept


def system_prompt(request: Request) -> str:
    given = (request.parameters.get(key) for key in SYSTEM)
    texts = [parts.text_of(e.get("parts", [e]) if isinstance(e, dict) else e) for e in given]
    texts += (each.text or "" for each in request.messages if each.role == "system")
    return "\n\n".join(filter(None, texts))


def tools(request: Request) -> Iterator[Tool]:
    """The functions that the client runs. A tool that the server runs is left out."""
    for name, each in offered_tools.of_client(request).items():
        plain = _lowered(self_contained(each.schema)) or {"type": "object", "properties": {}}
        yield Tool(name, parts.text_of(each.declaration.get("description")), plain, each.read_only)


def without_tools(request: Request) -> JSON:
    holder = "toolConfig" if shapes.at(request.parameters, "toolConfig.tools") else "tools"
    return {key: value for key, value in request.parameters.items() if key != holder}


def self_contained(schema: JSON) -> JSON:
    """Without a reference that a server might fetch."""
    if isinstance(schema, list):
        return [self_contained(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: self_contained(each)
        for key, each in schema.items()
        if not (key[:1] == "$" and isinstance(each, str) and each[:1] != "#")
    }


def _lowered(value: JSON, key: str = "") -> JSON:
    """Gemini's `OBJECT` is everyone else's `object`."""
    if isinstance(value, list):
        return [_lowered(each) for each in value]
    if isinstance(value, dict):
        return {name: _lowered(each, name) for name, each in value.items()}
    return value.lower() if key == "type" and isinstance(value, str) else value


def tool_names(request: Request) -> Iterator[str]:
    """Yield the name of every tool on offer, whoever runs it."""
    return _names(offered_tools.declared(request))


def _names(tools: JSON) -> Iterator[str]:
    if isinstance(tools, dict) and isinstance(tools.get("name"), str):
        yield tools["name"]
        yield from _names(tools.get("tools"))
    elif isinstance(tools, dict | list):
        for each in tools.values() if isinstance(tools, dict) else tools:
            yield from _names(each)


def signed_parameters(request: Request) -> dict[str, JSON]:
    """Return the parameters that a signature may be bound to, each in one spelling.

    A cache marker may move, and a text may be written as a block.
    """

    def plain(value: JSON) -> JSON:
        if isinstance(value, str):
            value = [{"type": "text", "text": value}] if value else []
        items = value if isinstance(value, list) else []
        return [e | {"cache_control": None} if isinstance(e, dict) else e for e in items]

    return {key: plain(request.parameters.get(key)) for key in ("system", "tools")}


FINAL_ANSWER_TOOLS = ("final_answer", "final_result")
"""The tools by which agent frameworks take the answer, where a request demands a call."""
_CHOICE = (
    *("tool_choice.type", "tool_choice", "toolConfig.functionCallingConfig.mode"),
    "generation_config.tool_choice",
)
_FORCED = (
    *("tool_choice.function.name", "tool_choice.name"),
    "toolConfig.functionCallingConfig.allowedFunctionNames",
    "toolConfig.toolChoice.tool.name",
)
_LIMITS = (
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
    "generationConfig.maxOutputTokens",
    *("options.num_predict", "generation_config.max_output_tokens"),
    "inferenceConfig.maxTokens",
)
_ANSWER_SCHEMAS = (
    *("response_format.json_schema.schema", "text.format.schema", "output_config.format.schema"),
    *("output_format.schema", "generationConfig.responseJsonSchema"),
    "generationConfig.responseSchema",
    "outputConfig.textFormat.structure.jsonSchema.schema",
    *("response_format.schema", "format"),
)
_JSON_MODES = (
    "response_format.type",
    "text.format.type",
    "generationConfig.responseMimeType",
    "format",
)


def allows_calls(request: Request) -> bool:
    """Return whether the model may call a client's tool. A request for one token is a ping."""
    return any(tools(request)) and _choice(request) != "none" and _first(request, _LIMITS) != 1


def final_answer_tools(request: Request) -> list[Tool]:
    demanded = _choice(request) in ("required", "any", "function", "tool")
    return [tool for tool in tools(request) if demanded and tool.name in FINAL_ANSWER_TOOLS]


def forced_tool(request: Request) -> str | None:
    """Return the name of the one tool that the request demands a call to, if it names one."""
    named = _first(request, _FORCED)
    name = named[0] if isinstance(named, list) and len(named) == 1 else named
    return name if isinstance(name, str) else None


def answer_schema(request: Request) -> JSON:
    """Return the schema that the answer must fit, `{}` for any JSON, or None for plain text."""
    if isinstance(schema := shapes.unpacked(_first(request, _ANSWER_SCHEMAS)), dict):
        return _lowered(schema)
    return {} if "json" in str(_first(request, _JSON_MODES)) else None


def _choice(request: Request) -> str:
    keyed = offered_tools.mappings(shapes.at(request.parameters, "toolConfig.toolChoice"))
    words = (word for each in keyed for word in each)
    return str(_first(request, _CHOICE) or next(words, "auto")).lower()


def _first(request: Request, paths: Iterable[str]) -> JSON:
    return next(filter(None, (shapes.at(request.parameters, path) for path in paths)), None)
