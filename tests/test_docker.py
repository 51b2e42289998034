"""`make test-docker`: the container's lifecycle on a real engine. Nothing is pulled."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.dockerd import PROGRAMS, Dockerd
from tests.support.folder import COMMAND, ROOT, environment

pytestmark = pytest.mark.slow

VERSION = "0.35.0"
IMAGE = f"hopreplay-test:v{VERSION}"
BENCH = Path(os.environ.get("HOPREPLAY_BENCH") or "~/.cache/hopreplay-bench").expanduser().resolve()
LOADING = ["-c", "import time; time.sleep(300)"]


@pytest.fixture(scope="module")
def dockerd():
    if not all(map(shutil.which, PROGRAMS)) or os.geteuid():
        pytest.fail(f"this takes root, and {', '.join(PROGRAMS)} (Debian: docker.io, iproute2)")
    with Dockerd() as engine:
        engine.start().import_image(IMAGE, Path(sys.executable).resolve())
        yield engine


@pytest.fixture
def launch(dockerd, loop):
    """Start `run --live` on a container in which Python is given `args`."""
    runs = []

    def start(args, volumes=(), entry="vllm", engine=None, **more):
        system = [f"{each}:{each}:ro" for each in {"/usr", sys.base_prefix}]
        container = {"image": IMAGE, "args": args, "volumes": [*system, *volumes]}
        container |= {"gpus": "none", "cache": "hub", "start_timeout": 240} | more
        served = {"container": container, "model": "Qwen/Qwen3-0.6B", "contract": "vllm"}
        loop.entries(**{entry: served | {"engine": engine}})
        env = environment(DOCKER_HOST=dockerd.host, DOCKER_CONFIG=str(dockerd.home))
        command = [*dockerd.inside, *COMMAND, "run", "--live", "--json"]
        runs.append(subprocess.Popen(command, cwd=loop.path, env=env, stdout=subprocess.PIPE))
        return runs[-1]

    yield start
    for run in runs:
        run.terminate()
        run.wait()


def results(run):
    return json.loads(run.communicate()[0])["results"]


def running(dockerd, run):
    while not (found := dockerd.api.containers()):
        assert run.poll() is None, results(run)
        time.sleep(0.1)
    return found


def test_a_server_that_exits_shows_its_log_and_is_removed(dockerd, launch):
    script = "import os; print(os.environ['A_TOKEN'], os.environ['WHY']); exit(7)"
    [result] = results(launch(["-c", script], env={"A_TOKEN": "12345678", "WHY": "no memory"}))
    assert "status 7" in result["reason"] and result["reason"].endswith("99999999 no memory")
    assert not dockerd.api.containers(all=True)


def test_a_gpu_that_is_not_there_is_named_as_the_cause(dockerd, launch):
    [result] = results(launch(LOADING, gpus=[99]))
    assert "no such GPU" in result["reason"]
    assert not dockerd.api.containers(all=True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_removes_a_container_published_on_loopback(dockerd, launch, number):
    [container] = running(dockerd, run := launch(LOADING))
    run.send_signal(number)
    assert (run.wait(), dockerd.api.containers(all=True)) == (128 + number, [])
    assert [each["IP"] for each in container["Ports"]] == ["127.0.0.1"]


def test_a_container_is_left_to_its_run_until_that_is_killed(dockerd, launch):
    [theirs] = running(dockerd, first := launch(LOADING))
    second = launch(LOADING, entry="other", start_timeout=1)  # runs of one entry would take turns
    assert "not ready within 1 s" in results(second)[0]["reason"]
    assert [each["Id"] for each in dockerd.api.containers()] == [theirs["Id"]]
    first.kill()
    first.wait()
    results(launch(["-c", "pass"]))
    assert not dockerd.api.containers(all=True)


@pytest.mark.skipif(
    not (BENCH / VERSION / "ready").exists(),
    reason=f"first run: python tests/vllm_bench/install.py {VERSION}",
)
def test_a_scripted_vllm_needs_no_gpu_and_says_what_it_is(dockerd, launch, loop):
    loop.scenarios("tool-loop", "parallel-calls")
    args = [f"{ROOT}/tests/vllm_bench/serve.py", VERSION, "--api-key", "not-needed-here"]
    args += ["--reasoning-parser", "qwen3", "--enable-tokenizer-info-endpoint"]
    volumes = [f"{ROOT}/tests:{ROOT}/tests:ro", f"{BENCH}:{BENCH}"]
    env = {"HOPREPLAY_BENCH": str(BENCH)}
    run = launch(args, volumes, engine="scripted", env=env, gpus="all")
    [container] = running(dockerd, run)
    assert [each["IP"] for each in container["Ports"]] == ["127.0.0.1"]
    found = results(run)
    assert {each["source"] for each in found} == {"scripted-engine"}
    assert {each["verdict"] for each in found} == {"pass"}, found[0]
    facts = found[0]["provenance"]
    assert (facts["vllm_version"], facts["reasoning_parser"]) == (VERSION, "qwen3")
    assert facts["image_digest"] == dockerd.api.inspect_image(IMAGE)["Id"]
    assert facts["chat_template_hash"].startswith("sha256:")
    assert not dockerd.api.containers(all=True)
