"""Claude Code's transcripts, in ~/.claude/projects.

The lines form a tree by `parentUuid`, and each block of an answer has a line of its own. A
compaction and a sub-agent each begin at a new root.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from replay.dialects import DIALECTS
from replay.model import JSON, Exchange, Message
from replay.readers.bodies import as_text, mapping, text_in
from replay.readers.records import Record
from replay.readers.stored.agent import Agent
from replay.readers.stored.steps import Output, Prompt, Refusal, Step, Turn, ancestry, line_of
from replay.wire.shapes import objects

_DIALECT = DIALECTS["messages"]
_AGENT = Agent(
    after_editing="If a line then has no content, delete it, and give its `parentUuid` to the "
    "lines whose parent it was."
)


class _Line(Record):
    @cached_property
    def said(self) -> Message:
        """Its blocks, as their dialect reads them."""
        message = _DIALECT.read_reply({"content": _blocks(self)}).message
        return message or Message(None, "assistant")


def recognises(line: dict[str, JSON]) -> bool:
    return "parentUuid" in line and "uuid" in line and "content" in mapping(line.get("message"))


def read(records: Sequence[Record]) -> Iterator[Exchange]:
    lines = [_Line(*each) for each in records if each.data.get("uuid")]
    by_id = {as_text(each.data["uuid"]): each for each in lines}
    children: dict[str, list[_Line]] = defaultdict(list)
    roots: dict[str, str] = {}
    leaves: dict[object, _Line] = {}
    for name, line in by_id.items():
        parent = as_text(line.data.get("parentUuid"))
        children[parent].append(line)
        roots[name] = roots.get(parent, name)
        if _message(line):
            side = line.data.get("isSidechain") and roots[name]
            leaves[as_text(line.data.get("sessionId")), side or None] = line

    def steps_to(leaf: _Line, _: Refusal | None) -> Iterator[Step]:
        return _steps(ancestry(leaf, by_id, "parentUuid"), children)

    refusals = [(line, found) for line in by_id.values() if (found := _refusal(line))]
    ends = [(leaf, None) for leaf in leaves.values()]
    return _AGENT.requests([*refusals, *ends], steps_to)


def _steps(chain: Sequence[_Line], children: Mapping[str, list[_Line]]) -> Iterator[Step]:
    """A file may begin midway. Then the results before its first turn are left out."""
    taken, on_chain = set[int](), set(map(id, chain))
    midway = chain[0].data.get("parentUuid") or chain[0].data.get("logicalParentUuid")
    for line in chain:
        if id(line) in taken or not _message(line) or _is_synthetic(line):
            continue
        if line.data.get("type") == "assistant":
            own = _lines_of_turn(line, children, on_chain)
            taken.update(map(id, own))
            yield _turn([each for each in own if each.data.get("type") == "assistant"])
            yield from (step for each in own for step in _users_steps(each))
        elif taken or not (midway and line.said.answers):
            yield from _users_steps(line)


def _lines_of_turn(
    first: _Line, children: Mapping[str, list[_Line]], on_chain: set[int]
) -> list[_Line]:
    """Return an answer's lines and its results. Those of a parallel call may be off the chain."""
    lines, seen, waiting = [first], {id(first)}, _call_ids(first)
    passed = [first]
    for line in passed:
        below = children.get(as_text(line.data["uuid"]), ())
        for child in sorted(below, key=lambda each: id(each) not in on_chain):
            answers = waiting.intersection(child.said.answers)
            same = child.data.get("type") == "assistant" and _answer_id(child) == _answer_id(first)
            note = not _message(child) or child.data.get("isMeta")
            if id(child) not in seen and (same or answers or note):
                seen.add(id(child))
                passed.append(child)
                lines += [child] if same or answers else []
                waiting = (waiting - answers) | _call_ids(child)
    return sorted(lines, key=lambda each: each.line or 0)


def _turn(lines: Sequence[_Line]) -> Turn:
    blocks = [(block, line_of(line)) for line in lines for block in _blocks(line)]
    state = [(each, at) for each, at in blocks if as_text(each.get("type")).endswith("thinking")]
    unsigned = [at for each, at in state if not (each.get("signature") or each.get("data"))]
    return Turn(
        _DIALECT,
        as_text(_message(lines[0]).get("model")),
        line_of(lines[0]),
        [{"role": "assistant", "content": [block for block, _ in blocks]}],
        [(call, line_of(line)) for line in lines for call in line.said.calls],
        spoke=any(_says_something(line.said) for line in lines),
        state=unsigned or [at for _, at in state],
        empty=[at for each, at in blocks if "text" in each and not as_text(each["text"]).strip()],
    )


def _says_something(said: Message) -> bool:
    """Return whether it has a text, or a block that is not state."""
    others = {*said.fields} - {"role", "text", *(each.field for each in said.state)}
    return bool((said.text or "").strip() or others or said.compacts)


def _users_steps(line: _Line) -> Iterator[Step]:
    if line.data.get("type") != "user":
        return
    for call_id, text in zip(line.said.answers, line.said.results, strict=True):
        yield Output(call_id, text, line_of(line))
    if not line.said.answers:
        yield Prompt(text_in(_blocks(line)), line_of(line))


def _refusal(line: _Line) -> Refusal | None:
    if not (line.data.get("type") == "assistant" and _is_synthetic(line)):
        return None
    words = as_text(line.data.get("errorDetails")) or text_in(_blocks(line))
    return Refusal.of(words, line_of(line), line.data.get("apiErrorStatus"))


def _is_synthetic(line: _Line) -> bool:
    """Return whether Claude Code wrote this answer itself, as it does for an error."""
    return _message(line).get("model") == "<synthetic>" or bool(line.data.get("isApiErrorMessage"))


def _answer_id(line: _Line) -> JSON:
    return _message(line).get("id") or line.data["uuid"]


def _call_ids(line: _Line) -> set[str]:
    return {call.id for call in line.said.calls}


def _blocks(line: _Line) -> list[dict[str, JSON]]:
    content = _message(line).get("content")
    return [{"type": "text", "text": content}] if isinstance(content, str) else objects(content)


def _message(line: _Line) -> dict[str, JSON]:
    spoken = line.data.get("type") in ("user", "assistant")
    return mapping(line.data.get("message")) if spoken else {}
