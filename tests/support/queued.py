"""The commands that start the parts of queued_app.py, and shorter waits for them."""

import sys

import pytest

from tests.support.folder import ROOT

QUEUED = (sys.executable, "-S", str(ROOT / "tests/support/queued_app.py"))


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    """Import this to shorten the waits after a conversation's end."""
    monkeypatch.setattr("replay.runner.chain.late_work._NEXT_JOB_SECONDS", 0.05)
    monkeypatch.setattr("replay.runner.chain.late_work._NEXT_TURN_SECONDS", 0.05)


def server(*flags):
    return [*QUEUED, "serve", "{port}", *flags]


def worker(*flags):
    return [*QUEUED, "work", *flags]


def client(*texts):
    return [*QUEUED, "post", "http://127.0.0.1:{port}", *texts]
