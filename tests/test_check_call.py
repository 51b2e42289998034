"""`replay.check` gives the command's results in Python."""

import subprocess
import sys

import pytest
from openai.types.chat import ChatCompletion

import replay
from tests.support.traffic import REASONING, URL, bodies, lines


def log(*returned):
    return [{"url": URL, "request": one, "response": other} for one, other in bodies(*returned)]


def test_a_result_is_what_the_command_prints(folder):
    path = folder.write("log.jsonl", lines(log()))
    (result,) = replay.check(path, contract="deepseek")
    (printed,) = folder.call("check", path, "--contract", "deepseek", "--json").results
    assert result.as_dict() == printed
    assert str(result) == folder.call("check", path, "--contract", "deepseek").out.rstrip()
    assert (result.verdict, result.provenance["contract"]) == ("fail", "deepseek")
    assert result.findings[0].advice == printed["findings"][0]["advice"]
    of_try = {"restored", "code", "suspects", "not_located"}
    assert {*printed["findings"][0]} - {*dir(result.findings[0])} == {"trip", *of_try}


def test_each_file_gives_a_result_unless_they_are_joined(folder):
    paths = [str(folder.write(f"{at}.jsonl", lines([each]))) for at, each in enumerate(log())]
    assert [each.file for each in replay.check(paths)] == paths
    assert [each.verdict for each in replay.check(paths, join=True)] == ["fail"]


@pytest.mark.parametrize(("returned", "verdict"), [(REASONING, "pass"), ("I need the", "fail")])
def test_exchanges_in_memory_may_hold_an_sdks_objects(returned, verdict):
    given = log(returned)
    given[0]["response"] = ChatCompletion.construct(**given[0]["response"])
    (result,) = replay.check(iter(given))
    assert (result.verdict, result.exchanges) == (verdict, 2)


def test_nothing_to_judge_is_a_result_and_no_pass(tmp_path):
    for traffic, verdict in [([], "inconclusive"), (tmp_path, "inconclusive"), ("gone", "error")]:
        assert [each.verdict for each in replay.check(traffic)] == [verdict]


def test_bad_arguments_raise():
    with pytest.raises(ValueError, match="deepseek"):
        replay.check(log(), contract="deepsek")
    with pytest.raises(TypeError, match="mix"):
        replay.check(["log.jsonl", *log()])


def test_importing_the_package_does_not_load_the_analysis():
    code = "import replay, sys; print(*(m for m in sys.modules if m.startswith('replay.')))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert sorted(loaded) == ["replay._harden", "replay._probe"]
