"""Plain forwarding, by the guard's own proxy with no policy: `python -m ... URL PORT`."""

import signal
import sys
from functools import partial

from replay.net.forwarder import Forwarder
from replay.net.upstreams import Tap
from replay.wire import urls

if __name__ == "__main__":
    tap = Tap("plain", int(sys.argv[2]))
    tap.serve(Forwarder(partial(urls.forwarded, sys.argv[1])), None)
    signal.pause()
