"""What answered: read from the server or from its launch, and never guessed."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from replay.config.project import Target
from replay.dialects import MALFORMED, urls
from replay.model import JSON, Exchange
from replay.store.credentials import is_secret_name, public_url

UNKNOWN = "unknown"
_THINKING = ("thinking", "reasoning", "reasoning_effort", "enable_thinking", "chat_template_kwargs")


def declared(target: Target) -> dict[str, JSON]:
    return {"model": target.model, "contract": target.contract.name}


def endpoint_name(url: str) -> str:
    """A loopback port says nothing about what answered, and often differs between runs."""
    bare = public_url(url).rstrip("/").removesuffix("/v1")
    return re.sub(r"//(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", "//localhost", bare)


def thinking(*params: dict[str, JSON]) -> dict[str, JSON]:
    """The parameters that steer thinking, later ones over earlier ones."""
    chosen = {key: each[key] for each in params for key in _THINKING if key in each}
    return {"thinking": json.loads(json.dumps(chosen)) or "not set in the request"}


def vllm_facts(
    ask: Callable[[Exchange], Exchange],
    base: str,
    arguments: Sequence[str] | None,
    folder: Path | None,
) -> dict[str, JSON]:
    """`arguments` is None unless we started it. `folder` is where it runs, if here."""

    def get(path: str, key: str) -> str | None:
        answer = ask(Exchange(urls.beside(base, path), "", method="GET"))
        try:
            value = json.loads(answer.response)[key]
        except MALFORMED:
            return None
        return value if answer.ok and isinstance(value, str) else None

    version = get("/version", "version")
    flags = dict(_flags(arguments or ()))
    # A wrapper script or a --config file may hold flags that the command line does not show.
    absent = UNKNOWN if arguments is None else "not in the launch arguments"
    template = get("/tokenizer_info", "chat_template") if version else None
    if template is None and folder and "chat-template" in flags:
        path = folder / flags["chat-template"]
        template = path.read_text("utf-8", "replace") if path.is_file() else None
    facts = {
        "vllm_version": version or UNKNOWN,
        "launch_arguments": UNKNOWN if arguments is None else list(_without_keys(arguments)),
        "reasoning_parser": flags.get("reasoning-parser", absent),
        "tool_parser": flags.get("tool-call-parser", absent),
        "chat_template_hash": _digest(template) if template else UNKNOWN,
    }
    if defaults := flags.get("default-chat-template-kwargs"):
        facts["template_defaults"] = defaults
    return facts


def _digest(text: str) -> str:
    return f"sha256:{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def _flags(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """vLLM takes `--a-b c`, `--a_b c` and `--a-b=c` alike."""
    for word, following in pairwise([*arguments, ""]):
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            yield name.replace("_", "-"), value if equals else following


def _without_keys(arguments: Sequence[str]) -> Iterator[str]:
    secret = False
    for word in arguments:
        name, equals, _ = word.partition("=")
        if word.startswith("-") or (equals and not secret):
            secret = is_secret_name(name)
            yield f"{name}=***" if secret and equals else word
            secret = secret and not equals
        else:
            yield "***" if secret else word
