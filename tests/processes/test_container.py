"""The real docker SDK, against the engine API of tests/support/engine.py."""

import json
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

import pytest

from replay.config.project import load_project
from replay.processes.container import is_remote
from replay.processes.ownership import own_labels
from replay.runner.endpoints.endpoint import start_server
from replay.runner.options import Options
from tests.support.engine import DIGEST, IMAGE_ID, Engine
from tests.support.folder import COMMAND, Folder, environment

IMAGE = "vllm/vllm-openai:v0.22.0"
CACHE = ":/root/.cache/huggingface:rw"
GPU = {"Driver": "", "Count": 0, "DeviceIDs": [], "Capabilities": [["gpu"]], "Options": {}}


@pytest.fixture(autouse=True)
def engine(monkeypatch, tmp_path):
    with tempfile.TemporaryDirectory() as short:  # a socket's path holds about 100 bytes
        engine = Engine(Path(short, "engine.sock"))
        monkeypatch.setenv("DOCKER_HOST", engine.host)
        monkeypatch.setenv("DOCKER_CONFIG", short)
        monkeypatch.setenv("HOME", short)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        for name in ("DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH", "HF_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        yield engine
        engine.close()


def declare(folder, **container):
    entry = {"container": {"image": IMAGE} | container, "model": "m", "contract": "vllm"}
    return folder.entries(vllm=entry | {"proof": False})


def live(folder, *arguments, **env):
    return folder.call("run", "--live", "--json", *arguments, **env)


def launched(folder):
    return subprocess.Popen(
        [*COMMAND, "run", "--live"], cwd=folder.path, env=environment(), stderr=subprocess.PIPE
    )


def test_every_scenario_runs_on_one_container_which_is_then_removed(loop, engine):
    loop.scenarios("tool-loop")
    declare(loop, args=["m", "--reasoning-parser", "qwen3"])
    run = live(loop)
    assert [each["verdict"] for each in run.results] == ["pass"] * 3
    assert (engine.pulled, len(engine.created), engine.containers) == ([IMAGE], 1, {})
    known = {
        "image": IMAGE,
        "image_digest": DIGEST,
        "vllm_version": "0.22.0",
        "launch_arguments": ["m", "--reasoning-parser", "qwen3"],
        "reasoning_parser": "qwen3",
    }
    assert known.items() <= run.results[0]["provenance"].items()


def test_by_default_it_gets_what_vllm_needs_and_is_published_on_loopback(loop, engine):
    declare(loop, args="m --max-model-len 4096")
    live(loop, HF_TOKEN="hf_of_the_user", UNRELATED="kept out")
    [asked] = engine.created
    host = asked["HostConfig"]
    assert asked["Cmd"] == ["m", "--max-model-len", "4096"]
    assert "HF_TOKEN=hf_of_the_user" in asked["Env"] and "UNRELATED=kept out" not in asked["Env"]
    assert (host["DeviceRequests"], host["IpcMode"]) == ([GPU | {"Count": -1}], "host")
    assert host["Binds"] == [f"{loop.path / 'hub'}{CACHE}"] and (loop.path / "hub").is_dir()
    assert [each["HostIp"] for each in host["PortBindings"]["8000/tcp"]] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"gpus": 2}, {"DeviceRequests": [GPU | {"Count": 2}]}),
        ({"gpus": [0, "GPU-3a"]}, {"DeviceRequests": [GPU | {"DeviceIDs": ["0", "GPU-3a"]}]}),
        ({"gpus": "none"}, {"DeviceRequests": None}),
        ({"shm_size": "2g"}, {"ShmSize": 2 * 1024**3, "IpcMode": None}),
        ({"cache": "none"}, {"Binds": []}),
    ],
)
def test_settings_reach_the_engine(loop, engine, settings, expected):
    declare(loop, **settings)
    assert live(loop).code == 0
    assert {key: engine.created[0]["HostConfig"].get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "settings", [{"port": 9000}, {"args": ["--port", 9000]}, {"args": ["--port=9000"]}]
)
def test_the_port_that_the_server_listens_on_is_the_one_published(loop, engine, settings):
    declare(loop, **settings)
    live(loop)
    assert [*engine.created[0]["HostConfig"]["PortBindings"]] == ["9000/tcp"]


def test_volumes_are_relative_to_the_endpoints_file(loop, engine):
    template = loop.write("chat.jinja", "")
    config = declare(loop, volumes=["chat.jinja:/chat.jinja:ro"], cache="models")
    type(loop)(loop.path / "scenarios").call("run", "--live", "--config", config)
    binds = [f"{template}:/chat.jinja:ro", f"{loop.path / 'models'}{CACHE}"]
    assert engine.created[0]["HostConfig"]["Binds"] == binds


def test_a_volume_that_is_not_there_starts_nothing(loop, engine):
    declare(loop, volumes=["typo:/templates"])
    assert "typo is not there" in live(loop).results[0]["reason"]
    assert not engine.created


