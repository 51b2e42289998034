"""The forms in which `probe` sends reasoning back."""

from collections.abc import Iterator, Sequence

from replay.dialects.chat.state import PLAIN
from replay.dialects.proving import THOUGHT, Form, Probing, State
from replay.model import JSON, Call

NAMES = tuple(sorted(PLAIN))
"""The names under which an endpoint may take reasoning back."""


def _forms(issued: State) -> Iterator[Form]:
    new, old = NAMES
    for name in NAMES:
        yield Form(f"{name}_null", f"{name}: null", {name: None})
        yield Form(f"{name}_empty", f'{name}: ""', {name: ""})
        yield Form(name, name, {name: THOUGHT})
    yield Form("both", "both names", dict.fromkeys(NAMES, THOUGHT))
    yield Form("beside_null", f"{old}, {new}: null", {old: THOUGHT, new: None})
    yield Form("beside_empty", f'{old}, {new}: ""', {old: THOUGHT, new: ""})


def _write_turn(state: State, text: str, calls: Sequence[Call]) -> list[JSON]:
    message: JSON = {"role": "assistant", "content": text}
    if calls:
        message["tool_calls"] = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in calls
        ]
    return [message | state]


PROBING = Probing(NAMES, (), _forms, _write_turn)
