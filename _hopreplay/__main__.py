"""`python -m _hopreplay MODULE ...` runs one of our modules as a child process."""

import runpy
import sys

from _hopreplay.loading import load_as_replay

load_as_replay()
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
