"""A stranger's request as it came, less whatever could make a server fetch or run anything."""

import json

from replay.dialects import ALL_KEYS, DIALECTS, portable_settings, self_contained
from replay.model import JSON, Request, Scenario
from replay.wire import shapes

_SINGLE = (*ALL_KEYS.settings, *ALL_KEYS.token_limit, *ALL_KEYS.resent_values)
_NESTED = (*ALL_KEYS.system, *ALL_KEYS.tools, *ALL_KEYS.resent_objects)
_KEYS = frozenset(" ".join(ALL_KEYS.inert_keys).split())
_TYPES = tuple(" ".join(ALL_KEYS.inert_types).split())


def resent(request: Request, text: str, model: str) -> tuple[JSON, list[str]]:
    """The body for `model`, and the names of what was left out of it."""
    left: list[str] = []

    def plain(value: JSON) -> JSON:
        if isinstance(value, list):
            return [kept for each in value if (kept := plain(each)) != {}]
        if not isinstance(value, dict):
            return value
        if value.get("type") not in (None, *_TYPES):
            left.append(str(value["type"]))
            return {}
        kept, is_call = {}, "name" in value and "role" not in value
        for key, each in value.items():
            if key in ALL_KEYS.schema:
                kept[key] = self_contained(each)
            elif key in ALL_KEYS.json_blocks or (key in ALL_KEYS.call_data and is_call):
                kept[key] = each
            elif key in _KEYS or (shapes.is_state((key,)) and isinstance(each, str | None)):
                kept[key] = plain(each)
            else:
                left.append(key)
        return kept

    dialect, given = DIALECTS[request.dialect], request.parameters
    history = plain(json.loads(text).get(dialect.history) or [])
    body = dialect.write_request(Scenario("", (), request.stream), model, history)
    for path in _NESTED:
        key, _, inner = path.partition(".")
        if kept := plain(shapes.at(given, path)):
            body[key] = {inner: kept} if inner else kept
    body |= portable_settings(request, _SINGLE)
    for key, option in ALL_KEYS.resent_options:
        if isinstance(given.get(key), list) and option in given[key]:
            body[key] = [option]
    for key, value in given.items():
        if value and key not in (*_NESTED, "model") and body.get(key) != value:
            left.append(key)
    return body, list(dict.fromkeys(left))
