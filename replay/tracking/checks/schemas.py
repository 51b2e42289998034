"""Holding a value to a stranger's JSON Schema."""

import json
from functools import lru_cache
from typing import TYPE_CHECKING

from replay.model import JSON

if TYPE_CHECKING:
    from jsonschema_rs import Validator

_MOST_BACKTRACKING = 10_000
_MOST_PATTERN_BYTES = 1 << 20
_DATA = ("const", "enum")


class Checker:
    """It compiles its schema at the first use. One that can't be compiled takes any value."""

    def __init__(self, schema: JSON) -> None:
        self._schema = schema
        self._validator: Validator | None = None

    def breach(self, value: JSON) -> str | None:
        """Return the keyword of the schema that the value breaks, or None."""
        if self._schema:
            self._validator, self._schema = _compiled(json.dumps(self._schema)), None
        try:
            if self._validator is None or self._validator.is_valid(value):
                return None
            kinds = [error.kind for error in self._validator.iter_errors(value)]
        except ValueError:  # the library can't read half of an emoji
            return None
        decided = (each for each in kinds if type(each).__name__ != "BacktrackLimitExceeded")
        return next((each.name for each in decided), None)


@lru_cache(1024)
def _compiled(text: str) -> "Validator | None":
    import jsonschema_rs

    patterns = jsonschema_rs.FancyRegexOptions(_MOST_BACKTRACKING, _MOST_PATTERN_BYTES)
    try:
        schema = _standard(json.loads(text))
        return jsonschema_rs.validator_for(
            schema, validate_formats=False, pattern_options=patterns, offline=True
        )
    except (ValueError, jsonschema_rs.ReferencingError):
        return None


def _standard(schema: JSON) -> JSON:
    """Rewrite OpenAPI's forms, which Gemini takes: `OBJECT`, `nullable`, and numbers as words."""
    if isinstance(schema, list):
        return [*map(_standard, schema)]
    if not isinstance(schema, dict):
        return schema
    plain = {key: each if key in _DATA else _standard(each) for key, each in schema.items()}
    if isinstance(kind := plain.get("type"), str):
        plain["type"] = kind.lower()
        if plain["type"] != "string" and plain.get("format") == "enum":
            plain.pop("enum", None)
    return {"anyOf": [plain, {"type": "null"}]} if plain.get("nullable") is True else plain
