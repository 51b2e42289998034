"""Facts about the endpoint that answered, read from the server or its launch and never guessed."""

import hashlib
import json
import re
from pathlib import Path

from replay.config.project import Target
from replay.dialects import ALL_KEYS
from replay.model import JSON
from replay.model.servers import UNKNOWN
from replay.redaction.credentials import public_url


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
    chosen = {key: each[key] for each in params for key in ALL_KEYS.thinking if key in each}
    return {"thinking": json.loads(json.dumps(chosen)) or "not set in the request"}


def text_hash(text: str | None) -> str:
    return _short(hashlib.sha256(text.encode(errors="replace")).hexdigest()) if text else UNKNOWN


def file_hash(path: Path) -> str:
    try:
        if not path.is_file():
            return UNKNOWN
        with path.open("rb") as file:
            return _short(hashlib.file_digest(file, "sha256").hexdigest())
    except OSError:
        return UNKNOWN


def _short(digest: str) -> str:
    return f"sha256:{digest[:16]}"
