"""Which of an app's tools the scripted model calls.

A real app's tools do real things, so a tool is chosen only if it says that it reads.
"""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile

from replay.fake.schema_values import sample
from replay.model import Call, Tool

_READS = "get list read search find lookup show view describe glob grep ls"
_SERVICES = "aws browser confluence fs gdrive git github gitlab gmail jira linear mcp notion slack"
"""Names that are put before a tool's verb, as in `github_list_issues`."""
_AFTER_NAMESPACE = re.compile(rf"__|[.:/]|-(?=(?i:{'|'.join(_READS.split())})[_A-Z])")
"""A hyphen ends a namespace only if the rest is written another way, as in `Orders-get_order`."""
_LISTED = "all dir directory folder"
_DESTROYS = "delete destroy drop erase kill purge remove truncate wipe"
_WRITES = """
abort accept ack acknowledge acquire activate add adjust allocate alter and append apply approve
archive assign attach ban block book bump burn buy cancel change charge claim clean cleanup clear
clone close commit complete confirm consume copy create deactivate decline decrement dedupe
deduplicate del delete deploy dequeue destroy detach disable discard dismiss dispatch download
drain drop edit empty enable enqueue erase eval evict exec execute expire export finish fix flush
follow forward generate grant hide import increment insert install invalidate invite join kill
launch leave lock make mark merge migrate modify move mutate mute new notify nuke or overwrite
patch pause pay pin place pop post provision prune publish purchase purge push put rebuild redeem
refresh refund register reindex reject remove rename renew reorder repair replace reply reserve
reset resolve restart restore resume revert revoke rid rm rollback rotate run sale save schedule
sell send set share shred shuffle shutdown sign start stop store submit subscribe suspend sync take
terminate then toggle transfer trash trigger truncate update upload upsert void wipe withdraw write
"""
_WRITING_FORMS = {prefix + word for word in _WRITES.split() for prefix in ("", "un", "re")}


def choose_calls(offered: Iterable[Tool], wanted: Sequence[Call], numbers: range) -> list[Call]:
    """Return a call for each of `numbers`, to the first `wanted` tool on offer or one that reads.

    Apps merge equal calls or take them for a loop, so arguments that are made up vary by number.
    """
    tools = {tool.name: tool for tool in offered}
    given = next((call for call in wanted if call.name in tools), None)
    if given and given.arguments:
        return [given for _ in numbers]
    safe = min(filter(only_reads, tools.values()), key=_risk, default=None)
    tool = tools[given.name] if given else safe
    return [call_to(tool, number) for number in numbers] if tool else []


def call_to(tool: Tool, variant: int = 0) -> Call:
    """Return a call with arguments made from the tool's schema."""
    arguments = sample({"type": "object"} | tool.parameters, variant)
    return Call("", tool.name, arguments if isinstance(arguments, str) else json.dumps(arguments))


def only_reads(tool: Tool) -> bool:
    """Return whether the tool says that it reads, and nothing about it says otherwise."""
    words = _words(re.sub(r"^mcp__.+?__", "", tool.name))
    if tool.read_only is not None:
        return tool.read_only and set(_DESTROYS.split()).isdisjoint(words)
    phrase = _from_the_verb(tool.name)
    if not (phrase and phrase[0] in _READS.split() and tool.name.isascii()):
        return False
    verb, *rest = phrase
    if verb == "list" and rest and not any(_is_plural(e) or e in _LISTED.split() for e in rest):
        return False  # `list_rotate` does something to a list
    # A plural after the verb is what the tool reads, as in `list_updates`. Elsewhere it's a verb.
    verbs = [*words[: -len(phrase)], *_words(tool.description)[:1]]
    stems = (re.sub("e?s$", end, word) for word in verbs for end in ("", "e"))
    return _WRITING_FORMS.isdisjoint([*words, *stems])


def _from_the_verb(name: str) -> list[str]:
    """Return a name's words from its verb on. That is the first word after any namespace.

    A later word may be a noun, as in `order_shopping_list`, unless it follows a plural alone.
    """
    words = _words(_AFTER_NAMESPACE.split(name)[-1])
    if len(words) == 2 and (_is_plural(words[0]) or words[1] == "get"):
        return words[1:]
    return list(dropwhile(_SERVICES.split().__contains__, words))


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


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
