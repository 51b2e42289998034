"""Chains run in this process's own runner, which spares each case the command's start-up."""

from functools import cache

from replay.config.project import load_project
from replay.config.scenarios import load_scenarios
from replay.runner.options import Options
from replay.runner.suite import run_suite
from tests.support.bundles import assert_survives_bundling
from tests.support.folder import ROOT

WIRE_NAMES = {
    "deepseek": "reasoning_content",
    "deepseek-r1": "reasoning_content",
    "vllm": "reasoning",
}
HOPS = [
    {"name": "sdk", "probe": True},
    {"name": "memory", "probe": True},
    {"name": "database", "probe": True},
    {"name": "outbound", "tap": {"to": "http://127.0.0.1:{ports.gateway}"}},
    {"name": "gateway", "tap": {}},
]


@cache
def shipped(name, stream=False):
    return next(s for s in load_scenarios(ROOT / f"scenarios/{name}.yaml") if s.stream == stream)


def play(
    folder, command, env, *, hops=HOPS, contract="deepseek", scenario="tool-loop", stream=False
):
    entry = {"command": ["{python}", *map(str, command)], "env": env, "hops": hops}
    project = load_project(folder.entries(chain=entry | {"contract": contract, "model": "m"}))
    [outcome] = run_suite(project, [shipped(scenario, stream)], project.select([]), Options())
    if outcome.session:
        assert_survives_bundling(outcome.session.recording, outcome.result)
    return outcome.result


def play_mutable(folder, changes, contract="deepseek", scenario="tool-loop", stream=False):
    """`changes` are the arguments of `mutable_chain.py`, in one string."""
    command = ["-S", ROOT / "tests/support/mutable_chain.py", *changes.split()]
    env = {
        "BASE_URL": "{taps.outbound}",
        "UPSTREAM": "{taps.gateway}",
        "GATEWAY_PORT": "{ports.gateway}",
        "WIRE_NAME": WIRE_NAMES[contract],
    }
    return play(folder, command, env, contract=contract, scenario=scenario, stream=stream)


def blame(result, *fields):
    """These fields of each finding."""
    return [tuple(getattr(finding, name) for name in fields) for finding in result.findings]
