"""What an improvised run did not put to the test, so that its pass says nothing about it."""

from replay.analysis.session import Session
from replay.analysis.triggers import (
    has_parallel_calls,
    has_text_beside_call,
    is_in_later_turn,
)
from replay.dialects import DIALECTS
from replay.model.coverage import Unseen
from replay.model.recording import KEPT_RUNNING

_LONG = 1 << 16
"""The most that a TEXT column holds."""


def unseen(session: Session) -> tuple[Unseen, ...]:
    """Return each case in which no turn came back. Only an improvised scenario has any."""
    chain = session.tracker.chain
    if not (chain.improvises and chain.is_scripted):
        return ()
    returns = [(turn, path) for path in session.paths if path.place for turn in path.last.returned]
    returned, recording = {turn for turn, _ in returns}, session.recording
    restart: Unseen = "services_restart" if KEPT_RUNNING in recording.provenance else "restart"
    rounds = [turn for turn in returned if turn.message.calls]
    streamed = {session.origin[turn].taps[0].request.stream for turn in rounds}
    lengths = [len(v.text or "") for turn in returned for v in turn.message.state if not v.opaque]
    has_text = any(DIALECTS[turn.origin.dialect].text_beside_calls for turn in session.turns)
    seen: dict[Unseen, bool] = {
        "later_turn": any(is_in_later_turn(turn, path) for turn, path in returns),
        restart: any(chain.is_after_restart(turn, path) for turn, path in returns),
        "streamed": True in streamed,
        "unstreamed": False in streamed,
        "parallel_calls": any(has_parallel_calls(turn.message) for turn in rounds),
        "text_beside_call": not has_text or any(has_text_beside_call(e.message) for e in rounds),
        "long_reasoning": not lengths or max(lengths) > _LONG,
        "later_rounds": any(turn.place.round > 2 for turn in rounds),
    }
    return tuple(case for case in seen if not seen[case])
