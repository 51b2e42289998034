"""Which contract the scripted model follows for a request."""

from collections.abc import Sequence
from dataclasses import replace

from replay.contracts.choice import choose
from replay.contracts.contract import UNKNOWN, Contract, fits, unknown
from replay.dialects import DEFAULT_DIALECT, DIALECTS
from replay.model import Exchange, Reply, Request
from replay.wire import urls

_LIKELY = ("deepseek", "vllm")
"""One endpoint for each name under which Chat Completions servers issue reasoning."""
_ROUTER = "openrouter"
"""It is likely too, if the model's name has a publisher, as `acme/large` has."""


class ScriptedContracts:
    """The `named` contract, until the app switches provider. With none, the request decides.

    It does so by its `url`, if the app asked for a host that a contract lists, and otherwise by its
    model's name. This remembers what it has been asked, so each play of a scenario needs its own.
    """

    def __init__(
        self, shipped: Sequence[Contract], *named: Contract, improvised: bool = False
    ) -> None:
        """Of several `named` contracts, each holds in its own dialect.

        An `improvised` script can take a round for each likely endpoint, so it guesses none.
        """
        self._improvised = improvised
        self._shipped = [each for each in shipped if not each.until]
        self._named = {each.dialect: each for each in named}
        self._used = False
        """Whether a named contract has held for a request."""
        self._recognised: set[str] = set()
        """The dialects in which the named contract has been asked about one of its own models."""

    def named_for(self, dialect: str) -> Contract | None:
        return self._named.get(dialect) or next(iter(self._named.values()), None)

    def __call__(self, exchange: Exchange, request: Request, _: Reply) -> Contract:
        return self.of(request, exchange.url)

    def of(self, request: Request, url: str = "") -> Contract:
        named = self.named_for(request.dialect)
        if named and request.dialect == named.dialect:
            self._used = True
            if _is_about(named, request.model):
                self._recognised.add(named.dialect)
            elif named.dialect in self._recognised:
                return self.by_host(request, url) or self._by_model(request) or named
            return named
        if named and not self._used:
            return named.in_dialect(request.dialect)
        if known := self.by_host(request, url) or self._by_model(request):
            return known
        if self._improvised and not self._named and request.dialect == DEFAULT_DIALECT:
            return unknown(request.dialect)
        return self._called(DIALECTS[request.dialect].usual_contract)

    def likely(self, request: Request, url: str = "") -> list[Contract]:
        """Return the endpoints that the request may be meant for: one, if its contract is known."""
        contract = self.of(request, url)
        if contract.name != UNKNOWN or self._named or not self._improvised:
            return [contract]
        names = (*_LIKELY, _ROUTER) if "/" in request.model else _LIKELY
        return [self._called(name) for name in names]

    def by_host(self, request: Request, url: str) -> Contract | None:
        """Return the host's contract. The history has no say, so all turns get the same one."""
        if not urls.is_http(url) or urls.is_local(url):
            return None
        opening = replace(request, messages=())
        chosen = choose(self._shipped, (), Exchange(url, ""), opening, Reply())
        return None if chosen.name == UNKNOWN else chosen

    def _called(self, name: str) -> Contract:
        return next(each for each in self._shipped if each.name == name)

    def _by_model(self, request: Request) -> Contract | None:
        """Return the contract for the request's model. The shortest name is the vendor's own."""
        names = request.model, request.model.rpartition("/")[2]
        fitting = (
            each
            for each in self._shipped
            if each.dialect == request.dialect and any(_is_about(each, name) for name in names)
        )
        return min(fitting, key=lambda each: len(each.name), default=None)


def _is_about(contract: Contract, model: str) -> bool:
    return bool(contract.models) and fits(contract.models, model)
