"""Saying of a failure that the guard would cure it."""

from dataclasses import replace

from replay.analysis import Session
from replay.model import Recording, Result
from replay.model.result import GuardEffect


def with_prediction(result: Result, session: Session, recording: Recording) -> Result:
    """Return the result, with `guard` set if it is a failure that the guard would cure.

    `recording` is the session's before redaction, since its headers say who called.
    """
    if result.verdict != "fail" or result.guard or recording.direct or not session.paths:
        return result
    from replay.guard.trial import would_cure  # only a failure pays for these imports

    cured = would_cure(session, recording)
    return replace(result, guard=GuardEffect(ran=False, cured=True)) if cured else result
