"""The commands that start the small agents which `try` is tested on."""

import sys

from tests.support.folder import ROOT

PLAIN = (sys.executable, "-S", str(ROOT / "tests/support/plain_app.py"))
ON_SDK = (sys.executable, str(ROOT / "tests/support/sdk_app.py"))


def python(source):
    return sys.executable, "-S", "-c", source
