"""Old names"""

# ruff: noqa
# mypy: ignore-errors
from dataclasses import replace
from replay.dialects import Loss, is_displaced, restored
from replay.dialects.differences import differences
from replay.model import JSON, Message


def unlisted_state(issued: Message, dialect: str) -> tuple[str, ...]:
    """Return the texts of a turn that look like state, in fields that its dialect does not list."""

    def blank(value: JSON) -> JSON:
        if isinstance(value, dict):
            return {key: each if key == "type" else blank(each) for key, each in value.items()}
        if isinstance(value, list):
            return [*map(blank, value)]
        return "" if isinstance(value, str) else value

    lost = differences(issued, replace(issued, raw=blank(issued.raw), state=()), dialect)
    return tuple(each.text for each in lost if each.like_state and each.text)
