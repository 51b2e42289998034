"""A new dialect is one package and one line of the registry. Its provider is one contract."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import replay

CONTRACT = """
version: 1
name: ninth
dialect: ninth
date: 2026-12
source: made up
models: ^ninth-
emits: [musing]
reads: [musing]
"""
APP = """
import json, os, sys, urllib.request
talk = [{"who": "person", "says": "How is the weather?"}]
gadgets = [{"name": "get_weather", "takes": {"type": "object", "properties": {}}}]
while True:
    body = json.dumps({"model": "ninth-1", "talk": talk, "gadgets": gadgets}).encode()
    line = json.load(urllib.request.urlopen(os.environ["NINTH_URL"] + "/talk", body))["line"]
    if not line["errands"]:
        break
    if sys.argv[1] == "loses":
        line.pop("musing", None)
    talk.append(line)
    talk += ({"who": "gadget", "ticket": e["ticket"], "says": "rain"} for e in line["errands"])
"""
MUSING = "The vault in Oban is private, so only the gadget can say how its weather is."


@pytest.fixture(scope="module")
def hopreplay(tmp_path_factory):
    """Return a function that runs a copy of the package, to which the dialect is added."""
    root = tmp_path_factory.mktemp("ninth")
    package = shutil.copytree(Path(replay.__file__).parent, root / "replay")
    shutil.copytree(Path(__file__).parent / "ninth", package / "dialects/ninth")
    registry = package / "dialects/registry.py"
    listed = registry.read_text("utf-8").replace('"converse",\n', '"converse",\n    "ninth",\n')
    registry.write_text(listed, "utf-8")
    (package / "contracts/data/ninth.yaml").write_text(CONTRACT)
    (root / "app.py").write_text(APP)

    def run(*arguments):
        command = [sys.executable, "-m", "replay", *map(str, arguments)]
        env = os.environ | {"PYTHONPATH": str(root)}
        return subprocess.run(command, cwd=root, env=env, capture_output=True, text=True)

    return run


def log(folder, *, loses):
    errand = {"ticket": "t_7f3a9c1e5b20", "name": "get_weather", "given": "{}"}
    bare = {"who": "bot", "says": None, "errands": [errand]}
    issued = bare | {"musing": MUSING}
    question = {"who": "person", "says": "How is the weather?"}
    result = {"who": "gadget", "ticket": errand["ticket"], "says": "rain"}
    records = [
        {
            "url": "http://model.test/v1/talk",
            "request": {"model": "ninth-1", "talk": talk, "gadgets": [{"name": "get_weather"}]},
            "response": {"line": line},
        }
        for talk, line in (
            ([question], issued),
            ([question, bare if loses else issued, result], {"who": "bot", "says": "Rain."}),
        )
    ]
    (folder / "log.jsonl").write_text("\n".join(map(json.dumps, records)))
    return folder / "log.jsonl"


@pytest.mark.parametrize("loses", [False, True])
def test_check_tells_a_loss_from_an_intact_turn(hopreplay, tmp_path, loses):
    done = hopreplay("check", "--fail-on=warning", log(tmp_path, loses=loses))
    assert (done.returncode, "dropped" in done.stdout) == (loses, loses), done


@pytest.mark.parametrize(("habit", "status"), [("keeps", 0), ("loses", 1)])
def test_try_judges_an_app(hopreplay, habit, status):
    done = hopreplay("try", "--fail-on=warning", "--", sys.executable, "app.py", habit)
    assert (done.returncode, "dropped" in done.stdout) == (status, habit == "loses"), done


def test_the_guard_cures_an_app_that_loses_state(hopreplay):
    done = hopreplay("try", "--guard", "--", sys.executable, "app.py", "loses")
    assert (done.returncode, "the guard put it back" in done.stdout) == (0, True), done


def test_a_bundle_shows_the_loss_without_the_text(hopreplay, tmp_path):
    bundle = tmp_path / "bundle.yaml"
    made = hopreplay("bundle", log(tmp_path, loses=True), "-o", bundle)
    assert made.returncode == 0, made
    assert "Oban" not in bundle.read_text("utf-8")
    assert "dropped" in hopreplay("check", bundle).stdout
