import sys
from pathlib import Path

import pytest

APP = Path(__file__).with_name("lossy_app.py")


def located(folder, *command, options=(), **env):
    run = folder.call("try", "--locate", "--json", *options, "--", *command, **env)
    errors = [each for each in run.results[0]["findings"] if each["severity"] == "error"]
    assert run.code == 1, run.err
    return errors[0]


@pytest.mark.parametrize(
    ("way", "function"),
    [
        ("rebuilt", "rebuild"),
        ("deleted", "delete"),
        ("cut", "cut"),
        ("moved", "move"),
        ("copied-on", "parse"),
        ("on-self", "Memory.add"),
        ("global", "remember"),
        ("comprehension", "outgoing"),
        ("lambda", "mapped"),
        ("after-a-stream", "rebuild"),
        ("stripped", "join_and_strip"),
        ("async-generator", "events"),
        ("as-json", "to_row"),
        ("in-a-child", "to_row"),
        ("thread", "rebuild"),
    ],
)
def test_the_function_that_loses_the_value_is_named(folder, way, function):
    finding = located(folder, sys.executable, APP, way)

    code = finding["code"] or pytest.fail(f"{finding['not_located']}: {finding['suspects']}")
    assert (code["file"], code["function"]) == (str(APP), function)
    assert f"def {function.split('.')[-1]}(" in APP.read_text().splitlines()[code["line"] - 1]
    assert code["package"] is code["version"] is None


@pytest.mark.parametrize(
    ("way", "suspect"), [("columns", "load"), ("beside-a-display", "beside_a_display")]
)
def test_a_loss_that_is_not_certain_has_only_suspects(folder, way, suspect):
    finding = located(folder, sys.executable, APP, way)

    assert finding["code"] is None
    assert suspect in [each["function"] for each in finding["suspects"]]


def test_a_sound_app_passes(folder):
    run = folder.call("try", "--locate", "--json", "--", sys.executable, APP, "sound")

    assert (run.code, run.results[0]["findings"]) == (0, [])
