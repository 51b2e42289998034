"""A model can issue half of an emoji, which neither UTF-8 nor YAML can hold."""

import json

from replay.model import JSON


def escaped(text: str) -> str:
    """For JSON, in which the escape means the same."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def replaced(text: str) -> str:
    return text.encode(errors="replace").decode()


def compact(value: JSON) -> str:
    """Return a value as JSON with no spaces, which UTF-8 can hold."""
    return escaped(json.dumps(value, ensure_ascii=False, separators=(",", ":")))
