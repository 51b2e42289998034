"""The requests that an agent would make of its stored conversation.

Agents mend a conversation before they send it: they answer interrupted calls, fill in missing state
and leave out empty text. So does this module, unless a stored refusal is about that very thing,
which shows that this version did not.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple, TypeVar

from replay.dialects import Block, Dialect
from replay.model import JSON, Call, Exchange, Where
from replay.model.recording import Logged, StoredAt
from replay.readers.bodies import as_text
from replay.readers.logged_calls import address, unread
from replay.readers.stored.steps import APIS, Output, Prompt, Refusal, Speaker, Step, Turn

_MOST_REFUSALS = 20
_NOT_JUDGED = f"only the last {_MOST_REFUSALS} refusals of a stored conversation are judged"
_MAKERS = re.compile(
    r"deepseek|moonshot|kimi|zai|zhipu|minimax|mistral|openai|xai|alibaba|google|$"
)
"""The providers that serve their own models, and no provider at all."""
_UNSIGNED = "skip_thought_signature_validator"
"""What agents send for a Gemini call whose signature they do not have."""
_Point = TypeVar("_Point")


class Agent(NamedTuple):
    """What differs between agents, once their lines are steps."""

    answers_before: tuple[type, ...] = (Prompt,)
    """Before which steps it makes up a result for a call that has none. All do so at the end."""
    after_editing: str = ""
    """What a user must also do, for an edit of the file to take effect."""

    def requests(
        self,
        points: Iterable[tuple[_Point, Refusal | None]],
        steps_to: Callable[[_Point, Refusal | None], Iterable[Step]],
    ) -> Iterator[Exchange]:
        """Yield the request behind each refusal, and the next request of each conversation.

        `points` has each point at which a conversation was refused or, with None, at which it ends.
        State is not sent on to another model, so each run of one model's turns is a request.
        """
        refusals, ends = deque[tuple[_Point, Refusal]](), list[_Point]()
        for point, refusal in points:
            if refusal:
                refusals.append((point, refusal))
            else:
                ends.append(point)
            if len(refusals) > _MOST_REFUSALS:
                _, oldest = refusals.popleft()
                yield unread(oldest.where, _NOT_JUDGED)
        refused = ((_results_first(steps_to(point, each)), each) for point, each in refusals)
        runs = ((run, None) for end in ends for run in _runs(_results_first(steps_to(end, None))))
        judged = set[Where]()
        for steps, refusal in chain(refused, runs):
            last = next((each for each in reversed(steps) if isinstance(each, Turn)), None)
            if last and (last.where not in judged or last.where.line is None):
                if not refusal or refusal.is_about_history:  # any other may hide a fault
                    judged.add(last.where)
                yield _request(self, steps, last, refusal)


def written_turn(
    blocks: Sequence[Block],
    speaker: Speaker,
    where: Where,
    refusal: Refusal | None,
    *,
    signs_calls: bool = False,
) -> Turn:
    """Write a turn that is stored in no dialect, for its own model or for the one that refused.

    An agent that `signs_calls` gives Gemini's documented dummy to a call that has no signature.
    """
    if refusal and refusal.asked and refusal.asked != speaker:  # state goes to no other model
        blocks = [Block(each.text, each.call) for each in blocks if not each.is_reasoning]
        speaker = refusal.asked
    if not (refusal and refusal.is_about_emptiness):
        blocks = [each for each in blocks if each.call or each.is_reasoning or each.text.strip()]
    if not (refusal and refusal.is_about_state):
        blocks = _with_state_mended(blocks, speaker, signs_calls)
    dialect, model = APIS[speaker.api], speaker.model
    assert dialect.write_turn, "a dialect that declares `api_names` writes stored turns"
    if speaker.api == "completions" and not _MAKERS.match(speaker.provider):
        model = f"{speaker.provider}/{model}"  # a reseller has other fields and rules than a maker
    calls = [(each.call, where) for each in blocks if each.call]
    spoke = any(each.text and not each.is_reasoning for each in blocks)
    return Turn(dialect, model, where, dialect.write_turn(blocks), calls, spoke)


def _with_state_mended(blocks: Sequence[Block], speaker: Speaker, signs_calls: bool) -> list[Block]:
    if "mistral" in (speaker.api, speaker.provider):  # its thinking is no field, and has no rule
        return [each for each in blocks if not each.is_reasoning]
    if speaker.api == "completions" and not any(each.is_reasoning for each in blocks):
        return [Block(is_reasoning=True), *blocks]
    if speaker.api == "google" and signs_calls:
        return [e._replace(signature=e.signature or _UNSIGNED) if e.call else e for e in blocks]
    return list(blocks)


def _results_first(steps: Iterable[Step]) -> list[Step]:
    """Put each turn's results before the notes that were stored between them, as agents do."""
    ordered: list[Step] = []
    for _, group in groupby(steps, key=lambda each: isinstance(each, Turn)):
        ordered += sorted(group, key=lambda each: isinstance(each, Prompt))
    return ordered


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


def _request(agent: Agent, steps: Sequence[Step], last: Turn, refused: Refusal | None) -> Exchange:
    if not (refused and (refused.is_about_state or refused.is_about_emptiness)):
        steps = [each for each in steps if not isinstance(each, Turn) or each.calls or each.spoke]
    if not (refused and refused.is_about_pairing):
        steps = list(_with_interruptions_answered(steps, agent.answers_before))
    if steps and isinstance(steps[-1], Turn):
        steps = [*steps, Prompt("…", steps[-1].where)]
    written = list(_items(steps, last.dialect))
    history = {last.dialect.history: [item for item, _ in written]}
    status, response, where, asked = refused or Refusal(0, "", last.where)
    model = asked.model if asked and not last.model.endswith(asked.model) else last.model
    return Exchange(
        address("", last.dialect, model),
        as_text({"model": model} | last.parameters | history),
        status,
        response,
        where=where,
        logged=Logged("store", items=tuple(at for _, at in written), note=agent.after_editing),
    )


def _with_interruptions_answered(steps: Iterable[Step], before: tuple[type, ...]) -> Iterator[Step]:
    waiting: dict[str, Output] = {}
    for step in steps:
        if isinstance(step, before):
            yield from waiting.values()
        if isinstance(step, Turn):
            waiting = {call.id: Output(call.id, "interrupted", at) for call, at in step.calls}
        elif isinstance(step, Output):
            waiting.pop(step.call_id, None)
        else:
            waiting = {}
        yield step
    yield from waiting.values()


def _items(steps: Sequence[Step], dialect: Dialect) -> Iterator[tuple[JSON, StoredAt]]:
    """Yield the request's history in wire form, each item with its lines."""
    calls: dict[str, Call] = {}
    for _, group in groupby(steps, key=lambda each: isinstance(each, Output) or id(each)):
        step, *rest = group
        if isinstance(step, Prompt):
            items, at = dialect.write_user(step.text or "…"), StoredAt(step.where)
        elif isinstance(step, Turn):
            calls = {call.id: call for call, _ in step.calls}
            lines = tuple((call.id, where) for call, where in step.calls)
            items, at = step.items, StoredAt(step.where, lines, (*step.state,), (*step.empty,))
        else:
            outputs = [each for each in (step, *rest) if isinstance(each, Output)]
            results = [(calls.get(e.call_id, Call(e.call_id, "", "")), e.text) for e in outputs]
            lines = tuple((each.call_id, each.where) for each in outputs)
            items, at = dialect.write_results(results), StoredAt(step.where, lines)
        yield from ((item, at) for item in items)
