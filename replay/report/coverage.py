"""The sentences that say how much a result accounts for, and where a finding shows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from replay.model import Coverage, Finding, Result, Unjudged, Where
from replay.model.coverage import BLOCKING, MOST_PLACES, Unseen, Why
from replay.model.result import Jump
from replay.report.wording import counted, percent

_REASONS: dict[Why, tuple[str, str | None]] = {
    "unmatched": ("turn", None),
    "unread": ("exchange", None),
    "withheld": ("answer", None),
    "forgotten": ("turn", "that may have been dropped to bound memory"),
    "broken": ("request", None),
    "unexplained": ("request", None),
    "earlier": ("turn", "issued before the recording began"),
    "unreturned": ("turn", "at the end of a conversation, with no later request"),
    "refused": ("request", None),
    "unscripted": ("turn", None),
    "other": ("exchange", "outside any conversation, such as embeddings"),
}
"""What each reason counts, and why that was not judged. Those that block a pass come first.

None stands where the causes vary, and the first case's own detail is shown.
"""
_UNSEEN: dict[Unseen, tuple[str, str]] = {
    "later_turn": ("a second user turn", "--resume"),
    "restart": ("a restart", "--resume"),
    "services_restart": ("a restart of the services", "--resume with --restart"),
    "streamed": ("the streamed form", "make the app stream"),
    "unstreamed": ("the unstreamed form", "turn streaming off"),
    "parallel_calls": ("parallel calls", "allow them in the request"),
    "text_beside_call": ("text beside a call", "force no tool or format"),
    "long_reasoning": ("64 KB of reasoning", "raise the token limit or thinking budget"),
    "later_rounds": ("a third tool round", "allow more rounds"),
}
"""Each case that a run may not have seen, and how to cover it."""
_IN_AN_ENTRY = {
    "--resume": "give the entry a `resume`",
    "--resume with --restart": "give the entry a `resume` and `restart: true`",
}
"""What stands for a flag of `try` under `run`, which has no such flag."""


def intact(coverage: Coverage) -> str:
    """Say in one line what came back. It is empty where no traffic was judged."""
    if not coverage.exchanges:
        return ""
    requests = counted(coverage.exchanges, "request")
    if not coverage.values:
        return f"No issued value to compare, in {requests}"
    values = counted(coverage.values, "value")
    return f"{coverage.intact:,} of {values} came back intact, in {requests}"


def not_judged(coverage: Coverage, said: str = "", most: int = 2) -> Iterator[tuple[str, bool]]:
    """Yield a line for each reason for not judging, and whether that reason blocks a pass.

    A detail is left out if it is in `said`, the text that the report has shown already. Each
    line names at most `most` places.
    """
    for each in sorted(coverage.unjudged, key=lambda each: list(_REASONS).index(each.why)):
        noun, reason = _REASONS[each.why]
        line = f"Not judged ({each.why}): {counted(each.count, noun)} {reason or ''}".rstrip()
        if at := _places(each.where, most):
            line += f", at {at}"
        if not reason and each.detail not in said:
            detail = f"in the first, {each.detail}" if each.count > 1 else each.detail
            line += f". {detail[0].upper()}{detail[1:]}"
        yield _one_line(line), each.why in BLOCKING


def not_seen(result: Result, *, named: bool = False) -> str:
    """Say what a pass did not see, and how to cover that. It is empty for any other result."""
    cases: dict[str, list[str]] = defaultdict(list)
    for case, how in (_UNSEEN[each] for each in result.coverage.unseen):
        cases[how if result.command else _IN_AN_ENTRY.get(how, how)].append(case)
    if not cases or result.verdict != "pass":
        return ""
    listed = ", ".join(f"{' or '.join(cases[how])} ({how})" for how in cases)
    return f"Not seen in {result.entry}: {listed}" if named else f"Not seen: {listed}"


def total(coverages: Sequence[Coverage]) -> Coverage:
    """Add up the coverage of several results."""
    reasons: dict[Why, list[Unjudged]] = defaultdict(list)
    for unjudged in (one for each in coverages for one in each.unjudged):
        reasons[unjudged.why].append(unjudged)
    return Coverage(
        sum(each.exchanges for each in coverages),
        sum(each.conversations for each in coverages),
        sum(each.values for each in coverages),
        sum(each.intact for each in coverages),
        tuple(_merged(alike) for alike in reasons.values()),
    )


def extent(finding: Finding) -> str:
    """Say how many turns a finding hit, whose they were, where in them, and in which requests."""
    at = _places(finding.where)
    if not (at or finding.path or finding.model or finding.count > 1):
        return ""
    line = f"Seen in {counted(finding.count, 'turn')}"
    line += f" of {finding.model}" if finding.model else ""
    line += f", in {finding.path}" if finding.path else ""
    return _one_line(f"{line}, at {at}." if at else f"{line}.")


def jump(found: Jump) -> str:
    """Say when and where a loss became much more frequent."""
    rates = f"from {percent(found.before)} of turns to {percent(found.after)}"
    at = _place(found.where)
    return _one_line(f"It jumps {rates} at {at}." if at else f"It jumps {rates}.")


def _merged(alike: Sequence[Unjudged]) -> Unjudged:
    where = tuple(place for each in alike for place in each.where)[:MOST_PLACES]
    return Unjudged(alike[0].why, sum(each.count for each in alike), where, alike[0].detail)


def _places(places: Iterable[Where], most: int = 3) -> str:
    named = list(dict.fromkeys(filter(None, map(_place, places))))
    return ", ".join(named[:most]) + (" and elsewhere" if named[most:] else "")


def _place(where: Where) -> str:
    at = ":".join(str(each) for each in (where.file, where.line) if each)
    about = ", ".join(filter(None, (where.request_id, where.time)))
    return f"{at} ({about})" if at and about else at or about


def _one_line(text: str) -> str:
    """Return the text without the line breaks that a name or an id in it may hold."""
    return " ".join(text.split())
