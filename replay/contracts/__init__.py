"""Endpoint rules. The rules are YAML in `data/`; the code only knows how to apply them."""

from replay.contracts.case import Violation
from replay.contracts.checks import violations
from replay.contracts.contract import Contract, Rule

__all__ = ["Contract", "Rule", "Violation", "violations"]
