"""Old names"""

# ruff: noqa
# mypy: ignore-errors
from replay.dialects import DIALECTS, Harmless

HARMLESS: dict[str, Harmless] = {name: each.harmless for name, each in DIALECTS.items()}
