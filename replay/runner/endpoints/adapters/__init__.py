"""One adapter for each self-hosted server: how it is recognised, its provenance and its proof."""

from collections.abc import Sequence

from replay.model import Exchange
from replay.runner.endpoints.adapters import llama_cpp, ollama, sglang, vllm
from replay.runner.endpoints.adapters.adapter import Adapter, Routes

ADAPTERS: tuple[Adapter, ...] = (vllm, llama_cpp, ollama, sglang)


def recognised(routes: Routes, contract: str) -> Adapter | None:
    """Return the adapter of the server that answers. The contract's own is tried first."""
    likely_first = sorted(ADAPTERS, key=lambda each: contract not in each.CONTRACTS)
    return next((each for each in likely_first if each.recognises(routes)), None)


def assumed(routes: Routes, contract: str) -> Adapter:
    """Return the adapter for a self-hosted server that none of them recognises."""
    return vllm if vllm.version(routes) else for_contract(contract)


def for_contract(contract: str) -> Adapter:
    """Return the adapter of the server that a contract describes, or else vLLM's."""
    return next((each for each in ADAPTERS if contract in each.CONTRACTS), ADAPTERS[0])


def that_sent(evidence: Sequence[Exchange]) -> Adapter | None:
    """Return the adapter that made these proof requests, or None if they only count tokens."""
    return next((each for each in ADAPTERS if any(map(each.sent, evidence))), None)
