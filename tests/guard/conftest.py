from contextlib import ExitStack

import httpx
import pytest

import replay
from replay.guard.encryption import SECRET_VARIABLE
from replay.guard.proxy import GuardProxy


@pytest.fixture(autouse=True)
def no_ambient_secret(monkeypatch):
    monkeypatch.delenv(SECRET_VARIABLE, raising=False)


@pytest.fixture(scope="session")
def http():
    with httpx.Client(trust_env=False, timeout=20) as client:
        yield client


@pytest.fixture
def guarding():
    """Start the guard's proxy in this process. It gives its origin, and `news` has what it told."""
    with ExitStack() as stack:

        def start(to, store=None, *, host="127.0.0.1", caller_header=None, **options):
            guard = stack.enter_context(replay.Guard(store, **options))
            proxy = stack.enter_context(GuardProxy(guard, to, start.news.append))
            proxy.start(host, 0, caller_header)
            return proxy.origin

        start.news = []
        yield start
