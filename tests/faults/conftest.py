from contextlib import ExitStack, closing

import httpx
import pytest

from tests.faults.endpoints import SCENARIO, Endpoint


@pytest.fixture
def endpoint(folder):
    """Start an endpoint that plays the folder's one scenario, `loop`."""
    scenario = folder.write("scenarios/loop.yaml", SCENARIO)
    with ExitStack() as stack:
        yield lambda dialect="chat": stack.enter_context(closing(Endpoint(scenario, dialect)))


@pytest.fixture(scope="module")
def http():
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield client
