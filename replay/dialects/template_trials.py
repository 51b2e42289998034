"""Old names"""

# ruff: noqa
# mypy: ignore-errors
from replay.dialects.chat.template_trials import *
