"""`record` when its file can't grow. A limit on file size refuses writes as a full disk does."""

import json
import resource
import signal

import pytest

from tests.support.core import read_traffic
from tests.support.listening import listening, on_openai
from tests.support.live import model

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux")


def limit(recorder, size):
    resource.prlimit(recorder.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.parametrize(
    ("loops_before", "ending"), [(1, signal.SIGTERM), (1, signal.SIGKILL), (0, signal.SIGTERM)]
)
def test_a_recording_that_lacks_exchanges_says_so_and_never_passes(
    folder, serve, loops_before, ending
):
    path = folder.path / "out.yaml"
    with listening(folder.path, "record", "--to", serve(model()).url, "-o", path) as recorder:
        for _ in range(loops_before):
            on_openai(recorder.origin)
        limit(recorder, path.stat().st_size + 100)
        on_openai(recorder.origin, ask="Again?", lose=True)
        recorder.hear("can't write")
        ended = recorder.stop(ending)
    if ending == signal.SIGTERM:
        assert ended.code == 3 and "is incomplete" in ended.err
    assert "is incomplete" in folder.call("cost", "out.yaml").out
    folder.write("other.jsonl", '{"model": "m", "messages": [{"role": "user", "content": "Hi"}]}')
    for words in (["out.yaml"], ["--join", "."]):
        checked = folder.call("check", *words, "--json")
        (result,) = json.loads(checked.out)["results"]
        assert (checked.code, result["verdict"]) == (2, "error")
        assert "is incomplete" in result["reason"]


def test_a_recording_is_whole_if_there_is_room_again_at_the_end(folder, serve):
    path = folder.path / "out.yaml"
    with listening(folder.path, "record", "--to", serve(model()).url, "-o", path) as recorder:
        limit(recorder, path.stat().st_size)
        on_openai(recorder.origin)
        recorder.hear("can't write")
        limit(recorder, resource.RLIM_INFINITY)
        assert recorder.stop().code == 0
    assert len(read_traffic(path).exchanges) == 2
    assert folder.call("check", path).code == 0
