"""Judging in a process of its own, so that no request waits for the verdict on another.

A thread would not do: judging an event takes the interpreter's lock for longer than relaying it.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psutil

from replay.errors import InfrastructureError, OverLimit
from replay.model import Exchange
from replay.processes.process import command_for
from replay.tracking.exchanges import Chooser
from replay.tracking.tracker import Judged, Tracker

_BEHIND_THE_TAP = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)


class JudgeProcess:
    def __init__(self, contract: Chooser, tell: Callable[[Judged], None]) -> None:
        """`contract` has to be picklable."""
        self._tell = tell
        self._faults: list[BaseException] = []
        self._process = subprocess.Popen(
            command_for(__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # Ctrl-C is for us. It ends with its input, so after a kill -9 too
        )
        psutil.Process(self._process.pid).nice(_BEHIND_THE_TAP)
        self._thread = ThreadPoolExecutor(1, "hopreplay-judge")
        self._thread.submit(self._ask, contract).add_done_callback(self._done)

    def follow(self, exchange: Exchange) -> None:
        self._thread.submit(self._judge, exchange).add_done_callback(self._done)

    def close(self) -> None:
        """Waits for the verdicts. A fault in the judging must not look like traffic without any."""
        self._thread.shutdown()
        faults = [*self._faults]
        self.abandon()
        if faults and isinstance(faults[0], OverLimit):
            raise faults[0]
        if faults:
            raise InfrastructureError("the process that judges the traffic ended") from faults[0]

    def abandon(self) -> None:
        self._process.kill()
        self._thread.shutdown(cancel_futures=True)
        with suppress(OSError):
            self._process.communicate()

    def _ask(self, question: Chooser | Exchange) -> Judged | None:
        assert self._process.stdin and self._process.stdout
        pickle.dump(question, self._process.stdin)
        self._process.stdin.flush()
        answer: Judged | OverLimit | None = pickle.load(self._process.stdout)
        if isinstance(answer, OverLimit):
            raise answer
        return answer

    def _judge(self, exchange: Exchange) -> None:
        if judged := self._ask(exchange):
            with suppress(OSError):  # nobody reads standard error any more
                self._tell(judged)

    def _done(self, work: Future[Any]) -> None:
        if not work.cancelled() and (fault := work.exception()):
            self._faults.append(fault)


def _answer() -> None:
    # A service manager signals every process at once, and the last verdicts are still wanted.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        tracker, contract = Tracker(), pickle.load(sys.stdin.buffer)
        judged: Judged | OverLimit | None = None
        with open(sys.stdout.fileno(), "wb", closefd=False) as answers:
            while True:
                pickle.dump(judged, answers)
                answers.flush()
                try:
                    judged = tracker.observe(pickle.load(sys.stdin.buffer), contract)
                except OverLimit as error:  # the next exchange is judged all the same
                    judged = error


if __name__ == "__main__":
    _answer()
