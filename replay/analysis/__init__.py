"""What a whole recording means: the tracker's findings, and what only all of it can show."""

from replay.analysis.session import Session
from replay.analysis.verdict import judge

__all__ = ["Session", "judge"]
