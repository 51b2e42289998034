"""Endpoint rules. The rules are YAML in `data/`; the code only knows how to apply them."""

from replay.contracts.checks import violations
from replay.contracts.contract import Contract, Rule
from replay.contracts.violation import Violation

__all__ = ["Contract", "Rule", "Violation", "violations"]
