"""Making a bundle: cut, mask, and make sure that the findings are still the same."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.analysis import Session, judge
from replay.bundle.cut import cuts
from replay.bundle.mask import masked
from replay.bundle.vocabulary import Vocabulary
from replay.config.contracts import shipped
from replay.contracts import Contract
from replay.errors import Inconclusive
from replay.model import Finding, Recording, Result
from replay.runner.check import session_of
from replay.runner.provenance import observed


class Bundle(NamedTuple):
    recording: Recording
    result: Result
    """What `check` makes of it."""
    of: int
    """How many requests the session had."""


def make_bundle(
    session: Session, contracts: Sequence[Contract] = (), *, keep_text: bool = False
) -> Bundle:
    if not session.journeys:
        raise Inconclusive(
            "found no model traffic that hopreplay reads, so there is nothing to bundle"
        )
    findings = judge(session).findings
    for cut in cuts(session, findings):
        small = session_of(replace(cut, provenance=observed(session)), contracts)
        if _gist(judge(small).findings) != _gist(findings):
            continue
        rename: Callable[[str], str] = str
        if not keep_text:
            recording, rename = masked(small, Vocabulary(shipped()))
            small = session_of(recording, contracts)
        result = replace(judge(small), provenance=observed(small))
        if _gist(result.findings) == _gist(findings, rename):
            return Bundle(small.recording, result, len(session.journeys))
    raise Inconclusive(
        "with its text masked, this session gives other findings, so nothing was written. "
        "If the text may be seen, add --keep-text"
    )


def _gist(findings: Sequence[Finding], rename: Callable[[str], str] = str) -> Counter[object]:
    return Counter(
        (
            each.kind,
            each.severity,
            each.fix,
            each.direction,
            rename(each.hop or ""),
            rename(each.masked_at or ""),
        )
        for each in findings
    )
