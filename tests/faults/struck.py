"""hopreplay, struck by a fault at the moment when it writes one file.

`struck.py` reads a job from each line: a folder, a fault, a file's name and the arguments. It forks
for each, so that the imports are paid for once, and prints the exit status and standard error.
"""

import json
import os
import resource
import signal
import sys
import traceback

from replay.cli import main
from replay.report import html  # noqa: F401
from replay.runner import (
    direct,  # noqa: F401
    suite,  # noqa: F401
    to_scenario,  # noqa: F401
)
from replay.runner.endpoints import endpoint  # noqa: F401


def arm(fault, name):
    """A disk fills as the draft is opened. A signal comes as the draft is about to be renamed."""

    def hook(event, arguments):
        moment = "open" if fault == "full disk" else "os.rename"
        if event == moment and f".{name}." in str(arguments[0]):
            if fault == "full disk":
                resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
            else:
                os.kill(os.getpid(), getattr(signal, fault))

    sys.addaudithook(hook)


def child(folder, fault, name, arguments):
    os.chdir(folder)
    sys.argv[1:] = arguments
    arm(fault, name)
    try:
        main()
    except SystemExit as ending:
        os._exit(ending.code)
    except BaseException:
        traceback.print_exc()
    os._exit(99)


if __name__ == "__main__":
    for line in sys.stdin:
        reader, writer = os.pipe()
        if not (pid := os.fork()):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            os.dup2(writer, 2)
            child(*json.loads(line))
        os.close(writer)
        with os.fdopen(reader) as err:
            said = err.read()
        print(json.dumps([os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), said]), flush=True)