def test_a_pull_reports_its_progress_over_all_layers(loop):
    said, project = [], load_project(declare(loop))
    with ExitStack() as stack:
        start_server(stack, project.targets["vllm"].entry, loop.path, Options(notify=said.append))
    sizes = ["", ": 1,000 of 4,000 MB", ": 2,000 of 8,000 MB", ": 5,000 of 8,000 MB"]
    assert said == [*(f"pulling {IMAGE}{each}" for each in sizes), f"starting {IMAGE}"]


def test_an_image_built_here_is_not_pulled_and_is_known_by_its_id(loop, engine):
    engine.images[IMAGE] = []
    declare(loop)
    assert live(loop).results[0]["provenance"]["image_digest"] == IMAGE_ID
    assert not engine.pulled


@pytest.mark.parametrize(
    ("image", "version", "tried"),
    [
        (IMAGE, "0.16.0", "vllm/vllm-openai:v0.16.0"),
        (IMAGE, "v0.16.0", "vllm/vllm-openai:v0.16.0"),
        (IMAGE, "nightly-3f2a9c1", "vllm/vllm-openai:nightly-3f2a9c1"),
        (f"{IMAGE}@{DIGEST}", "0.16.0", "vllm/vllm-openai:v0.16.0"),
        ("localhost:5000/vllm:0.22.0", "0.16.0", "localhost:5000/vllm:0.16.0"),
        (f"vllm@{DIGEST}", "", f"vllm@{DIGEST}"),
    ],
)
def test_another_version_replaces_the_tag(loop, engine, image, version, tried):
    declare(loop, image=image)
    run = live(loop, "--at", version)
    assert [run.results[0]["provenance"]["image"]] == engine.pulled == [tried]
    assert engine.created[0]["Image"] == tried


def test_a_moving_tag_is_refused_as_a_version_too(loop, engine):
    declare(loop)
    run = live(loop, "--at", "latest")
    assert (run.code, "not pinned" in run.err, engine.pulled) == (2, True, [])


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("image", "vllm/vllm-openai", "not pinned"),
        ("image", "localhost:5000/vllm", "not pinned"),
        ("image", "vllm/vllm-openai:latest", "not pinned"),
        ("image", "vllm/vllm-openai:cu129-nightly", "not pinned"),
        ("image", "vllm openai:v1", "an image is named like"),
        ("gpus", -1, "all, none, a count"),
        ("shm_size", "plenty", "a size such as"),
        ("cache", 3, "a folder, or none"),
        ("volumes", ["templates"], "a volume is written like"),
        ("pass_env", ["A=b"], "names of variables"),
    ],
)
def test_a_bad_setting_is_refused_with_its_line(loop, key, value, words):
    lines = declare(loop, **{key: value}).read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1) if f"{key}:" in text) + (key == "volumes")
    run = loop.call("run")
    assert run.code == 2 and f"endpoints.yaml:{line}: " in run.err and words in run.err


NO_DRIVER = 'could not select device driver "" with capabilities: [[gpu]]'


@pytest.mark.parametrize(
    ("operation", "answer", "words"),
    [
        ("pull", (404, {"message": "manifest unknown"}), f"no such image as {IMAGE}"),
        ("pull", (200, ({"error": "no space left on device"},)), "could not pull"),
        ("create", (500, {"message": "disk full"}), "could not create"),
        ("start", (500, {"message": NO_DRIVER}), "no such GPU"),
        ("start", (500, {"message": "port is already allocated"}), "could not start"),
    ],
)
def test_each_refusal_of_the_engine_has_its_own_message(loop, engine, operation, answer, words):
    engine.before[operation] = lambda: answer
    declare(loop)
    run = live(loop)
    given = answer[1][0]["error"] if answer[0] == 200 else answer[1]["message"]
    assert (run.code, engine.containers) == (3, {})
    assert words in run.results[0]["reason"] and run.results[0]["reason"].endswith(given)


def test_no_engine_is_an_error_that_names_the_socket(loop, engine):
    declare(loop)
    run = live(loop, DOCKER_HOST=f"{engine.host}.gone")
    words = f"no Docker engine answers at {engine.host}.gone (No such file or directory)"
    assert run.code == 3 and words in run.results[0]["reason"]


@pytest.mark.parametrize(
    ("fault", "timeout", "words"),
    [({"exit_status": 7}, 60, "exited with status 7"), ({"healthy": False}, 0.1, "within 0.1 s")],
)
def test_a_failed_start_is_tried_once_and_shows_the_end_of_its_log(
    loop, engine, fault, timeout, words
):
    vars(engine).update(fault, log="banner\n" + "loading\n" * 40 + "CUDA out of memory\n")
    loop.scenarios("tool-loop")
    declare(loop, start_timeout=timeout)
    run = live(loop)
    reason = run.results[0]["reason"]
    assert words in reason and reason.endswith("CUDA out of memory") and "banner" not in reason
    assert (run.code, len(engine.created), engine.containers) == (3, 1, {})


