"""A file that is named as an output by mistake is not lost."""

import pytest

from tests.support.traffic import cassette

COMMANDS = [
    "bundle in.yaml -o",
    "scenario in.yaml -o",
    "record --to http://127.0.0.1:1 -o",
    "record --to http://127.0.0.1:1 -o new.yaml --scenario",
    "probe -e absent --save",
    "run --junit",
    "run --markdown",
    "run --html",
    "check in.yaml --html",
    "show in.yaml --html",
    "diff in.yaml in.yaml --html",
]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("content", ["version: 1\nentries: {}\n", cassette()], ids=["own", "tape"])
def test_a_file_of_another_kind_is_refused(folder, command, content):
    folder.write("in.yaml", cassette())
    folder.write("mine.yaml", content)
    before = folder.files()
    run = folder.call(*command.split(), "mine.yaml")
    assert (run.code, "mine.yaml exists" in run.err, folder.files()) == (2, True, before)


def test_a_page_that_is_not_ours_is_refused(folder):
    folder.write("in.yaml", cassette())
    folder.write("index.html", "<!doctype html>\n<title>Shop</title>")
    assert folder.call("check", "in.yaml", "--html", "index.html").code == 2


@pytest.mark.parametrize("command", ["bundle in.yaml -o", "show in.yaml --html"])
def test_an_empty_file_and_an_earlier_output_give_way(folder, command):
    folder.write("in.yaml", cassette())
    out = folder.write("out", "")
    assert [folder.call(*command.split(), "out").code for _ in range(2)] == [0, 0]
    assert out.stat().st_size


def test_force_lets_a_bundle_replace_any_file(folder):
    folder.write("in.yaml", cassette())
    app = folder.write("app.py", "print()")
    assert "--force" in folder.call("bundle", "in.yaml", "-o", "app.py").err
    assert folder.call("bundle", "in.yaml", "-o", "app.py", "--force").code == 0
    assert "made_by" in app.read_text("utf-8")


def test_accept_replaces_a_damaged_baseline_but_no_newer_one(starter):
    starter.call("run", "tool-loop", "-e", "vllm")
    assert starter.call("accept").code == 0
    name = "cassettes/vllm/tool-loop.baseline.yaml"
    starter.edit(name, "version: 1\n", "version: 2\n")
    before = starter.files()
    run = starter.call("accept")
    assert (run.code, "Upgrade hopreplay" in run.err, starter.files()) == (2, True, before)
    damaged = starter.write(name, "<<<<<<< HEAD\na: [\n")
    assert starter.call("accept").code == 0
    assert "version: 1" in damaged.read_text("utf-8")
