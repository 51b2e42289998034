"""Which of an app's SDKs `record` leads to its endpoint, and which keys must not get there."""

import os
from urllib.parse import urlsplit

from replay.config.contracts import shipped
from replay.contracts import Contract
from replay.dialects import DEFAULT_DIALECT, DIALECTS
from replay.net.providers import PROVIDER_KEYS, provider_of

_IMITATED = ("anthropic", "openai")
"""A vendor serves the API of these contracts below a path of the same name."""
_KEY_PREFIXES = {"sk-proj-": "OPENAI", "sk-svcacct-": "OPENAI", "sk-ant-": "ANTHROPIC"}
_KEYS = (*PROVIDER_KEYS, "ANTHROPIC_AUTH_TOKEN", "AWS_BEARER_TOKEN_BEDROCK")
_SHORTEST_KEY = 8


def url_variables(to: str, contract: Contract | None) -> dict[str, str]:
    """Return the base-URL variables of the SDKs that are meant for `to`, each with its path.

    Those that lead there already are, and those of the API that the contract or the URL tells.
    If nothing tells, all are, unless several providers' keys are set. Then only OpenAI's is.
    """
    dialects = {
        name
        for name, dialect in DIALECTS.items()
        if any(_leads_to(variable, to) for variable in dialect.URL_VARIABLES)
    }
    if told := contract.dialect if contract else _dialect_at(to):
        dialects.add(told)
    if not dialects:
        general = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")  # most are not for a model
        keyed = {provider_of(each) for each in {*_KEYS} - {*general} if os.environ.get(each)}
        dialects = {DEFAULT_DIALECT} if len(keyed) > 1 else set(DIALECTS)
    dialects |= {each.dialect for each in _serving(to) if each.self_hosted}
    return {name: path for each in dialects for name, path in DIALECTS[each].URL_VARIABLES.items()}


def foreign_keys(to: str) -> dict[str, str]:
    """Return this environment's keys that belong to another provider than `to`, by variable.

    An unknown host may be a gateway to any provider. And OPENAI_API_KEY may hold the key of any
    provider whose own variable is not set, unless the key itself says whose it is.
    """
    serving = [each for each in _serving(to) if not each.self_hosted]
    hosts = {provider_of(each.name) for each in serving}
    if not hosts or "azure" in (urlsplit(to).hostname or ""):
        return {}
    keys = {name: os.environ.get(name, "").strip() for name in _KEYS}
    own = {key for name, key in keys.items() if key and provider_of(name) in hosts}
    borrowed = () if own else {DIALECTS[each.dialect].KEY_VARIABLE for each in serving}
    for key in filter(None, map(keys.get, borrowed)):
        if not any(key.startswith(e) and whose not in hosts for e, whose in _KEY_PREFIXES.items()):
            own.add(key)
    return {name: key for name, key in keys.items() if key not in own and len(key) >= _SHORTEST_KEY}


def _serving(to: str) -> list[Contract]:
    return [each for each in shipped() if each.reach(to) and not each.until]


def _dialect_at(to: str) -> str | None:
    """Return the dialect that the path names, or else the vendor's own, by its shortest name."""
    if named := [each for each in urlsplit(to).path.split("/")[-2:] if each in _IMITATED]:
        return next(each.dialect for each in shipped() if each.name == named[-1])
    own = min(_serving(to), key=lambda each: len(each.name), default=None)
    return own.dialect if own else None


def _leads_to(variable: str, to: str) -> bool:
    value = os.environ.get(variable, "").partition("//")[2].rstrip("/")
    there = to.partition("//")[2].rstrip("/")
    return bool(value) and value.removesuffix("/v1") == there.removesuffix("/v1")
