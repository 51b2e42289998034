"""Calls whose arguments Vertex streams in pieces. Google's SDK keeps the pieces as history."""

import re
from collections.abc import Iterable, Iterator

from replay.model import JSON

_PIECEWISE = ("partialArgs", "partial_args", "willContinue", "will_continue")
_STEP = re.compile(r"""\[(\d+)\]|\['([^']*)'\]|\["([^"]*)"\]|([^.\[\]]+)""")


def assembled(parts: Iterable[JSON]) -> Iterator[JSON]:
    """The parts, with each call in one."""
    pieces: list[JSON] = []
    for part in parts:
        call = part.get("functionCall")
        if pieces and (call is None or call.get("name")):
            yield _whole(pieces)
            pieces = []
        if pieces or (call and any(call.get(key) for key in _PIECEWISE)):
            pieces.append(part)
        else:
            yield part
    if pieces:
        yield _whole(pieces)


def _whole(pieces: list[JSON]) -> JSON:
    calls = [piece["functionCall"] for piece in pieces]
    values: dict[str, JSON] = {}
    for call in calls:
        for given in call.get("partialArgs") or call.get("partial_args") or ():
            arg = {key.partition("_")[0].removesuffix("Value"): given[key] for key in given}
            path = arg.get("jsonPath") or arg["json"]
            if arg.get("string") is not None:
                values[path] = (values.get(path) or "") + arg["string"]
            elif scalars := [arg[key] for key in ("number", "bool") if arg.get(key) is not None]:
                values[path] = scalars[0]
            else:
                values.setdefault(path, None)
    args: JSON = {}
    for path, value in values.items():
        found = _STEP.findall(path.removeprefix("$"))
        args = _put(args, [int(index) if index else "".join(key) for index, *key in found], value)
    head = {key: value for key, value in _overlaid(calls).items() if key not in _PIECEWISE}
    return _overlaid(pieces) | {"functionCall": head | {"args": head.get("args", {}) | args}}


def _overlaid(pieces: list[JSON]) -> JSON:
    return {key: value for piece in pieces for key, value in piece.items() if value}


def _put(holder: JSON, steps: list[int | str], value: JSON) -> JSON:
    if not steps:
        return value
    step, *rest = steps
    if isinstance(step, str):
        holder = holder or {}
        holder[step] = _put(holder.get(step), rest, value)
    else:
        holder = holder or []
        holder[step : step + 1] = [_put(next(iter(holder[step : step + 1]), None), rest, value)]
    return holder
