"""What a request asks for, in any dialect, and what of that it may bring to another endpoint.

It may be a stranger's, and a gateway obeys `api_base` as it obeys `temperature`. So only what a
dialect declares to be safe is brought along.
"""

from collections.abc import Iterable, Iterator

from replay.dialects import offered_tools, parts
from replay.dialects.registry import ALL_KEYS, DIALECTS
from replay.model import JSON, Request, Tool
from replay.wire import shapes

FINAL_ANSWER_TOOLS = ("final_answer", "final_result")
"""The tools by which agent frameworks take the answer, where a request demands a call."""
_USER_LABELS = (*ALL_KEYS.end_user, "userId", "end_user", "end_user_id", "trace_user_id")


def settings(request: Request, paths: Iterable[str] = ALL_KEYS.settings) -> dict[str, JSON]:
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
    given = (request.parameters.get(key) for key in ALL_KEYS.system)
    texts = [parts.text_of(_blocks_in(e) if isinstance(e, dict) else e) for e in given]
    texts += (each.text or "" for each in request.messages if each.role == "system")
    return "\n\n".join(filter(None, texts))


def _blocks_in(holder: JSON) -> JSON:
    return next((holder[key] for key in ALL_KEYS.holds_blocks if key in holder), [holder])


def tools(request: Request) -> Iterator[Tool]:
    """The functions that the client runs. A tool that the server runs is left out."""
    for name, each in offered_tools.of_client(_declared(request), ALL_KEYS).items():
        plain = _lowered(self_contained(each.schema)) or {"type": "object", "properties": {}}
        yield Tool(name, parts.text_of(each.declaration.get("description")), plain, each.read_only)


def server_tools(request: Request) -> set[str]:
    """Return the names and types of the tools that the server runs."""
    declared = _declared(request)
    own = (tool for tool in declared if not offered_tools.of_client(tool, ALL_KEYS))
    names = {str(name) for tool in own for name in (tool.get("name"), tool.get("type")) if name}
    return names - offered_tools.of_client(declared, ALL_KEYS).keys()


def _declared(request: Request) -> list[JSON]:
    """Return every tool that the request offers, whoever runs it."""
    dialect = DIALECTS[request.dialect]
    if dialect.declared_tools:
        return dialect.declared_tools(request)
    return parts.mappings(_first(request, dialect.layout.tools))


def without_tools(request: Request) -> JSON:
    holders = {path.partition(".")[0] for path in DIALECTS[request.dialect].layout.tools}
    return {key: value for key, value in request.parameters.items() if key not in holders}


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
    return _names(_declared(request))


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

    unmarked = dict.fromkeys(DIALECTS[request.dialect].layout.cache_markers)

    def plain(value: JSON) -> JSON:
        if isinstance(value, str):
            value = [{"type": "text", "text": value}] if value else []
        items = value if isinstance(value, list) else []
        blocks = (e | unmarked if isinstance(e, dict) else e for e in items)
        return [each for each in blocks if each != unmarked]

    return {key: plain(request.parameters.get(key)) for key in ALL_KEYS.signed}


def allows_calls(request: Request) -> bool:
    """Return whether the model may call a client's tool. A request for one token is a ping."""
    return (
        bool(offered_tools.of_client(_declared(request), ALL_KEYS))
        and _choice(request) != "none"
        and _first(request, ALL_KEYS.token_limit) != 1
    )


def final_answer_tools(request: Request) -> list[Tool]:
    demanded = _choice(request) in ("required", "any", "function", "tool")
    return [tool for tool in tools(request) if demanded and tool.name in FINAL_ANSWER_TOOLS]


def forced_tool(request: Request) -> str | None:
    """Return the name of the one tool that the request demands a call to, if it names one."""
    named = _first(request, ALL_KEYS.forced_tool)
    name = named[0] if isinstance(named, list) and len(named) == 1 else named
    return name if isinstance(name, str) else None


def answer_schema(request: Request) -> JSON:
    """Return the schema that the answer must fit, `{}` for any JSON, or None for plain text."""
    if isinstance(schema := shapes.unpacked(_first(request, ALL_KEYS.answer_schema)), dict):
        return _lowered(schema)
    return {} if "json" in str(_first(request, ALL_KEYS.json_mode)) else None


def _choice(request: Request) -> str:
    given = _first(request, ALL_KEYS.tool_choice) or "auto"
    return str(next(iter(given)) if isinstance(given, dict) else given).lower()


def _first(request: Request, paths: Iterable[str]) -> JSON:
    return next(filter(None, (shapes.at(request.parameters, path) for path in paths)), None)


def end_user(body: JSON) -> str:
    """Return every name that a request gives its end user, as one text. It is empty for none."""
    names = [body.get(key) for key in ALL_KEYS.end_user]
    for group in ALL_KEYS.labels:
        if isinstance(members := body.get(group), dict):
            names += [members.get(key) for key in _USER_LABELS]
    given = (str(name) for name in names if name not in (None, ""))
    return "\n".join(dict.fromkeys(given))
