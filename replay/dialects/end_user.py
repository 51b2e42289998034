"""Old names"""

# ruff: noqa
# mypy: ignore-errors
from replay.dialects.portable import end_user