@pytest.mark.parametrize("exit_status", [None, 1])
def test_no_secret_reaches_the_screen_or_a_file(loop, engine, exit_status):
    secrets = ["hf_ambient", "written-down", "handed-on", "in-a-flag", "in-a-proxy"]
    engine.exit_status, engine.log = exit_status, " ".join(["starting with", *secrets])
    env = {"S3_SECRET": secrets[1], "HTTPS_PROXY": f"http://me:{secrets[4]}@127.0.0.1"}
    args = ["-c", f"serve --hf-token '{secrets[3]}'"]
    config = declare(loop, env=env, pass_env=["VLLM_API_KEY"], args=args)
    run = live(loop, HF_TOKEN=secrets[0], VLLM_API_KEY=secrets[2])
    config.unlink()
    everything = f"{run.out}{run.err}{loop.files()}"
    assert "***" in everything and not [each for each in secrets if each in everything]
    assert all(each in str(engine.created) for each in secrets)


def test_a_removal_that_fails_is_told_and_the_results_stand(loop, engine, caplog):
    engine.before["remove"] = lambda: (500, {"message": "device or resource busy"})
    declare(loop)
    assert live(loop).code == 0
    assert f"could not remove the container {next(iter(engine.containers))}" in caplog.text


@pytest.mark.parametrize(
    ("operation", "number"),
    [
        ("create", signal.SIGINT),
        ("start", signal.SIGTERM),
        ("inspect", signal.SIGINT),
        ("remove", signal.SIGTERM),
    ],
)
def test_a_signal_at_any_step_leaves_no_container(loop, engine, operation, number):
    def interrupt():
        del engine.before[operation]
        run.send_signal(number)
        time.sleep(0.3)  # a slow engine, which goes on with what it was asked

    engine.before[operation], engine.healthy = interrupt, operation != "inspect"
    declare(loop)
    with launched(loop) as run:
        assert (run.stderr.read(), run.wait()) == (b"", 128 + number)
    assert (len(engine.created), engine.containers) == (1, {})


def test_a_container_is_left_to_its_run_until_that_is_killed(loop, engine, tmp_path_factory):
    waiting = threading.Event()
    engine.before["inspect"], engine.healthy = waiting.set, False
    declare(loop, start_timeout=60)
    other = tmp_path_factory.mktemp("other")  # runs in one folder would take turns
    shutil.copytree(loop.path, other, dirs_exist_ok=True)
    with launched(Folder(other)) as first:
        assert waiting.wait(60)
        first.send_signal(signal.SIGSTOP)
        engine.healthy, theirs = True, dict(engine.containers)
        try:
            assert (live(loop).code, engine.containers) == (0, theirs)
        finally:
            first.kill()
    assert (live(loop).code, engine.containers) == (0, {})


def test_only_containers_whose_run_is_known_to_be_over_are_cleared(loop, engine):
    reused = own_labels() | {"hopreplay.started": "-100"}
    labels = {"reused-pid": reused, "other-job": reused | {"hopreplay.place": "ci"}, "foreign": {}}
    engine.containers |= {name: {"Labels": each} for name, each in labels.items()}
    declare(loop)
    live(loop)
    assert set(engine.containers) == {"other-job", "foreign"}


def test_an_offline_run_does_not_import_the_sdk(starter):
    command = [sys.executable, "-Ximporttime", *COMMAND[1:], "run", "tool-loop", "-e", "vllm"]
    done = subprocess.run(command, cwd=starter.path, capture_output=True, text=True, check=True)
    assert "replay.runner.direct" in done.stderr and " docker" not in done.stderr


def test_a_docker_context_that_names_another_address_is_refused_unasked(loop):
    """127.1 is not taken for this machine, and still leads to the test's own socket."""
    with socket.create_server(("127.0.0.1", 0)) as far:
        folder = Path(os.environ["DOCKER_CONFIG"], "contexts/meta", sha256(b"far").hexdigest())
        host = {"Host": f"tcp://127.1:{far.getsockname()[1]}", "SkipTLSVerify": False}
        meta = {"Name": "far", "Metadata": {}, "Endpoints": {"docker": host}}
        Folder(folder).write("meta.json", json.dumps(meta))
        Folder(folder.parents[2]).write("config.json", "{}")
        declare(loop)
        run = live(loop, DOCKER_HOST="", DOCKER_CONTEXT="far")
        assert (run.code, "names another machine" in run.results[0]["reason"]) == (3, True)
        assert not select.select([far], [], [], 0)[0]


def test_an_engine_is_remote_only_if_its_address_names_another_machine():
    near = ["", "unix:///engine.sock", "tcp://127.0.0.1:2375", "tcp://[::1]:2375", "tcp://["]
    near += ["tcp://127.0.1.1:2375", "tcp://0.0.0.0:2375"]
    far = ["tcp://gpu.invalid:2375", "ssh://me@gpu.invalid"]
    assert [host for host in near + far if is_remote(host)] == far
