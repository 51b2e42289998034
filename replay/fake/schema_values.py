"""A value that fits a JSON Schema, for a tool's arguments or a structured answer."""

import math

from replay.model import JSON

_CONSTANTS: dict[str, JSON] = {"boolean": False, "null": None}
_FORMATS = {
    "date": "2025-01-01",
    "date-time": "2025-01-01T00:00:00Z",
    "time": "00:00:00Z",
    "duration": "PT1S",
    "email": "user@example.invalid",
    "hostname": "example.invalid",
    "uri": "http://example.invalid/",
    "url": "http://example.invalid/",
    "uuid": "00000000-0000-4000-8000-000000000000",
}
_WORDS = ("example", "sample", "instance", "case", "thing", "other", "more", "further")
_DEEPEST = 16
_MOST_ITEMS = 8
_MOST_VALUES = 2000
_LONGEST = 1000


def sample(schema: JSON, variant: int = 0) -> JSON:
    """Return a value with only the properties that are required. A malformed keyword is ignored.

    Each `variant` has other texts and numbers, where the schema names none itself.
    """
    return _Sampler(schema, variant % len(_WORDS)).value(schema, 0)


class _Sampler:
    def __init__(self, root: JSON, variant: int) -> None:
        self._root, self._variant, self._values_left = root, variant, _MOST_VALUES

    def value(self, schema: JSON, depth: int) -> JSON:
        self._values_left -= 1
        if not isinstance(schema, dict) or depth > _DEEPEST or self._values_left < 0:
            return None
        if "const" in schema:
            return schema["const"]
        if given := _get(schema, "enum", []) or _get(schema, "examples", []):
            return next((each for each in given if each is not None), None)
        if schema.get("default") is not None:
            return schema["default"]
        if (merged := self._merged(schema)) is not schema:
            return self.value(merged, depth + 1)
        kind = _kind(schema)
        if kind == "object":
            properties = _get(schema, "properties", {})
            names = (name for name in _get(schema, "required", []) if isinstance(name, str))
            return {name: self.value(properties.get(name, {}), depth + 1) for name in names}
        if kind == "array":
            count = min(max(_number(schema, "minItems", 1), 1), _number(schema, "maxItems", 1e9))
            items = _get(schema, "prefixItems", []) or _get(schema, "items", [])
            items = items or [schema.get("items", {})] * int(min(count, _MOST_ITEMS))
            return [self.value(each, depth + 1) for each in items]
        if kind in ("integer", "number"):
            return _number_within(schema, 1 + self._variant, whole=kind == "integer")
        text = _WORDS[self._variant].ljust(int(min(_number(schema, "minLength", 0), _LONGEST)), "e")
        text = text[: int(_number(schema, "maxLength", _LONGEST))]
        return _CONSTANTS.get(kind, _FORMATS.get(_get(schema, "format", ""), text))

    def _merged(self, schema: JSON) -> JSON:
        """Return the schema with its reference, its `allOf` and its first alternative put in."""
        parts = [*_get(schema, "allOf", [])]
        if reference := _get(schema, "$ref", ""):
            parts.append(self._pointed_at(reference))
        choices = _get(schema, "anyOf", []) or _get(schema, "oneOf", [])
        parts += [each for each in choices if isinstance(each, dict) and _kind(each) != "null"][:1]
        if not parts:
            return schema
        merged = {k: v for k, v in schema.items() if k not in ("allOf", "anyOf", "oneOf", "$ref")}
        for part in (each for each in parts if isinstance(each, dict)):
            properties = _get(merged, "properties", {}) | _get(part, "properties", {})
            required = _get(merged, "required", []) + _get(part, "required", [])
            merged |= part | {"properties": properties, "required": required}
        return merged

    def _pointed_at(self, reference: str) -> JSON:
        target = self._root
        for step in reference.split("/")[1:]:
            if isinstance(target, list):
                target = {str(at): each for at, each in enumerate(target)}
            name = step.replace("~1", "/").replace("~0", "~")
            target = target.get(name) if isinstance(target, dict) else None
        return target


def _kind(schema: JSON) -> str:
    named = [str(each).lower() for each in _get(schema, "type", []) or [_get(schema, "type", "")]]
    kind = next((each for each in named if each != "null"), "null")
    return kind or ("object" if schema.get("properties") else "string")


def _number_within(schema: JSON, wanted: int, *, whole: bool) -> float:
    """Return `wanted` if it is allowed, or else an allowed number near it."""
    above = _number(schema, "exclusiveMinimum", -math.inf)
    below = _number(schema, "exclusiveMaximum", math.inf)
    least, most = _number(schema, "minimum", -math.inf), _number(schema, "maximum", math.inf)
    number = min(max(wanted, least, above + 1), most, below - 1)
    if number <= above or number < least:  # the range is narrower than 1
        number = (max(least, above) + min(most, below)) / 2
    return math.ceil(number) if whole else number


def _number(schema: JSON, key: str, default: float) -> float:
    value: float = schema.get(key)
    return value if type(value) in (int, float) and abs(value) < 1e18 else default


def _get(schema: JSON, key: str, empty: JSON) -> JSON:
    """Return a keyword's value, or `empty` if the value is not of that type."""
    value = schema.get(key)
    return value if isinstance(value, type(empty)) else empty
