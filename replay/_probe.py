"""The app's side of a probe. Apps import this in production, so it loads next to nothing."""

import os

_CREDENTIAL = (
    r"(?i)(^key|(api|access|secret|private|subscription)[_-]?key|secret|password|authorization"
    r"|^token|(api|auth|access|refresh|session|bearer|security)[_-]?token|cookies?|credentials?)$"
)


def probe(hop: str, messages: object) -> None:
    """Show hopreplay what `hop` holds: one message or the whole history, in the app's own shape.

    It takes SDK, pydantic, LangChain and plain objects as they are, and may be called from any
    thread or process. Fields that are named like credentials are masked. Outside a run it
    returns at once.
    """
    path, url = os.environ.get("HOPREPLAY_PROBE"), os.environ.get("HOPREPLAY_PROBE_URL")
    if not (path or url):
        return
    import json
    from contextlib import suppress

    shown = _masked(_as_data(messages, ()), "")
    line = json.dumps({"hop": hop, "messages": shown}).encode() + b"\n"
    # A run that is over must not break the app. A probe that is lost leaves its hop inconclusive.
    with suppress(OSError):
        if path and (not url or os.path.exists(path)):  # noqa: PTH110
            # One unbuffered append, so lines from other threads and processes never interleave.
            with open(path, "ab", buffering=0) as file:  # noqa: PTH123
                file.write(line)
        elif url:
            from urllib.request import ProxyHandler, build_opener

            build_opener(ProxyHandler({})).open(url, line, timeout=10).close()


def _masked(data: object, name: str) -> object:
    """A history may hold its SDK client. A call's arguments stay, being compared with the wire."""
    import re

    if isinstance(data, list):
        return [_masked(each, "" if isinstance(each, dict) else name) for each in data]
    if isinstance(data, dict) and name not in ("arguments", "args", "input"):
        return {key: _masked(each, key) for key, each in data.items()}
    if isinstance(data, str) and re.search(_CREDENTIAL, name):
        return "*" * 10
    if isinstance(data, str) and name.lower().endswith(("url", "uri", "dsn")):
        return re.sub(r"(?<=://)[^?]*@|\?.*", "", data)
    return data


def _as_data(value: object, within: tuple[int, ...]) -> object:
    from collections.abc import Collection, Mapping
    from enum import Enum
    from types import MemberDescriptorType, ModuleType

    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, bytes | bytearray):
        from base64 import b64encode

        return b64encode(value).decode()  # as SDKs put a signature on the wire
    if id(value) in within or len(within) > 32 or isinstance(value, type | ModuleType):
        return "..."
    within = (*within, id(value))
    if hasattr(value, "model_fields_set"):
        # Not model_dump: it adds unset fields as null, and skips some that the object does hold.
        fields = vars(value) | (getattr(value, "model_extra", None) or {})
        given = value.model_fields_set
        value = {name: each for name, each in fields.items() if each is not None or name in given}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    # Each is copied first, since another thread may be adding to it.
    if isinstance(value, Mapping):
        return {str(key): _as_data(each, within) for key, each in dict(value).items()}
    if isinstance(value, Collection):  # never a bare iterator, which looking would use up
        return [_as_data(each, within) for each in tuple(value)]
    members = (each for kind in type(value).__mro__ for each in tuple(vars(kind).items()))
    slots = (name for name, member in members if isinstance(member, MemberDescriptorType))
    names = [name for name in (*getattr(value, "__dict__", ()), *slots) if name[0] != "_"]
    return {name: _as_data(getattr(value, name, None), within) for name in names} or str(value)
