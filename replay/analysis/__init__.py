"""From what was observed to what it means. Values in, values out."""

from replay.analysis.baselines.drift import drift
from replay.analysis.baselines.outline import Outline, outline
from replay.analysis.session import Session
from replay.analysis.verdict import judge

__all__ = ["Outline", "Session", "drift", "judge", "outline"]
