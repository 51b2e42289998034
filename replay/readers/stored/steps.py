"""The requests that an agent would make of its stored conversation.

Each agent's reader turns its lines into steps. Before sending them, agents answer the calls that
were interrupted and leave out a turn that broke off while thinking, and so does this module.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import NamedTuple, TypeVar

from replay.dialects import Dialect
from replay.model import JSON, Call, Exchange, Where
from replay.model.recording import Logged, StoredAt
from replay.readers.bodies import as_text, objects
from replay.readers.logged_calls import address, place, read_failure, unread
from replay.readers.records import Record

MOST_REFUSALS = 20
"""How many of a conversation's stored refusals are judged: the last ones."""
_ABOUT_PAIRING = re.compile(r"(?i)tool.?(result|output|message|call|use)|function.(call|response)")
_ABOUT_STATE = re.compile(r"(?i)signature|reasoning|thinking|encrypted|not persisted")
_ABOUT_FORM = re.compile(r"(?i)\b(messages|input|contents)[.\[]\d|content blocks|assistant message")


class Prompt(NamedTuple):
    text: str
    where: Where


class Output(NamedTuple):
    """A tool's result."""

    call_id: str
    text: str
    where: Where


@dataclass
class Turn:
    """One answer of a model, as the items of a request's history."""

    dialect: Dialect
    model: str
    where: Where
    """The line of its state."""
    items: list[JSON] = field(default_factory=list)
    calls: list[tuple[Call, Where]] = field(default_factory=list)
    spoke: bool = False
    """Whether it has anything besides its state and its calls."""
    parameters: dict[str, JSON] = field(default_factory=dict)


class Refusal(NamedTuple):
    status: int
    body: str
    where: Where


Step = Prompt | Output | Turn
_Line = TypeVar("_Line", bound=Record)


def line_of(record: Record) -> Where:
    return place(record, record.data.get("timestamp"))


def text_in(content: JSON) -> str:
    """Return the text of a content that is a string or a list of blocks."""
    if isinstance(content, str):
        return content
    return "".join(as_text(each.get("text")) for each in objects(content))


def stored_refusal(error: str, where: Where, status: JSON = None) -> Refusal | None:
    """Return None for a failure that is not about the history, such as an outage or a quota."""
    if not any(each.search(error) for each in (_ABOUT_STATE, _ABOUT_PAIRING, _ABOUT_FORM)):
        return None
    code, body = read_failure(error, status)
    return Refusal(code or 400, body, where) if code in (0, 400, 404, 422) else None


def ancestry(leaf: _Line, by_id: Mapping[str, _Line], parent_key: str) -> list[_Line]:
    """Return the lines from the root of a tree down to `leaf`."""
    lines = {id(leaf): leaf}
    while (parent := by_id.get(as_text(leaf.data.get(parent_key)))) and id(parent) not in lines:
        lines[id(parent)] = leaf = parent
    return list(lines.values())[::-1]


def earlier_refusals(places: Sequence[Where]) -> Iterator[Exchange]:
    """Given where all the refusals are, yield an unread exchange for each that is not judged."""
    why = f"only the last {MOST_REFUSALS} refusals of a stored conversation are judged"
    return (unread(each, why) for each in places[:-MOST_REFUSALS])


def requests(
    refused: Iterable[tuple[Sequence[Step], Refusal]], conversations: Iterable[Sequence[Step]]
) -> Iterator[Exchange]:
    """Yield the request behind each refusal, and the next request of each conversation.

    State is not sent on to another model, so each run of one model's turns is a request.
    """
    runs = ((run, None) for steps in conversations for run in _runs(steps))
    judged = set[Where]()
    for steps, refusal in chain(refused, runs):
        last = next((each for each in reversed(steps) if isinstance(each, Turn)), None)
        if last and (last.where not in judged or last.where.line is None):
            judged.add(last.where)
            yield _request(steps, last, refusal)


def since_model_switch(steps: Sequence[Step]) -> Sequence[Step]:
    """Return the steps since the last switch of model."""
    return _runs(steps)[-1]


def _runs(steps: Sequence[Step]) -> list[list[Step]]:
    runs: list[list[Step]] = [[]]
    speaker = None
    for step in steps:
        if isinstance(step, Turn):
            if speaker not in (None, (step.dialect, step.model)):
                runs.append([Prompt("…", step.where)])
            speaker = step.dialect, step.model
        runs[-1].append(step)
    return runs


def _request(steps: Sequence[Step], last: Turn, refused: Refusal | None) -> Exchange:
    if not (refused and _ABOUT_STATE.search(refused.body)):
        steps = [each for each in steps if not isinstance(each, Turn) or each.calls or each.spoke]
    if not refused or _ABOUT_STATE.search(refused.body) or not _ABOUT_PAIRING.search(refused.body):
        steps = list(_with_interruptions_answered(steps))
    if steps and isinstance(steps[-1], Turn):
        steps = [*steps, Prompt("…", steps[-1].where)]
    written = list(_items(steps, last.dialect))
    history = {last.dialect.history: [item for item, _ in written]}
    status, response, where = refused or (0, "", last.where)
    return Exchange(
        address("", last.dialect, last.model),
        as_text({"model": last.model} | last.parameters | history),
        status,
        response,
        where=where,
        logged=Logged("store", items=tuple(at for _, at in written)),
    )


def _with_interruptions_answered(steps: Iterable[Step]) -> Iterator[Step]:
    """Give a result to each call that has none when the user speaks, or when the file ends."""
    waiting: dict[str, Output] = {}
    for step in steps:
        if isinstance(step, Turn):
            waiting = {call.id: Output(call.id, "interrupted", at) for call, at in step.calls}
        elif isinstance(step, Output):
            waiting.pop(step.call_id, None)
        else:
            yield from waiting.values()
            waiting = {}
        yield step
    yield from waiting.values()


def _items(steps: Sequence[Step], dialect: Dialect) -> Iterator[tuple[JSON, StoredAt]]:
    """Yield the request's history in wire form, each item with its lines."""
    answered = {each.call_id for each in steps if isinstance(each, Output)}
    calls: dict[str, Call] = {}
    for _, group in groupby(steps, key=lambda each: isinstance(each, Output) or id(each)):
        step, *rest = group
        if isinstance(step, Prompt):
            items, odd = dialect.write_user(step.text or "…"), []
        elif isinstance(step, Turn):
            calls = {call.id: call for call, _ in step.calls}
            items, odd = step.items, [at for call, at in step.calls if call.id not in answered]
        else:
            outputs = [each for each in (step, *rest) if isinstance(each, Output)]
            results = [(calls.get(e.call_id, Call(e.call_id, "", "")), e.text) for e in outputs]
            items = dialect.write_results(results)
            odd = [each.where for each in outputs if each.call_id not in calls]
        yield from ((item, StoredAt(step.where, next(iter(odd), step.where))) for item in items)


def results_first(steps: Iterable[Step]) -> list[Step]:
    """Put each turn's results before the notes that were stored between them, as agents do."""
    ordered: list[Step] = []
    for _, group in groupby(steps, key=lambda each: isinstance(each, Turn)):
        ordered += sorted(group, key=lambda each: isinstance(each, Prompt))
    return ordered
