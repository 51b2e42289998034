"""The commands that start the parts of queued_app.py."""

import sys

from tests.support.folder import ROOT

QUEUED = (sys.executable, "-S", str(ROOT / "tests/support/queued_app.py"))


def server(*flags):
    return [*QUEUED, "serve", "{port}", *flags]


def worker(*flags):
    return [*QUEUED, "work", *flags]


def client(*texts):
    return [*QUEUED, "post", "http://127.0.0.1:{port}", *texts]
