import signal

import pytest

from tests.support.folder import ROOT, Folder
from tests.support.server import Server

# A shell starts a background job with Ctrl-C ignored, which the tests' children would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """No test reads or makes the developer's own guard secret."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture
def folder(tmp_path):
    """An empty folder in which to run the real command."""
    return Folder(tmp_path)


@pytest.fixture
def starter(folder):
    """A folder as `hopreplay init` leaves it."""
    assert folder.call("init").code == 0
    return folder


@pytest.fixture
def loop(folder):
    """A folder whose one scenario, `loop`, is a single unstreamed tool call."""
    text = (ROOT / "scenarios/tool-loop.yaml").read_text("utf-8")
    folder.write("scenarios/loop.yaml", text.replace("stream: both", "stream: false"))
    return folder


@pytest.fixture
def serve():
    """Start loopback HTTP servers that answer with a function."""
    servers = []

    def start(answer):
        servers.append(Server(answer))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
