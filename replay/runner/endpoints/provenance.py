"""Facts about the endpoint that answered, read from the server or its launch and never guessed."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from functools import reduce
from operator import getitem
from pathlib import Path
from urllib.parse import urlsplit

from replay.analysis import Session
from replay.config.project import Target
from replay.dialects import MALFORMED, portable, urls
from replay.errors import InfrastructureError
from replay.model import JSON, Exchange
from replay.redaction.credentials import public_url
from replay.runner.endpoints import launch

UNKNOWN = "unknown"
_Ask = Callable[[Exchange], Exchange]


def observed(session: Session) -> dict[str, JSON]:
    """Return the endpoint, model and contract of a recording. Its own provenance comes first."""
    seen = {
        "endpoint": (urlsplit(each.last.exchange.url).netloc for each in session.paths),
        "model": (each.last.request.model or each.last.reply.model for each in session.paths),
        "contract": (each.contract.name for each in session.paths),
    }
    facts = {key: ", ".join(dict.fromkeys(filter(None, names))) for key, names in seen.items()}
    chosen = {"contract": facts["contract"]} if session.paths else {}
    return (
        {key: text for key, text in facts.items() if text} | session.recording.provenance | chosen
    )


def declared(target: Target) -> dict[str, JSON]:
    """Return the model and the contract, except where a standalone app's requests choose them."""
    named = {
        "model": bool(target.entry.model or target.upstream),
        "contract": target.named_contract,
    }
    facts = {"model": target.model, "contract": target.contract.name}
    return {key: fact for key, fact in facts.items() if named[key]}


def endpoint_name(url: str) -> str:
    """Return the URL without credentials or a loopback port, which often differs between runs."""
    bare = public_url(url).rstrip("/").removesuffix("/v1")
    return re.sub(r"//(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", "//localhost", bare)


def thinking(*params: dict[str, JSON]) -> dict[str, JSON]:
    """Return the parameters that control thinking. Later ones override earlier ones."""
    chosen = {key: each[key] for each in params for key in portable.THINKING if key in each}
    return {"thinking": json.loads(json.dumps(chosen)) or "not set in the request"}


def is_vllm(ask: _Ask, base: str) -> bool:
    """Whether the server is vLLM. /version is not enough, since a gateway may have it too."""
    if not _fetched(ask, urls.beside(base, "/version"), "version"):
        return False
    return _fetched(ask, urls.join(base, "/models"), "data", 0, "owned_by") == "vllm"


def vllm_facts(
    ask: _Ask, base: str, arguments: Sequence[str] | None, folder: Path | None
) -> dict[str, JSON]:
    """Return the server's version, parsers and chat template.

    `arguments` is None unless hopreplay started it, and `folder` is where it runs if it is a local
    process.
    """
    version = _fetched(ask, urls.beside(base, "/version"), "version")
    words = launch.public_words(arguments or ())
    flags = dict(launch.flags(words))
    # A wrapper script or a --config file may hold flags that the command line does not show.
    absent = UNKNOWN if arguments is None else "not in the launch arguments"
    template = version and _fetched(ask, urls.beside(base, "/tokenizer_info"), "chat_template")
    template = template or _given_template(flags.get("chat-template", ""), folder)
    facts = {
        "vllm_version": version or UNKNOWN,
        "launch_arguments": UNKNOWN if arguments is None else words,
        "reasoning_parser": flags.get("reasoning-parser", absent),
        "tool_parser": flags.get("tool-call-parser", absent),
        "chat_template_hash": _digest(template) if template else UNKNOWN,
    }
    if defaults := flags.get("default-chat-template-kwargs"):
        facts["template_defaults"] = defaults
    return facts


def _fetched(ask: _Ask, url: str, *path: str | int) -> str | None:
    """Return the text at `path` in the answer to a GET, or None if there is none.

    An unreachable endpoint is left for the first real request to report.
    """
    try:
        answer = ask(Exchange(url, "", method="GET"))
        value = reduce(getitem, path, json.loads(answer.response))
    except (InfrastructureError, *MALFORMED):
        return None
    return value if answer.ok and isinstance(value, str) else None


def _given_template(value: str, folder: Path | None) -> str | None:
    """Return the template that --chat-template gives, as a file or as the text itself."""
    if "{{" in value or "{%" in value:
        return value
    try:
        return (folder / value).read_text("utf-8", "replace") if folder and value else None
    except OSError:
        return None


def _digest(text: str) -> str:
    return f"sha256:{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"
