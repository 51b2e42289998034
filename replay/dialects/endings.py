"""Old names"""

# ruff: noqa
# mypy: ignore-errors
from replay.dialects import ALL_KEYS, LAST_EVENT, LONGEST_MARK

WITHHELD = ALL_KEYS.withheld
