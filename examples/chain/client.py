"""The SDK hop: send one Chat Completions request, and return the assistant's message."""

import json
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from faults import PLANTED

from replay import probe

Message = dict[str, Any]

REASONING_NAMES = ("reasoning_content", "reasoning")

# A proxy named in the environment could not reach a gateway on this machine's loopback.
_opener = build_opener(ProxyHandler({}))


class RequestError(Exception):
    """The endpoint gave no whole answer."""


def complete(base_url: str, body: dict[str, Any]) -> Message:
    url = f"{base_url.rstrip('/')}/v1/chat/completions"
    request = Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    try:
        with _opener.open(request, timeout=600) as response:
            if body["stream"]:
                message = _merge(list(_deltas(response)))
            else:
                message = json.load(response)["choices"][0]["message"]
    except HTTPError as error:
        reason = " ".join(error.read().decode(errors="replace").split())
        raise RequestError(f"HTTP {error.code}: {reason}") from error
    except OSError as error:
        raise RequestError(f"no answer from {url}: {error}") from error
    probe("sdk", message)
    return message


def _deltas(lines: Iterable[bytes]) -> Iterator[Message]:
    # Lines are split as bytes, because str.splitlines() would also break at a U+2028 in the text.
    events = [line.removeprefix(b"data:").strip() for line in lines if line.startswith(b"data:")]
    if events[-1:] != [b"[DONE]"]:
        raise RequestError("the stream ended early")
    for chunk in map(json.loads, events[:-1]):
        if "error" in chunk:
            raise RequestError(f"the stream failed: {chunk['error']}")
        yield from (choice["delta"] for choice in chunk["choices"])


def _merge(deltas: list[Message]) -> Message:
    message: Message = {"role": "assistant", "content": None}
    for name in ("content", *REASONING_NAMES):
        fragments = [delta[name] for delta in deltas if delta.get(name) is not None]
        if fragments and name != "content" and "sdk-merge" in PLANTED:
            fragments = ["", *[fragment for fragment in fragments if fragment][1:]]
        if any(name in delta for delta in deltas):
            message[name] = "".join(fragments) if fragments else None
    if parts := [part for delta in deltas for part in delta.get("tool_calls") or ()]:
        message["tool_calls"] = _merge_calls(parts)
    return message


def _merge_calls(parts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    calls: dict[int, dict[str, Any]] = {}
    for part in parts:
        blank = {
            "id": part.get("id"),
            "type": "function",
            "function": {"name": "", "arguments": ""},
        }
        function = calls.setdefault(part["index"], blank)["function"]
        for key in function:
            function[key] += part.get("function", {}).get(key) or ""
    return list(calls.values())
