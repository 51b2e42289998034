"""Choosing which of an app's own tools the scripted model may call, and with what arguments.

A real app's tools do real things, so a tool is chosen only if it says that it reads.
"""

import json
import re
from collections.abc import Iterable, Sequence

from replay.fake.schema_values import sample
from replay.model import Call, Tool

_READS = "get list read search find lookup show view describe glob grep ls"
_WRITES = """
abort accept ack acknowledge activate add adjust alter and append apply approve archive assign
attach ban block book bump buy cancel change charge claim clean cleanup clear clone close commit
complete confirm consume copy create deactivate decline del delete deploy dequeue destroy detach
disable discard dismiss dispatch download drain drop edit empty enable enqueue erase eval evict
exec execute expire export finish flush follow forward grant hide import increment insert install
invalidate invite join kill launch leave lock make mark merge migrate modify move mutate mute new
notify or overwrite patch pause pay pin place pop post prune publish purchase purge push put
rebuild refresh refund register reindex reject remove rename reorder replace reply reserve reset
resolve restart restore resume revert revoke rm rollback rotate run save schedule sell send set
share shutdown sign start stop store submit subscribe suspend sync terminate then toggle transfer
trash trigger truncate update upload upsert wipe write
"""
_WRITING_FORMS = {prefix + word for word in _WRITES.split() for prefix in ("", "un", "re")}


def choose_call(offered: Iterable[Tool], wanted: Sequence[Call]) -> Call | None:
    """Return a call to the first `wanted` tool on offer, or else to one that only reads."""
    tools = {tool.name: tool for tool in offered}
    for call in wanted:
        if call.name in tools:
            return call if call.arguments else call_to(tools[call.name])
    safe = min(filter(only_reads, tools.values()), key=_risk, default=None)
    return call_to(safe) if safe else None


def call_to(tool: Tool) -> Call:
    """Return a call with arguments made from the tool's schema."""
    arguments = sample({"type": "object"} | tool.parameters)
    return Call("", tool.name, arguments if isinstance(arguments, str) else json.dumps(arguments))


def only_reads(tool: Tool) -> bool:
    if tool.read_only is not None:
        return tool.read_only
    words = _words(tool.name)
    verb = next((at for at, word in enumerate(words) if word in _READS.split()), None)
    # A plural after the verb is what the tool reads, as in `list_updates`.
    forms = [*words, *(re.sub("e?s$", end, word) for word in words[:verb] for end in ("", "e"))]
    return verb is not None and _WRITING_FORMS.isdisjoint(forms)


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _risk(tool: Tool) -> tuple[bool, bool, bool, int]:
    """Return a sort key. The safest tool is local, begins with its verb, and needs few arguments.

    A search comes after a plain read, since it may walk a whole disk or be paid for.
    """
    words, required = _words(tool.name), tool.parameters.get("required")
    verb_first = tool.read_only or words[0] in _READS.split()
    remote = bool({"web", "url", "http", "internet"} & set(words))
    searches = bool({"search", "find", "glob", "grep"} & set(words))
    return remote, not verb_first, searches, len(required) if isinstance(required, list) else 0
