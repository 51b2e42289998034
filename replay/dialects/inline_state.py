"""Old names"""

# ruff: noqa
# mypy: ignore-errors
from replay.dialects.chat.state import IN_ID, PLAIN
from replay.dialects.parts import in_tags, tagged, without_tags
