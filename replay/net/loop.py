"""One event loop in a background thread, so that the rest of hopreplay can be plain functions."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

_T = TypeVar("_T")
_starting = threading.Lock()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="hopreplay-taps", daemon=True).start()
    return loop


def begin(work: Coroutine[Any, Any, _T]) -> Future[_T]:
    with _starting:
        loop = _loop()
    return asyncio.run_coroutine_threadsafe(work, loop)


def wait_for(work: Coroutine[Any, Any, _T]) -> _T:
    return begin(work).result()
