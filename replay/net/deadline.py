"""A time limit on a whole call. A socket's own timeout restarts with every byte that arrives."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_T = TypeVar("_T")


def within(seconds: float, work: Callable[[], _T]) -> _T:
    """Return what `work` returns, or raise TimeoutError after `seconds`.

    In that case `work` keeps running until its connection is closed.
    """
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="hopreplay-call", daemon=True).start()
    return outcome.result(seconds)
