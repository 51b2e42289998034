"""A limit on a whole call. A socket's own timeout starts again with each byte that drips in."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_T = TypeVar("_T")


def within(seconds: float, work: Callable[[], _T]) -> _T:
    """Raises TimeoutError and leaves `work` behind, which ends when its connection is closed."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="hopreplay-call", daemon=True).start()
    return outcome.result(seconds)
