"""Waiting for a chain that has taken a job, and does it later."""

import time
from collections.abc import Sequence

from replay.dialects import FINAL_ANSWER_TOOLS, forced_tool, offered_tool_names
from replay.runner.chain.scenario_run import Failure, ScenarioRun
from replay.tracking.exchanges import RequestPath

_POLL_SECONDS = 0.02
_WAIT_SECONDS = 10
"""The default of `wait`."""
_RETURN_SECONDS = 0.5
"""An app that returns this soon after the model's answer was waiting for that answer."""
_NEXT_TURN_SECONDS = 1
"""The time for a worker to store an answer, before it is given the next user turn."""
_NEXT_JOB_SECONDS = 3
"""The time for a worker to begin a further job, or to send a side request such as a title."""


def wait_for_late_work(
    run: ScenarioRun, since: float, turns: int, *, accepted: bool = False, last: bool = True
) -> Failure | None:
    """Wait until the `turns` that the chain was given at the time `since` have their answers.

    It returns at once if they had them already, unless the app has only `accepted` the job, or is a
    standalone one, which may have any number of jobs. If the chain falls silent before the end,
    `run.doubt` says so. `last` is False if another turn follows.
    """
    collector, entry = run.running.collector, run.target.entry
    wait = entry.wait or (run.timeout if accepted else min(_WAIT_SECONDS, run.timeout))
    heard = collector.now()
    late, longest_pause = accepted, 0.0
    seen, paths = len(collector.exchanges()), run.requests_since(since)
    # Such an app may leave a call unanswered, since it has a limit on its rounds.
    synchronous = any(e.place and heard - e.last.exchange.ended < _RETURN_SECONDS for e in paths)
    while True:
        ended, now = _have_ended(paths, turns, run), collector.now()
        if ended and not (late or entry.standalone):
            return None
        silent = not collector.busy and len(collector.exchanges()) == seen
        if run.running.services.exited():
            return Failure("a service exited", unfinished=True)
        afterwards = max(_NEXT_JOB_SECONDS, 1.5 * longest_pause) if last else _NEXT_TURN_SECONDS
        if silent and now - heard > (min(afterwards, wait) if ended else wait):
            break
        if (heard if silent else now) > since + run.timeout:
            run.doubt = "Its requests had not come to an end."
            return Failure(f"the app was still working after {run.time_limit}", unfinished=True)
        time.sleep(_POLL_SECONDS)
        if (count := len(collector.exchanges())) > seen:
            seen, known, paths = count, len(paths), run.requests_since(since)
            if len(paths) > known:  # and not only a request for the list of models
                longest_pause = max(longest_pause, paths[known].moment - heard)
                late, heard = True, collector.now()
    if not ended and (late or not synchronous):
        missing = "the rest of the conversation" if paths else "a request"
        setting = "--wait" if run.terminal else "timeout" if accepted and not entry.wait else "wait"
        run.doubt = (
            f"hopreplay waited {wait:g} s for {missing}. If the app needs longer, "
            f"raise `{setting}`."
        )
    return None


def _have_ended(paths: Sequence[RequestPath], turns: int, run: ScenarioRun) -> bool:
    """Return whether `turns` user turns have their final answers, and no call awaits its result."""
    answered = awaited = 0
    for path in paths:
        if not path.place:
            continue
        if path.place.round > 1:
            awaited = max(awaited - 1, 0)
        if _awaits_result(path, run):
            awaited += 1
        elif path.issued and not path.issued.message.only_compacts:
            answered += 1
        elif path.refused:  # it ends the conversation, with any further turns
            answered += turns
    return answered >= turns and not awaited


def _awaits_result(path: RequestPath, run: ScenarioRun) -> bool:
    request = path.last.request
    if run.scenario.improvises and [forced_tool(request)] == list(offered_tool_names(request)):
        return False  # the app may just want the arguments, as a structured answer
    calls = path.issued.message.calls if path.issued else ()
    return any(call.name not in FINAL_ANSWER_TOOLS for call in calls)
