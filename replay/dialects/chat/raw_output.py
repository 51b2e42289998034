"""Where an answer carries the model's tokens as they were before any parser read them.

Each function takes the answer's documents: its body, or the events of its stream.
"""

from collections.abc import Sequence

from replay.dialects.parts import mapping, mappings
from replay.model import JSON, Usage

TOKEN_TEXTS = "logprobs"
"""The parameter that asks for each token's text, and the key under which it comes."""
WITH_TOKEN_TEXTS = ("chat", "ollama")
"""The dialects that take that parameter."""
_VERBOSE = "__verbose"
"""llama.cpp adds this when it runs with --verbose."""
_IDS = ("token_ids", "response_token_ids")
"""vLLM's key and SGLang's."""
_CARRIERS = (TOKEN_TEXTS, "prompt_token_ids", *_IDS)
_UNLISTED, _UNLISTED_BY_OLLAMA = 1, 6
"""How many tokens a full list may lack: the last, and the think tags with their line breaks."""


def may_be_in(response: str) -> bool:
    return '"logprob"' in response or _VERBOSE in response


def text_in(documents: Sequence[JSON], usage: Usage) -> str | None:
    """Return what the model generated, or None if the answer holds none or only a part of it."""
    verbose = mapping(mapping(documents[-1]).get(_VERBOSE)).get("content") if documents else None
    if verbose and isinstance(verbose, str):
        return verbose
    tokens = _listed_tokens(documents)
    if not (tokens and _are_all(tokens, documents, usage)):
        return None
    try:
        return b"".join(map(_as_bytes, tokens)).decode(errors="replace") or None
    except (KeyError, TypeError, ValueError):
        return None


def ids_in(documents: Sequence[JSON], usage: Usage) -> list[JSON]:
    """Return the ids of the generated tokens, which only the server can turn into text."""
    lists = [each.get(key) for each in _holders(documents) for key in _IDS]
    ids = [number for each in lists if isinstance(each, list) for number in each]
    ids = ids or [token["id"] for token in _listed_tokens(documents) if "id" in token]
    return ids if ids and _are_all(ids, documents, usage) else []


def remove_from(document: JSON) -> bool:
    """Remove the tokens from one document, and return whether it had any."""
    holders = [mapping(document), *mappings(mapping(document).get("choices"))]
    found = [(each, key) for each in holders for key in _CARRIERS if each.get(key) is not None]
    for holder, key in found:
        del holder[key]
    return bool(found)


def _listed_tokens(documents: Sequence[JSON]) -> list[JSON]:
    tokens = []
    for listed in (each.get(TOKEN_TEXTS) for each in _holders(documents)):
        tokens += mappings(listed.get("content") if isinstance(listed, dict) else listed)
    return tokens


def _are_all(tokens: list[JSON], documents: Sequence[JSON], usage: Usage) -> bool:
    """Hosted APIs list only the content's tokens, and a stream may lack what a parser held."""
    if usage.completion is None:
        return len(documents) == 1
    first = documents[0]
    of_ollama = "choices" not in first or first.get("system_fingerprint") == "fp_ollama"
    return usage.completion - len(tokens) <= (_UNLISTED_BY_OLLAMA if of_ollama else _UNLISTED)


def _holders(documents: Sequence[JSON]) -> list[JSON]:
    """Return the first choice of each document. Ollama's own API has no choices."""
    listed = (mappings(each.get("choices", [each])) for each in mappings([*documents]))
    return [choice for choices in listed for choice in choices if not choice.get("index")]


def _as_bytes(token: JSON) -> bytes:
    """A token may be half of a character, which only its bytes can say."""
    listed = token.get("bytes")
    return bytes(listed) if listed and isinstance(listed, list) else str(token["token"]).encode()
