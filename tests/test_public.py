"""The public surface is `public.txt`, one item a line. Add a line on purpose, and remove none."""

import inspect
import json
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import click

import replay
from _hopreplay import pytest_plugin
from replay import errors
from replay.cli import hopreplay as command_line
from replay.cli.output import exit_code
from replay.model import Coverage, Finding, Result, Unjudged, Where
from replay.model.result import GuardEffect, Jump, Timeline
from replay.pytest_plugin.fixture import Model
from replay.report.json import of_result
from tests.support import releases
from tests.support.folder import ROOT
from tests.templates.written import VARIANTS

PINNED = Path(__file__).with_name("public.txt").read_text("utf-8").splitlines()
_OPEN = ("provenance", "parameters", "before", "after")
"""Their keys are data."""
_BY_NAME = ("trials", "emits")
_SHARED = {"findings": "finding", "drift": "drift", "cost": "cost", "models": "model"}
_SHARED |= {"guard": "guard", "coverage": "coverage", "where": "where"}
"""Objects that several commands print are listed once."""


def require_pinned(section, items):
    pinned = {line for line in PINNED if line.startswith(f"{section} ")}
    found = {f"{section} {each}" for each in items}
    assert sorted(pinned - found) == [], "users rely on these: put them back"
    assert sorted(found - pinned) == [], "if these are meant to be public, add them to public.txt"


def signature(name, value):
    """Names, order and defaults are what a caller depends on."""
    if not callable(value):
        return name
    given = inspect.signature(value)
    bare = [each.replace(annotation=each.empty) for each in given.parameters.values()]
    return f"{name}{inspect.Signature(bare)}"


def test_the_python_api():
    def surface(name, value):
        if not isinstance(value, type):
            return [signature(name, value)]
        return [f"{name}.{each}" for each in dir(value) if not each.startswith("_")]

    items = (item for name in replay.__all__ for item in surface(name, getattr(replay, name)))
    require_pinned("python", items)


def test_the_pytest_options_marker_and_fixture(hopreplay, pytestconfig):
    items = []
    group = SimpleNamespace(addoption=lambda name, **_: items.append(f"option {name}"))
    pytest_plugin.pytest_addoption(SimpleNamespace(getgroup=lambda _: group))
    markers = [each for each in pytestconfig.getini("markers") if each.startswith("hopreplay")]
    items += (f"marker {each.partition(': ')[0]}" for each in markers)
    for_the_plugin = ("serving", "explain")
    names = (n for n in dir(hopreplay) if not n.startswith("_") and n not in for_the_plugin)
    items += (f"fixture {signature(name, getattr(Model, name, None))}" for name in names)
    hopreplay.check = lambda: None  # nothing was played
    require_pinned("pytest", items)


def test_the_commands_and_their_flags():
    def usage(name, command):
        yield name
        for each in command.params:
            if isinstance(each, click.Argument):
                yield f"{name} {each.name.upper()}{'...' * (each.nargs < 0)}"
            else:
                value = "" if each.is_flag else " VALUE" + "..." * each.multiple
                yield from (f"{name} {flag}{value}" for flag in (*each.opts, *each.secondary_opts))

    commands = {"hopreplay": command_line} | command_line.commands
    require_pinned("command", (line for each in commands.items() for line in usage(*each)))


def test_the_exit_codes():
    kinds = (errors.InputError, errors.InfrastructureError, errors.Inconclusive)
    items = [f"{each.exit_code} {each.__name__}" for each in kinds]
    for verdict in ("pass", "fail", "inconclusive", "skipped", "error"):
        results = [Result("", "", "pass"), Result("", "", verdict)]
        items.append(f"{exit_code(results)} {verdict} beside a pass")
        items.append(f"{exit_code(results, strict=True)} {verdict} with --strict")
    require_pinned("exit", [*items, f"{exit_code([])} nothing ran"])


def keys(value, path):
    if isinstance(value, list):
        for each in value:
            yield from keys(each, path)
    elif isinstance(value, dict) and not path.endswith(_OPEN):
        for key, each in value.items():
            below = f"{path}.{'*' if path.endswith(_BY_NAME) else key}"
            yield below
            shared = "count" if key.endswith(("_tokens", "_estimate")) else _SHARED.get(key)
            yield from keys(each, f"<{shared}>" if shared else below)


LOSS = "cassettes/chain/loop.yaml"
WITH_JSON = {
    "run": "loop -e own",
    "try": "-- true",
    "parsers": "-- true",
    "check": LOSS,
    "show": f"{LOSS} --text | cassettes/chain/loop.baseline.yaml",
    "diff": f"cassettes/own/loop.yaml {LOSS}",
    "cost": f"{LOSS} --turns --price 1,2 --context-window 1000",
    "probe": "-c servers/endpoints.yaml -e old --at 2",
    "template": "good.jinja drops.jinja",
    "bisect": "-c servers/endpoints.yaml -e old 1 2",
}


def test_every_command_with_json_is_listed():
    commands = command_line.commands.items()
    assert {n for n, c in commands if any("--json" in p.opts for p in c.params)} == {*WITH_JSON}


def test_the_json_keys(folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder.path / "cache"))
    shutil.copytree(ROOT / "tests/formats/v1", folder.path, dirs_exist_ok=True)
    folder.edit("cassettes/own/loop.baseline.yaml", "status: 200", "status: 400")
    folder.edit("scenarios/loop.yaml", "total_tokens: 9000", "total_tokens: 1")
    folder.write("servers/scenarios/loop.yaml", (ROOT / "scenarios/tool-loop.yaml").read_bytes())
    old = releases.entry(sends="reasoning_content", contract="deepseek", proof=True)
    folder.write("servers/endpoints.yaml", {"entries": {"old": old}})
    folder.write("good.jinja", VARIANTS["good"])
    folder.write("drops.jinja", VARIANTS["drops the text"])
    found = []
    for command, uses in WITH_JSON.items():
        for use in uses.split("|"):
            printed = json.loads(folder.call(command, "--json", *use.split()).out)
            found += keys(printed, "run" if command in ("try", "parsers") else command)
    where = (Where("log.jsonl", 1, "r1", "2026-12-01T12:00:00Z"),)
    timeline = Timeline(*[where[0].time] * 3, 1, (1,))
    finding = Finding("added", "warning", "adapter", "", where=where, timeline=timeline)
    finding = replace(finding, jump=Jump(where[0], 0, 1))
    coverage = Coverage(unjudged=(Unjudged("other", 1, where),))
    full = Result("", "", "pass", file="log.jsonl", findings=(finding,), coverage=coverage)
    full = replace(full, guard=GuardEffect(ran=True, cured=True))
    found += keys(of_result(full), "check.results")
    require_pinned("json", found)
