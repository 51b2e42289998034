"""The app's side of a probe. Apps import this in production, so it loads next to nothing."""

import os


def probe(hop: str, messages: object) -> None:
    """Show hopreplay what `hop` holds: one message or the whole history, in the app's own shape.

    Outside a run it returns at once.
    """
    path = os.environ.get("HOPREPLAY_PROBE")
    if not path:
        return
    import json

    line = json.dumps({"hop": hop, "messages": messages}, default=_as_data) + "\n"
    # One unbuffered append, so lines from other threads and processes never interleave.
    with open(path, "ab", buffering=0) as file:  # noqa: PTH123
        file.write(line.encode())


def _as_data(value: object) -> object:
    if dump := getattr(value, "model_dump", None):
        return dump()
    return getattr(value, "__dict__", None) or str(value)
