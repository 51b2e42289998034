"""Python runs this file at its start, in each of the app's processes, whatever its version.

It runs the app's own `sitecustomize`, which it hides, and then starts the tracer.
"""

import os
import sys


def _start():  # type: ignore[no-untyped-def]
    folder = os.path.dirname(__file__)
    tracer = None
    if sys.version_info >= (3, 11):
        tracer = __import__("_hopreplay_tracer.hook").hook
    else:
        open(os.path.join(folder, "too-old"), "w").close()
    sys.path[:] = [each for each in sys.path if each != folder]
    this = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if getattr(error, "name", "sitecustomize") != "sitecustomize":
            raise
        sys.modules["sitecustomize"] = this
    finally:
        if tracer:
            tracer.install(folder)


if __name__ == "sitecustomize":
    _start()  # type: ignore[no-untyped-call]
