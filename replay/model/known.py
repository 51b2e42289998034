"""An item of an entry's `known`: a finding that is expected until somebody else fixes it."""

from dataclasses import dataclass

from replay.model.result import Finding, Kind
from replay.model.scenario import Scenario


@dataclass(frozen=True, slots=True)
class Known:
    """A selector that is None fits anything."""

    number: int
    """Its place in the entry's list, from 1."""
    written_at: str
    """Its file and line."""
    reason: str
    kind: Kind | None = None
    hop: str | None = None
    field: str | None = None
    scenario: str | None = None

    def covers(self, scenario: Scenario) -> bool:
        return self.scenario in (None, scenario.name, scenario.stem)

    def selects(self, finding: Finding) -> bool:
        return (
            self.kind in (None, finding.kind)
            and self.hop in (None, finding.hop or "endpoint")
            and self.field in (None, finding.field, finding.path)
        )
