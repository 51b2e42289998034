"""The Chromium on PATH, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager

_QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright  # the quick suite collects without it

    program = shutil.which("chromium")
    assert program, "no chromium on PATH: `make test-browser` installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program,
            args=["--no-first-run", *(f"--disable-{each}" for each in _QUIET)],
            chromium_sandbox=os.geteuid() != 0,  # as root it does not start with one
        )
