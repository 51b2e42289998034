"""Which findings a function can be named for, and what a bundle may say of that function."""

from dataclasses import replace

from replay.model import Finding, Recording, Result
from replay.model.code import LOST_IN

_LOSSES = ("dropped", "nulled", "emptied", "placeholder", "altered", "moved", "renamed")


def is_a_loss(finding: Finding) -> bool:
    """Return whether it is an error in which a turn came back with a value missing or damaged."""
    return finding.severity == "error" and finding.kind in _LOSSES and bool(finding.trip)


def with_libraries(recording: Recording, result: Result) -> Recording:
    """Return the recording with the places that are in libraries, and none of the user's own."""
    codes = (each.located.code for each in result.findings if each.located)
    places = "; ".join(dict.fromkeys(each.in_library for each in codes if each and each.package))
    facts = {LOST_IN: places} if places else {}
    return replace(recording, provenance=recording.provenance | facts)
