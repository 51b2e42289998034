"""Judging in a thread of its own, so that no request waits for the verdict on another."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from replay.analysis.live import Judged, LiveSession
from replay.analysis.session import Chooser
from replay.model import Exchange


class Follower:
    def __init__(self, contract: Chooser, tell: Callable[[Judged], None]) -> None:
        self._session, self._tell = LiveSession(contract), tell
        self._thread = ThreadPoolExecutor(1, "hopreplay-judge")
        self._faults: list[BaseException] = []
        # A relay takes the interpreter's lock dozens of times, and by default waits 5 ms for each.
        sys.setswitchinterval(0.0002)

    def follow(self, exchange: Exchange) -> None:
        self._thread.submit(self._judge, exchange).add_done_callback(self._done)

    def close(self, *, finish: bool = True) -> None:
        """A fault in the judging must not look like traffic without findings."""
        self._thread.shutdown(cancel_futures=not finish)
        if self._faults:
            raise self._faults[0]

    def _judge(self, exchange: Exchange) -> None:
        if judged := self._session.add(exchange):
            with suppress(OSError):  # nobody reads standard error any more
                self._tell(judged)

    def _done(self, work: Future[None]) -> None:
        if not work.cancelled() and (fault := work.exception()):
            self._faults.append(fault)
