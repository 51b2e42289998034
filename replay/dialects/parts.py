"""What the dialects have in common when they read a message."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from replay.model import JSON, Call, Message, Request, Value, ValueKind
from replay.model.messages import Unfinished

SHARED_INDEX = "shared_index"
"""Where a merged stream notes that two of its calls had one index."""


@dataclass(slots=True)
class Draft:
    """A message, as its parts are read one by one."""

    fields: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    state: list[Value] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    server_calls: list[str] = field(default_factory=list)
    left_open: list[str] = field(default_factory=list)
    block: int = 0
    superseded: int = 0
    """How many values come before a compaction, which stands for them in a reply."""
    compacts: bool = False
    ids_optional: bool = False

    def compact(self) -> None:
        self.superseded, self.compacts = len(self.state), True

    def answer(self, id_: JSON, content: JSON) -> None:
        self.answers.append(str(id_ or ""))
        self.results.append(text_of(content))
        self.texts.append(self.results[-1])

    def hold(self, name: str, text: JSON, kind: ValueKind, **traits: bool) -> None:
        if isinstance(text, str | None):
            self.fields.append(name)
            self.state.append(Value(name, text, kind, self.block, len(self.calls), None, **traits))

    def read(self, parts: Sequence[JSON], read_part: Callable[["Draft", JSON], None]) -> "Draft":
        for part in parts:
            read_part(self, part)
            self.block += 1
        return self

    def message(self, index: int | None, role: str, raw: JSON) -> Message:
        return Message(
            index,
            "tool" if self.answers else role,
            tuple(dict.fromkeys(("role", *self.fields))),
            "".join(self.texts) if self.texts else None,
            tuple(self.state[self.superseded if index is None else 0 :]),
            tuple(self.calls),
            tuple(self.answers),
            raw,
            tuple(self.results),
            tuple(self.server_calls),
            self.compacts,
            self.ids_optional,
            tuple(self.left_open),
        )


def turns(
    items: Sequence[JSON], role_of: Callable[[JSON], str]
) -> Iterator[tuple[int, str, list[JSON]]]:
    """Index, role and items. The model's items in a row are one turn, as endpoints take them."""
    start = 0
    run: list[JSON] = []
    for index, item in enumerate(items):
        if (role := role_of(item)) == "assistant":
            start = start if run else index
            run.append(item)
            continue
        if run:
            yield start, "assistant", run
            run = []
        yield index, role, [item]
    if run:
        yield start, "assistant", run


def call(id_: JSON, name: JSON, arguments: JSON, *, free: bool = False) -> Call:
    """`free` says that it is no function's call, so its arguments need not be an object."""
    if isinstance(arguments, str):
        return Call(str(id_ or ""), str(name or ""), arguments, "free" if free else "text")
    text = json.dumps(arguments or {})
    return Call(str(id_ or ""), str(name or ""), text, "free" if free else "value")


def ids(*given: JSON) -> tuple[str, ...]:
    return tuple(map(str, filter(None, given)))


def text_of(content: JSON) -> str:
    """Plain text, or the text of a list of typed parts."""
    if isinstance(content, str):
        return content
    if isinstance(content, list):
        return "".join(
            text_of(part.get("text") if isinstance(part, dict) else part) for part in content
        )
    return json.dumps(content) if content else ""


def any_has(items: JSON, key: str) -> bool:
    """Whether `items` is an object with `key`, or a list that holds one."""
    listed = items if isinstance(items, list) else [items]
    return any(isinstance(each, dict) and key in each for each in listed)


def mapping(value: JSON) -> dict[str, JSON]:
    """Return an object as it is, and an empty one for anything else."""
    return value if isinstance(value, dict) else {}


def event_types(event: JSON, key: str = "type") -> tuple[JSON, JSON]:
    return event.get(key), mapping(event.get("delta")).get("type")


def without(body: JSON, key: str) -> JSON:
    rest = {**body}
    rest.pop(key, None)
    return rest


def count(holder: JSON, key: str) -> int | None:
    """Return the number of tokens under `key`, if that is what it holds."""
    found = holder.get(key) if isinstance(holder, dict) else None
    return found if type(found) is int and 0 <= found < 1 << 53 else None


def total(*counts: int | None) -> int | None:
    given = [each for each in counts if each is not None]
    return sum(given) if given else None


def standard_base64(text: str) -> str:
    """Google reads either alphabet, padded or not, and its SDKs return another than it issued."""
    bare = text.replace("-", "+").replace("_", "/").rstrip("=")
    return bare + "=" * (-len(bare) % 4)


def continuation(token: JSON) -> str | None:
    """Return the token that continues an answer, in the one spelling under which it is known."""
    return standard_base64(token) if token and isinstance(token, str) else None


def unfinished(token: JSON, turn: Message) -> Unfinished | None:
    known = continuation(token)
    return Unfinished(known, turn) if known else None


def mappings(value: JSON) -> list[JSON]:
    listed = value if isinstance(value, list) else [value]
    return [each for each in listed if isinstance(each, dict)]


def without_tags(content: str) -> str:
    return re.sub(r"(?s)\A\s*<think>.*?</think>", "", content)


def tagged(content: str | None) -> str:
    """The reasoning that opens `content` between tags, if any does."""
    found = re.match(r"(?s)\s*<think>(.+?)</think>", content or "")
    return found[1].strip() if found else ""


def in_tags(reasoning: str, content: str | None) -> str:
    return f"<think>{reasoning}</think>{content or ''}"


def is_thinking(block: JSON) -> bool:
    """Return whether a block holds reasoning, in the form that several dialects share."""
    return isinstance(block, dict) and block.get("type") in ("thinking", "redacted_thinking")


def items_of(request: Request) -> list[JSON]:
    """Return a history in wire form, for a dialect whose messages are runs of items."""
    return [item for message in request.messages for item in message.raw["items"]]
