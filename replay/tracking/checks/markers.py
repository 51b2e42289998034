"""The markers of chat templates, and tool calls that are written as text."""

import re
from collections.abc import Collection, Iterator

from replay.dialects import system_prompt
from replay.model import JSON, Request
from replay.wire import shapes

THINK = r"</?think>|\[/?THINK\]|<\|channel\|?>|<channel\|>"
TURN = r"<\|im_(?:start|end)\|>|<｜end▁of▁sentence｜>|<\|eot_id\|>"
CALL = (
    r"</?(?:minimax:|seed:)?tool_calls?>|<function=|<invoke name=|\[TOOL_CALLS\]|</?｜DSML｜"
    r"|<｜tool▁call|<\|tool_call|<\|python_tag\|>"
)
_ARGUMENT = r'</parameter\b|<parameter(?:=| name=)|</?arg_(?:key|value)>|</invoke>|<\|"\|>'
MARKERS = f"{THINK}|{CALL}|{TURN}|{_ARGUMENT}"
IN_CONTENT = f"{THINK}|{CALL}|{TURN}"
_ANY = re.compile(MARKERS)

_NAME = r"(?:functions\.)?([\w.-]{1,128})"
WRITTEN_CALL = re.compile(
    "|".join(
        (
            rf"""(?:tool_calls?>|\[TOOL_CALLS\]|python_tag\|>)[\s\[]{{0,20}}\{{[^<]{{0,2000}}?"""
            rf"""["']name["']: ?["']{_NAME}""",
            rf"<tool_call>\s{{0,20}}{_NAME}\s{{0,20}}(?:<arg_key>|</tool_call>|[{{(])",
            rf"<function={_NAME}",
            rf'[<｜]invoke name="{_NAME}',
            rf"\[TOOL_CALLS\]{_NAME}[\[{{]",
            rf"<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?{_NAME}",
            rf"<\|tool_call(?:_begin\|>|_start\|>\[|>call:)\s{{0,20}}{_NAME}",
            rf"<\|channel\|>\w{{1,20}} to={_NAME}",
        )
    )
)
"""The start of a call in each family's form. The group that matches is the tool's name."""
_CODE = re.compile(r"(?ms)^ {0,8}```.*?(?:^ {0,8}```|\Z)|`[^`\n]{1,2000}`")


def has_marker(text: str) -> bool:
    return ("<" in text or "[" in text) and _ANY.search(text) is not None


def found_in(text: str, pattern: str = MARKERS) -> set[str]:
    """Return the markers in a text. An opening marker and its closing one count as the same."""
    return {re.sub(r"\W|name=", "", found) for found in re.findall(pattern, text)}


def without_code(text: str) -> str:
    """Return a text without its code blocks and spans, where a marker is only quoted."""
    return _CODE.sub(" ", text)


def conversation_text(request: Request) -> str:
    """Return all that others than the model have said, which may be about the markers."""
    said = (each.text or "" for each in request.messages if each.role != "assistant")
    described = (leaf.text or "" for leaf in shapes.leaves(request.parameters))
    return "\n".join((system_prompt(request), *said, *described))


def written_calls(text: str) -> list[str]:
    """Return the tool's name for each call that a text has in some template's form."""
    return [found[found.lastindex or 0] for found in WRITTEN_CALL.finditer(text)]


def is_bare_call(text: str, tools: Collection[str]) -> bool:
    """Return whether a text is nothing but a call to one of the tools, as JSON or as Python."""
    if in_python := re.fullmatch(r"(?s)\s*\[(\w+)\(.*\)\]\s*", text):
        return in_python[1] in tools
    said = shapes.unpacked(text)
    said = said[0] if said and isinstance(said, list) else said
    has_arguments = isinstance(said, dict) and ("arguments" in said or "parameters" in said)
    return has_arguments and str(said.get("name")) in tools


def stray_in_arguments(arguments: JSON) -> set[str]:
    """Return the markers in a call's arguments, less those that code or a document may hold.

    Code puts a marker in quotes, and a document closes only the tags that it has opened.
    """
    stray: set[str] = set()
    for text in map(without_code, filter(has_marker, _texts(arguments))):
        closed = set(re.findall(r"</(\w+)", text)) & set(re.findall(r"<(\w+)", text))
        for found in _ANY.finditer(text):
            quoted = {*text[max(found.start() - 1, 0) : found.start()]} & {*"\"'"}
            tag = re.match(r"</?(\w+)", found[0])
            is_pair = tag and tag[1] in closed and "=" not in found[0] and "arg_" not in tag[1]
            if not (quoted or is_pair):
                stray |= found_in(found[0])
    return stray


def _texts(value: JSON) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(each)
