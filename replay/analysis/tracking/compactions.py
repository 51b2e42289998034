"""Finding the compaction that a request goes on from, although it does not hold it."""

from collections.abc import Collection

from replay.analysis.tracking.digest import Digest, hash_of
from replay.analysis.tracking.store import TurnStore
from replay.analysis.tracking.turns import IssuedTurn


def question_key(question: str) -> int:
    """Return the key of the compactions that were made after the user said this."""
    return hash_of([question, "compacted"])


def left_out(store: TurnStore, digest: Digest, held: Collection[IssuedTurn]) -> IssuedTurn | None:
    """Return the compaction whose history the request lacks, if it lacks the compaction too.

    `held` has the turns that the request holds. A client may ignore a compaction and keep those.
    """
    request = digest.request
    if request.on_server or any(each.compacts for each in request.messages):
        return None
    if first := next(iter(held), None):
        before = store.find(-first.parent) if first.parent else ()
        return next((turn for turn in before if turn.message.only_compacts), None)
    if any(each.role in ("assistant", "tool") for each in request.messages):
        return None
    for at, context in enumerate(digest.contexts):
        for turn in reversed(store.find(question_key(context.question))):
            # After a finished turn, the same question with no further one is a new conversation.
            goes_on = turn.place.round > 1 or at < request.turn_start
            if goes_on and not turn.continued:
                return turn
    return None
