"""Keeps a chain's Python processes on loopback, and notes each attempt to leave it."""

from contextlib import contextmanager

_SITE = """
import pathlib, sys
def audit(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in (None, "127.0.0.1", b"127.0.0.1", "localhost", "::1"):
        with pathlib.Path(__file__).with_name("attempts").open("a") as file:
            print(host, file=file)
        raise OSError(f"{host} is not loopback")
sys.addaudithook(audit)
"""


@contextmanager
def loopback_only(folder):
    """Gives the variables to run with. It sees what goes through the `socket` module.

    hopreplay must run with them too, since an app's traffic to other hosts leaves by its proxy.
    """
    attempts = folder.write("site/attempts", "")
    yield {"PYTHONPATH": str(folder.write("site/sitecustomize.py", _SITE).parent)}
    assert attempts.read_text() == ""
