"""Keeping a body that is over a limit from hiding the rest of its log."""

from collections.abc import Iterable

from replay import limits
from replay.errors import OverLimit
from replay.model import Exchange
from replay.model.recording import Logged
from replay.tracking.exchanges import read_exchange

ERRORS = (OverLimit, RecursionError)
"""What reading such a body raises."""


class _TooMuch(Logged):
    """Marks an exchange that is unread because of a limit."""


def as_unread(exchange: Exchange, error: BaseException) -> Exchange:
    """Return what stands for an exchange whose reading raised one of `ERRORS`."""
    why = str(error) if isinstance(error, OverLimit) else limits.TOO_DEEP
    return Exchange("/", "", 200, where=exchange.where, logged=_TooMuch(unread=why))


def readable(exchange: Exchange) -> Exchange:
    """Return the exchange, or an unread one in its place if it is over a limit."""
    try:
        read_exchange(exchange)
        if exchange.logged and exchange.logged.inbound:
            read_exchange(exchange.logged.inbound)
    except ERRORS as error:
        return as_unread(exchange, error)
    return exchange


def first_error(exchanges: Iterable[Exchange]) -> str | None:
    """Return the file, the line and the limit of the first exchange that was over one."""
    for each in exchanges:
        if isinstance(each.logged, _TooMuch):
            file, line = each.where.file, each.where.line or 1
            place = f"{file}:{line}" if line > 1 else file  # a document may be one long line
            return f"{place}: {each.logged.unread}"
    return None
