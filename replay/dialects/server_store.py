"""Old names"""

# ruff: noqa
# mypy: ignore-errors
from replay.dialects import NotStored, Store
