"""What a request demands of its answer: which tools it may call, and in what form it must be."""

from collections import Counter
from typing import NamedTuple

from replay.dialects import offered_tools, parts, portable, scripted
from replay.dialects.registry import ALL_KEYS, DIALECTS
from replay.model import JSON, Answer, Request
from replay.wire import shapes

_MUST_CALL = ("required", "any", "function", "tool", "custom")


class Schema(NamedTuple):
    document: JSON
    strict: bool
    """Whether the endpoint is bound to it."""


class Demands(NamedTuple):
    tools: dict[str, Schema | None]
    """Each tool on offer, with the schema of its arguments if the request gives one."""
    unnamed_tools: bool
    """Whether it also offers a vendor's own tool, whose calls may have any name."""
    must_call: bool
    allowed: frozenset[str] | None
    """The only tools that may be called, or None if any may."""
    answer: Schema | None
    """None if the answer may be plain text."""
    token_limit: int | None
    one_call: bool
    """Whether it forbids parallel calls."""


def demands_of(request: Request) -> Demands:
    dialect = DIALECTS[request.dialect]

    def given(paths: tuple[str, ...]) -> JSON:
        return next(filter(None, (shapes.at(request.parameters, path) for path in paths)), None)

    declared = parts.mappings(given(dialect.layout.tools))
    if dialect.declared_tools:
        declared = dialect.declared_tools(request)
    unnamed = not all(map(_names_in, declared))
    choice = given(dialect.layout.tool_choice) or "auto"
    choice = str(next(iter(choice)) if isinstance(choice, dict) else choice).lower()
    must_call = choice in _MUST_CALL and bool(declared)
    listed = given(dialect.layout.allowed_tools) or (
        must_call and given(dialect.layout.forced_tool)
    )
    allowed = frozenset() if choice == "none" else frozenset(_names_in(listed)) or None
    limit = given(dialect.layout.token_limit)
    answer = None
    if (document := portable.answer_schema(request)) is not None:
        holder = given(tuple(path.rpartition(".")[0] for path in dialect.layout.answer_schema))
        answer = Schema(document, parts.mapping(holder).get("strict") is not False)
    limit = limit if type(limit) is int else None
    one_call = any(shapes.at(request.parameters, at) is value for at, value in ALL_KEYS.one_call)
    return Demands(_tools(request, declared), unnamed, must_call, allowed, answer, limit, one_call)


def room_for_reasoning(answer: Answer, request: Request) -> int | None:
    """Return how many characters of reasoning fit beside what `answer` says. None is any number."""
    layout = DIALECTS[request.dialect].layout
    said = scripted.tokens(answer, request, ()).completion
    rooms = [
        (limit - spent) * scripted.CHARACTERS_PER_TOKEN
        for paths, spent in ((layout.token_limit, said), (layout.thinking_budget, 0))
        for path in paths
        if type(limit := shapes.at(request.parameters, path)) is int and limit > 0
    ]
    return min(rooms, default=None)


def _tools(request: Request, declared: list[JSON]) -> dict[str, Schema | None]:
    """A name that is declared twice, as in two namespaces, does not tell its schema."""
    names = Counter(portable.tool_names(request))
    tools: dict[str, Schema | None] = dict.fromkeys(names)
    for name, (declaration, *_) in offered_tools.of_client(declared, ALL_KEYS).items():
        schemas = parts.mappings([*map(declaration.get, ALL_KEYS.schema)])
        if schemas and names[name] == 1:
            tools[name] = Schema(schemas[0], declaration.get("strict") is True)
    return tools


def _names_in(tools: JSON) -> list[str]:
    """Return the names in a tool or a list of tools, each of which may be only a name."""
    if isinstance(tools, str):
        return [tools]
    if isinstance(tools, list):
        return [name for each in tools for name in _names_in(each)]
    tool = parts.mapping(tools)
    holders = ("name", str(tool.get("type")), *ALL_KEYS.tool_wrappers, *ALL_KEYS.tool_groups)
    return _names_in(next(filter(None, map(tool.get, holders)), []))
