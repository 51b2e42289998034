"""The catalogue's turns, as the model plays them to an app whose tools it does not know.

Each is made legal: the real endpoint could have issued it to that request.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from replay.config.catalogue import catalogue
from replay.dialects import DIALECTS, client_tools, demands_of, forced_tool, room_for_reasoning
from replay.fake.safe_tools import choose_calls
from replay.model import THOUGHT_MARK, Answer, Call, Place, Request

_DONE = "Done."


class _Turns(NamedTuple):
    hardest: Answer
    after_result: Answer
    empty: Answer
    final: Answer
    later: Answer
    plain: Answer


@cache
def _turns() -> _Turns:
    written = {e.name: [step.answer for step in e.steps if step.answer] for e in catalogue("apps")}
    awkward = written["awkward-reasoning"][0].reasoning or ""
    quoting = written["quoting-reasoning"][0].reasoning
    long = written["long-reasoning"][0].reasoning
    _, after_result, final, later = written["later-turns"]
    hardest = replace(
        written["parallel-calls"][0],
        reasoning=f"{awkward}{quoting}{long}{awkward}",
        content=written["text-beside-call"][0].content,
    )
    return _Turns(
        hardest,
        after_result,
        written["empty-reasoning"][0],
        replace(final, content=_DONE),
        replace(hardest, reasoning=f"{awkward}{quoting}{later.reasoning}{awkward * 8}"),
        written["plain-call"][0],
    )


def improvised(
    place: Place | None, request: Request, wanted: Sequence[Call], hard_rounds: int, seed: str
) -> Answer:
    """Return the turn for a request at `place`. A side request has none, and gets no call."""
    turn = _turn_at(place, hard_rounds) if place else _turns().final
    if turn.calls:
        turn = _with_legal_calls(turn, request, wanted)
    if not turn.reasoning:
        return turn
    # The mark makes each turn's reasoning unique. White space stays at the edge.
    body = turn.reasoning.lstrip()
    opening = f"{turn.reasoning.removesuffix(body)}{THOUGHT_MARK}{seed[:8]}. "
    ending = body[len(body.rstrip()) :]
    room = room_for_reasoning(turn, request)
    if room is not None and len(opening + body) > room:
        body = body[: max(room - len(opening + ending), 0)] + ending
    return replace(turn, reasoning=opening + body, long_signature=True)


def _turn_at(place: Place, hard_rounds: int) -> Answer:
    """Many apps stop early, so the hardest turn comes first."""
    turns = _turns()
    if not hard_rounds:
        rounds = [turns.plain, turns.after_result] if place.turn == 1 else []
    elif place.turn > 1:
        rounds = [turns.later]
    elif hard_rounds == 1:
        rounds = [turns.hardest, replace(turns.after_result, several_blocks=True), turns.empty]
    else:
        rounds = [*[turns.hardest] * hard_rounds, turns.empty]
    return rounds[place.round - 1] if place.round <= len(rounds) else turns.final


def _with_legal_calls(turn: Answer, request: Request, wanted: Sequence[Call]) -> Answer:
    demands, forced = demands_of(request), forced_tool(request)
    allowed = {forced} if forced else demands.allowed
    tools = [tool for tool in client_tools(request) if allowed is None or tool.name in allowed]
    made = sum(len(message.calls) for message in request.messages)
    count = 1 if forced or demands.one_call else len(turn.calls)
    if not (calls := choose_calls(tools, wanted, range(made, made + count))):
        return _turns().final
    is_free = not demands.must_call and demands.answer is None
    speaks = is_free and DIALECTS[request.dialect].text_beside_calls
    return replace(turn, calls=tuple(calls), content=turn.content if speaks else "")
