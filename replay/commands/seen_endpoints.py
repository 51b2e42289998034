"""The endpoints, models and contracts of the judged requests, and contracts that held for none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self
from urllib.parse import urlsplit

from replay.analysis import Session
from replay.analysis.gaps import NO_ANSWER
from replay.contracts import Contract
from replay.contracts.contract import UNKNOWN
from replay.model import JSON, Exchange, Reply, Request, Result

_MOST_NAMES = 1000
_CHECKS_THAT_NEED_AN_ANSWER = {
    "state_forged",
    "state_edited",
    "state_incomplete",
    "orphan_call",
    "context_changed",
}


class SeenEndpoints:
    """Collects them one request at a time, so that a stream needs no session."""

    def __init__(self) -> None:
        self.contracts: list[Contract] = []
        self.dialects: set[str] = set()
        self._endpoints: dict[str, None] = {}
        self._models: dict[str, None] = {}
        self._all_named = True

    @classmethod
    def of(cls, session: Session | None) -> Self:
        seen = cls()
        for path in session.paths if session else ():
            seen.add(path.last.exchange, path.last.request, path.last.reply, path.contract)
        return seen

    def add(self, exchange: Exchange, request: Request, reply: Reply, contract: Contract) -> None:
        if len(self._endpoints) + len(self._models) < _MOST_NAMES:
            self._endpoints[urlsplit(exchange.url).netloc] = None
            self._models[request.model or reply.model or ""] = None
        if not any(each is contract for each in self.contracts) and contract not in self.contracts:
            self.contracts.append(contract)
        self.dialects.add(request.dialect)
        self._all_named &= bool(request.model)

    def provenance(self) -> dict[str, JSON]:
        """Return the names of the endpoints, the models and the contracts."""
        contracts = dict.fromkeys(each.name for each in self.contracts)
        names = {"endpoint": self._endpoints, "model": self._models, "contract": contracts}
        facts = {key: ", ".join(filter(None, each)) for key, each in names.items()}
        return {key: text for key, text in facts.items() if text}

    def explained(self, result: Result) -> Result:
        """Return the result with a fuller reason, if its requests came without their answers."""
        if result.reason != NO_ANSWER:
            return result
        silent = "Only a recording that has the earlier answer too can show a silent loss."
        return replace(result, reason=f"{self._rules_kept(result)}\n{silent}")

    def _rules_kept(self, result: Result) -> str:
        contracts = {each.name: each for each in self.contracts}
        if UNKNOWN in contracts:
            which = "it" if len(contracts) == 1 else "some requests"
            return (
                f"no contract is known for {which}, so no rules were applied: add --contract NAME"
            )
        if result.findings:
            return NO_ANSWER
        kept = f"it keeps every rule of contract {' and '.join(contracts)}"
        if not self._all_named:
            return f"{kept} that can be checked without the model's name and the parameters"
        checks = {rule.check for each in contracts.values() for rule in each.rules}
        return (
            f"{kept} that a request alone can show"
            if checks & _CHECKS_THAT_NEED_AN_ANSWER
            else kept
        )


def observed(session: Session) -> dict[str, JSON]:
    """Return the provenance of a recording, with the contracts that it was judged by now."""
    facts = SeenEndpoints.of(session).provenance()
    chosen = {"contract": facts["contract"]} if session.paths else {}
    return facts | session.recording.provenance | chosen


class Unapplied:
    def __init__(self, named: Sequence[Contract]) -> None:
        self._left = list(named)
        self._dialects: set[str] = set()

    def see(self, session: Session | None) -> None:
        self.note(SeenEndpoints.of(session))

    def note(self, seen: SeenEndpoints) -> None:
        self._dialects |= seen.dialects
        self._left = [each for each in self._left if each not in seen.contracts]

    def notes(self) -> Iterator[str]:
        for contract in self._left if self._dialects else ():
            if contract.dialect not in self._dialects:
                spoken = " and ".join(sorted(self._dialects))
                why = f"it is for the {contract.dialect} dialect, and this traffic is in {spoken}"
            elif contract.hosts:
                why = f"it is for {', '.join(contract.hosts)}, or another --contract fits better"
            else:
                why = "another --contract fits better"
            yield f"the contract {contract.name} did not apply: {why}"


def unapplied(named: Sequence[Contract], session: Session | None) -> Iterator[str]:
    left = Unapplied(named)
    left.see(session)
    return left.notes()
