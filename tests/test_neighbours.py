"""A project with a `replay` of its own, and the entry points that pyproject.toml declares."""

import subprocess
import sys
import tomllib
from importlib.metadata import entry_points

import pytest

from replay.processes.process import command_for
from tests.support.folder import ROOT, environment
from tests.support.pytests import run_pytest

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PLUGIN = PROJECT["entry-points"]["pytest11"]["hopreplay"]
ALONE = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
OWN = "def test_own():\n    import replay\n    assert replay.OWN\n"
LOOP = """
import httpx, pytest

@pytest.mark.parametrize("lost", ["nothing", "reasoning_content"])
def test_loop(hopreplay, lost):
    history = [{"role": "user", "content": "Weather?"}]
    tools = [{"type": "function", "function": {"name": "get_weather", "parameters": {}}}]
    body = {"model": "deepseek-v4-pro", "messages": history, "tools": tools}
    url = hopreplay.base_url + "/chat/completions"
    message = httpx.post(url, json=body).json()["choices"][0]["message"]
    history.append({name: value for name, value in message.items() if name != lost})
    for call in message["tool_calls"]:
        history.append({"role": "tool", "tool_call_id": call["id"], "content": "wet"})
    httpx.post(url, json=body)
"""
LOOPED = {"test_loop[nothing]": "pass", "test_loop[reasoning_content]": "failure"}


def path_with(folder):
    return {"PYTHONPATH": f"{folder.path}:{ROOT}"}


@pytest.mark.parametrize(
    "files",
    [["replay.py"], ["replay/__init__.py", "replay/config.py"], ["tests/replay.py"]],
    ids=["module", "package", "beside the tests"],
)
def test_the_fixture_scenarios_and_the_projects_own_import_all_work(starter, files):
    for name in files:
        starter.write(name, "OWN = True")
    starter.write("tests/test_app.py", LOOP + OWN)
    arguments = ("-p", PLUGIN, "--hopreplay-entry=official", "-k", "test_ or tool-loop")
    run = run_pytest(starter, *arguments, **ALONE, **path_with(starter))
    expected = LOOPED | {"test_own": "pass", "tool-loop[official]": "pass"}
    assert expected.items() <= run.outcomes.items(), run.out
    assert "reasoning_content" in run.reports["test_loop[reasoning_content]"]


def test_a_run_that_asks_for_nothing_loads_no_file_of_the_package(starter):
    starter.write("replay.py", "OWN = True")
    starter.write("test_own.py", OWN)
    listing = "print(*(getattr(each, '__file__', '') for each in [*sys.modules.values()]))"
    starter.write("conftest.py", f"import sys\ndef pytest_unconfigure(): {listing}")
    run = run_pytest(starter, "-p", PLUGIN, **ALONE, **path_with(starter))
    assert run.outcomes == {"test_own": "pass"}, run.out
    assert str(starter.path / "replay.py") in run.out
    assert f"{ROOT}/replay/" not in run.out


@pytest.mark.parametrize("env", [ALONE, {}], ids=["alone", "beside the entry point"])
def test_the_plugin_is_still_loaded_by_its_released_name(folder, env):
    folder.write("test_app.py", LOOP)
    # An install that is older than this checkout has the released name as its entry point.
    older = ("-p", "no:hopreplay") * (installed_plugin() != PLUGIN)
    run = run_pytest(folder, *older, "-p", "replay.pytest_plugin", **env)
    assert run.outcomes == LOOPED, run.out


def installed_plugin():
    return entry_points(group="pytest11")["hopreplay"].module


def run(folder, *command, **options):
    env = environment(**path_with(folder))
    return subprocess.run(command, cwd=folder.path, env=env, capture_output=True, **options)


def test_the_command_and_its_spawned_workers_load_our_package(starter):
    starter.write("replay.py", "raise SystemExit('the project was imported')")
    module, function = PROJECT["scripts"]["hopreplay"].split(":")
    script = f"""
from {module} import {function}
if __name__ == "__main__":
    from replay.wire.json_text import parse_json
    from replay.readers.workers import Workers
    with Workers(2) as workers:
        assert [*workers.map(parse_json, ["1"], lambda _: False)] == [("1", 1)]
    {function}()
"""
    command = (sys.executable, starter.write("bin/hopreplay", script))
    done = run(starter, *command, "run", "tool-loop", "--entry", "official")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_child_process_loads_our_package(folder):
    folder.write("replay.py", "raise SystemExit('the project was imported')")
    done = run(folder, *command_for("replay.commands.judge_process"), input=b"")
    assert (done.returncode, done.stderr) == (0, b"")
