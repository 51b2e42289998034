"""Telling a refusal that may be about returned state from one that can't be."""

import re

from replay.contracts import Contract
from replay.dialects import DIALECTS
from replay.model import Exchange, Reply, Request

_CERTAIN = {
    "the context length": r"context.(length|window|size|limit)|prompt is too long|too many tokens"
    r"|maximum (context|prompt|number of tokens)|(input|request) (is )?too (long|large)"
    r"|token (count|limit).{0,40}exceed|exceed.{0,40}token limit|max_model_len"
    r"|(reduce|range of) (the |input )?length|too large for (the )?model"
    r"|(长度|上下文).{0,20}(超|过长)",
    "the key": r"api.?key|unauthori[sz]ed|authenticat|security token|permission.denied"
    r"|must be verified|invalid (access )?token\b|access.denied|has been (disabled|suspended)",
    "a rate limit": r"rate.?limit|限流|频率|并发",
    "a quota or the account's credit": r"credit|quota|billing|balance|usage limit|funds|budget has"
    r"|余额|欠费|额度|配额",
    "the model's name": r"(model|deployment).{0,80}(not (be )?found|not exist|not available"
    r"|decommissioned|deprecated|is invalid)"
    r"|(unknown|invalid|unsupported|no such|not a valid) model\b",
    "a tool's schema": r"schema|\btools([.\[]\d|'?:)|function_?declarations",
    "an image or a file": r"\b(image|audio|pdf|download\w*|mime.?type|media.?type)\b",
    "a content filter": r"content.(filter|policy|management)|moderation|exists risk"
    r"|inappropriate|usage polic|high risk|sensitive (content|information|word)|敏感|不安全|违规",
    "the cache markers": r"maximum of \d+ blocks with cache_control|cache_control\.ttl",
}
"""Causes that are unrelated to state, each with the words by which providers give it."""
_PARAMETER = (
    r"param|temperature|top_[pk]|max_\w*tokens|budget_tokens|effort|response_format|tool.choice"
    r"|does not support|not supported"
)
_OPAQUE_STATE = r"signature|encrypted|reasoning.? item|thinking.? block|not persisted"
_TURNS = r"reasoning_(content|details)|tool.(call|use|result)|function.(call|response)|assistant"
_INVALID = (400, 404, 422)
"""The statuses with which providers refuse what a request holds."""


def names_opaque_state(error: str | None) -> bool:
    return _has(_OPAQUE_STATE, error or "")


def is_about_access(exchange: Exchange, reply: Reply) -> bool:
    """Return whether a failure is one of access or transport, and says nothing of the request."""
    error = (reply.error or "").lower()
    # Gemini answers a wrong key with 400, and OpenAI an item that it does not have with 404.
    barred = exchange.status in (401, 402, 403, 407) or "api key not valid" in error
    wrong_address = exchange.status == 404 and "item with id" not in error
    return exchange.status < 400 or exchange.transient or barred or wrong_address


def unrelated_cause(
    exchange: Exchange, request: Request, reply: Reply, contract: Contract
) -> str | None:
    """Return the cause of a 4xx that has nothing to do with state, and None for any other."""
    error = reply.error or ""
    if not 400 <= exchange.status < 500 or any(rule.explains(error) for rule in contract.rules):
        return None
    if any(each.is_in(error) for each in contract.wordings):
        return None
    cause = next((cause for cause, words in _CERTAIN.items() if _has(words, error)), None)
    if is_about_access(exchange, reply):
        return cause or ("a rate limit" if exchange.transient else "the key or the address")
    if exchange.status == 413:
        return "the request's size"
    returns = request.on_server or any(m.role in ("assistant", "tool") for m in request.messages)
    returns = returns or not exchange.has_request  # its request was not recorded, so it may have
    if returns and names_opaque_state(error):
        return None
    in_history = rf"{_TURNS}|\b{DIALECTS[request.dialect].history}'?[.\[, ]+\d"
    if returns and cause == "a tool's schema" and _has(in_history, error) and "tools" not in error:
        return None  # the schema is that of a message
    if cause or reply.parameter:
        return cause or f"the parameter {reply.parameter}"
    if _has(_PARAMETER, error) and not (returns and _has(in_history, error)):
        return "a parameter"
    if exchange.status not in _INVALID and not _has(in_history, error):
        return "something other than the request's content"
    if not (exchange.has_request or _has(_TURNS, error)):
        return "something that does not seem to involve a returned turn"
    return None if returns else "a request that returns no turn"


def _has(words: str, error: str) -> bool:
    return bool(re.search(words, error[:2000], re.IGNORECASE))
