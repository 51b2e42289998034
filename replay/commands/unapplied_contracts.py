"""Contracts that the user named, and that held for no request."""

from collections.abc import Iterator, Sequence

from replay.analysis import Session
from replay.commands.seen_endpoints import SeenEndpoints
from replay.contracts import Contract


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
