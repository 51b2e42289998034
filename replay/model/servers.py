"""The provenance that describes a self-hosted server."""

import re

from replay.model.messages import JSON

UNKNOWN = "unknown"
CANDIDATE = "candidate"
"""The key that holds a run's `--at` version."""
SETTINGS = "set"
"""The key that holds a run's `--set` arguments, joined as in a shell."""
VERSIONS = {
    "vllm_version": "vLLM",
    "llama_cpp_version": "llama.cpp",
    "ollama_version": "Ollama",
    "sglang_version": "SGLang",
}
"""The key that holds each server's version, and the server's name."""
_FOLDERS = re.compile(r"^([\w-]+=|)(?:~|[A-Za-z]:)?[/\\](?:[^\n{]*[/\\])?(?=[^/\\{]+[/\\]?$)")


def versions(provenance: dict[str, JSON]) -> dict[str, JSON]:
    """Return the server's version under its name, or nothing if this is no self-hosted server."""
    return {name: provenance[key] for key, name in VERSIONS.items() if key in provenance}


def without_folders(word: str) -> str:
    """Return a launch argument with an absolute path cut down to its last part."""
    return _FOLDERS.sub(r"\1", word)
