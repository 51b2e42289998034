"""What a command keeps out of all that it prints or writes."""

from collections.abc import Iterable

from replay.model import Exchange
from replay.redaction.credentials import SecretSearch, ambient_secrets
from replay.redaction.redactor import Redactor


class Output(Redactor):
    """A command's redactor. It masks the environment's keys, those given, and those in traffic.

    A plain `Redactor` masks only what it is given, which is never enough for a file or the screen.
    """

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__({*secrets, *ambient_secrets()})
        self._search = SecretSearch()

    def learn(self, exchange: Exchange) -> None:
        """Mask this exchange's credentials too from now on, wherever they are repeated."""
        self.add(self._search.new_in(exchange))
