"""What a dialect declares so that prompt proof and `probe` can work in it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from replay.model import JSON, Call
from replay.wire import shapes

State = Mapping[str, str | None]
"""A turn's reasoning state, by field."""
THOUGHT = "Only a live reading can answer this, so I will ask the weather tool."
"""The reasoning that `probe` writes."""
SENTENCE = "One more sentence to count."


class Form(NamedTuple):
    """One way in which a client may send reasoning back."""

    name: str
    label: str
    state: State


class Probing(NamedTuple):
    names: tuple[str, ...]
    """The fields that are each tried alone, in a form of the same name."""
    beside: tuple[str, ...]
    """The fields of state that no form tries alone."""
    forms: Callable[[State], Iterator[Form]]
    """Takes the state that the endpoint issued, since only it can write a signature."""
    write_turn: Callable[[State, str, Sequence[Call]], list[JSON]]
    """Returns a turn with this state, text and calls as the items of a history."""


class Proving(NamedTuple):
    """Variations of a request. An index is that of a `Message` which was read from it."""

    title: str
    for_one_token: Callable[[JSON], JSON]
    """Returns a request with the same prompt that generates as little as the API allows."""
    with_longer_prompt: Callable[[JSON], JSON]
    with_text: Callable[[JSON, int, str, str], JSON]
    """Takes a turn's index, a text of its state, and what to write in each place that holds it."""
    with_longer_call: Callable[[int, int, JSON, str], JSON]
    """Takes a turn's index, the number of one of its calls, a request, and words to add."""
    with_longer_result: Callable[[int, int, JSON, str], JSON]
    """Takes a message's index, the number of one of its results, a request, and words to add."""
    names: tuple[str, ...] = ()
    """If reasoning is a plain field of a message, the names under which it may be taken back."""
    without_state: Callable[[JSON, int], JSON] | None = None
    """Returns a request without a turn's state, where a signature may stand for the text."""
    probing: Probing | None = None


def with_item(body: JSON, history: str, index: int, fields: JSON) -> JSON:
    """Return the request with `fields` set on one item of its history."""
    items = [*body[history]]
    items[index] = items[index] | fields
    return body | {history: items}


def longer_content(content: JSON, words: str, text_type: str) -> JSON:
    """Add `words` to a result, which is a text or a list of parts."""
    if not isinstance(content, list):
        return longer(content, words)
    text = "".join(str(shapes.at(part, "text") or "") for part in content)
    return [{"type": text_type, "text": longer(text, words)}]


def longer(value: JSON, words: str) -> JSON:
    """Add `words` so that JSON stays JSON, since a server may parse it and write it anew."""
    if not words:
        return value
    parsed = shapes.unpacked(value) if isinstance(value, str) else value
    if isinstance(parsed, dict):
        added: JSON = parsed | {"remark": words}
    elif isinstance(parsed, list):
        added = [*parsed, words]
    else:
        return f"{value or ''}{words}"
    return json.dumps(added, ensure_ascii=False) if isinstance(value, str) else added
