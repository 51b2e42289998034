"""Which contract the scripted model follows for a request. It has no host to go by."""

from collections.abc import Sequence

from replay.contracts.contract import Contract
from replay.contracts.patterns import fits
from replay.dialects import DIALECTS
from replay.model import Exchange, Reply, Request


class ScriptedContracts:
    """The `named` contract, until the app switches provider. With none, the model's name decides.

    It remembers what it has been asked, so each play of a scenario needs its own.
    """

    def __init__(self, shipped: Sequence[Contract], named: Contract | None = None) -> None:
        self._shipped, self.named = [each for each in shipped if not each.until], named
        self._first_model: str | None = None
        """The model of the first request that the named contract held for."""

    def __call__(self, _: Exchange, request: Request, __: Reply) -> Contract:
        return self.of(request)

    def of(self, request: Request) -> Contract:
        named, first = self.named, self._first_model
        if named and request.dialect == named.dialect:
            self._first_model = first = request.model if first is None else first
            switched = _is_about(named, first) and not _is_about(named, request.model)
            return (self._by_model(request) if switched else None) or named
        if named and first is None:
            return named.in_dialect(request.dialect)
        usual = DIALECTS[request.dialect].USUAL_CONTRACT
        return self._by_model(request) or next(e for e in self._shipped if e.name == usual)

    def _by_model(self, request: Request) -> Contract | None:
        """Of the contracts for one vendor's models, the one with the shortest name is its own."""
        names = request.model, request.model.rpartition("/")[2]
        fitting = (
            each
            for each in self._shipped
            if each.dialect == request.dialect and any(_is_about(each, name) for name in names)
        )
        return min(fitting, key=lambda each: len(each.name), default=None)


def _is_about(contract: Contract, model: str) -> bool:
    return bool(contract.models) and fits(contract.models, model)
