"""Claude Code's transcripts, in ~/.claude/projects.

The lines form a tree by `parentUuid`, and each block of an answer has a line of its own. A
compaction and a sub-agent each begin at a new root.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile

from replay.dialects import DIALECTS
from replay.model import JSON, Call, Exchange
from replay.readers.bodies import as_text, mapping, objects
from replay.readers.records import Record
from replay.readers.stored.steps import (
    MOST_REFUSALS,
    Output,
    Prompt,
    Refusal,
    Step,
    Turn,
    ancestry,
    earlier_refusals,
    line_of,
    requests,
    results_first,
    stored_refusal,
    text_in,
)

_STATE = ("thinking", "redacted_thinking")


def recognises(line: dict[str, JSON]) -> bool:
    return "parentUuid" in line and "uuid" in line and "content" in mapping(line.get("message"))


def read(records: Sequence[Record]) -> Iterator[Exchange]:
    """Return the request behind each stored refusal, and the next one of each conversation."""
    lines = [each for each in records if isinstance(each.data, dict) and each.data.get("uuid")]
    by_id = {as_text(each.data["uuid"]): each for each in lines}
    children: dict[str, list[Record]] = defaultdict(list)
    roots: dict[str, str] = {}
    leaves: dict[object, Record] = {}
    for name, line in by_id.items():
        parent = as_text(line.data.get("parentUuid"))
        children[parent].append(line)
        roots[name] = roots.get(parent, name)
        if _message(line):
            side = line.data.get("isSidechain") and roots[name]
            leaves[as_text(line.data.get("sessionId")), side or None] = line

    def steps_to(leaf: Record) -> list[Step]:
        chain = ancestry(leaf, by_id, "parentUuid")
        steps = results_first(_steps(chain, children))
        # A file may begin midway, with the results of calls that are not in it.
        cut = chain[0].data.get("parentUuid") or chain[0].data.get("logicalParentUuid")
        return list(dropwhile(lambda each: bool(cut) and isinstance(each, Output), steps))

    refusals = [(line, found) for line in by_id.values() if (found := _refusal(line))]
    refused = ((steps_to(line), found) for line, found in refusals[-MOST_REFUSALS:])
    yield from earlier_refusals([found.where for _, found in refusals])
    yield from requests(refused, map(steps_to, leaves.values()))


def _steps(chain: Sequence[Record], children: Mapping[str, list[Record]]) -> Iterator[Step]:
    taken, on_chain = set[int](), set(map(id, chain))
    for line in chain:
        if id(line) in taken or not _message(line) or _is_synthetic(line):
            continue
        if line.data.get("type") == "assistant":
            own = _lines_of_turn(line, children, on_chain)
            taken.update(map(id, own))
            yield _turn([each for each in own if each.data.get("type") == "assistant"])
            yield from (step for each in own for step in _users_steps(each))
        else:
            yield from _users_steps(line)


def _lines_of_turn(
    first: Record, children: Mapping[str, list[Record]], on_chain: set[int]
) -> list[Record]:
    """Return an answer's lines and its results. Those of a parallel call may be off the chain."""
    lines, seen, waiting = [first], {id(first)}, _ids(first, "tool_use", "id")
    passed = [first]
    for line in passed:
        below = children.get(as_text(line.data["uuid"]), ())
        for child in sorted(below, key=lambda each: id(each) not in on_chain):
            answers = _ids(child, "tool_result", "tool_use_id") & waiting
            same = child.data.get("type") == "assistant" and _answer_id(child) == _answer_id(first)
            note = not _message(child) or child.data.get("isMeta")
            if id(child) not in seen and (same or answers or note):
                seen.add(id(child))
                passed.append(child)
                lines += [child] if same or answers else []
                waiting = (waiting - answers) | _ids(child, "tool_use", "id")
    return sorted(lines, key=lambda each: each.line or 0)


def _turn(lines: Sequence[Record]) -> Turn:
    blocks = [(block, line_of(line)) for line in lines for block in _blocks(line)]
    unsigned = (at for b, at in blocks if b.get("type") == "thinking" and not b.get("signature"))
    calls = [
        (Call(as_text(block.get("id")), as_text(block.get("name")), ""), at)
        for block, at in blocks
        if block.get("type") == "tool_use"
    ]
    return Turn(
        DIALECTS["messages"],
        as_text(_message(lines[0]).get("model")),
        next(unsigned, line_of(lines[0])),
        [{"role": "assistant", "content": [block for block, _ in blocks]}],
        calls,
        spoke=any(_says_something(block) for block, _ in blocks),
    )


def _says_something(block: dict[str, JSON]) -> bool:
    kind = block.get("type")
    return bool(as_text(block.get("text")).strip()) if kind == "text" else kind not in _STATE


def _users_steps(line: Record) -> Iterator[Step]:
    if line.data.get("type") != "user":
        return
    results = [each for each in _blocks(line) if each.get("type") == "tool_result"]
    for each in results:
        yield Output(as_text(each.get("tool_use_id")), text_in(each.get("content")), line_of(line))
    if not results:
        yield Prompt(text_in(_blocks(line)), line_of(line))


def _refusal(line: Record) -> Refusal | None:
    if not (line.data.get("type") == "assistant" and _is_synthetic(line)):
        return None
    words = as_text(line.data.get("errorDetails")) or text_in(_blocks(line))
    return stored_refusal(words, line_of(line), line.data.get("apiErrorStatus"))


def _is_synthetic(line: Record) -> bool:
    """Return whether Claude Code wrote this answer itself, as it does for an error."""
    return _message(line).get("model") == "<synthetic>" or bool(line.data.get("isApiErrorMessage"))


def _answer_id(line: Record) -> JSON:
    return _message(line).get("id") or line.data["uuid"]


def _ids(line: Record, kind: str, key: str) -> set[str]:
    return {as_text(each.get(key)) for each in _blocks(line) if each.get("type") == kind}


def _blocks(line: Record) -> list[dict[str, JSON]]:
    content = _message(line).get("content")
    return [{"type": "text", "text": content}] if isinstance(content, str) else objects(content)


def _message(line: Record) -> dict[str, JSON]:
    spoken = line.data.get("type") in ("user", "assistant")
    return mapping(line.data.get("message")) if spoken else {}
