import re
import shlex
from pathlib import Path

import pytest

from replay.config.advice import shipped_advice
from tests.support.tried import ON_SDK, PLAIN, python

SDKS = [
    ("openai", "deepseek", "deepseek-v4-pro"),
    ("anthropic", "anthropic", "claude-sonnet-4-5"),
    ("genai", "gemini", "gemini-3-pro-preview"),
    ("ollama", "ollama-native", "qwen3"),
]


@pytest.mark.parametrize(("sdk", "contract", "model"), SDKS)
@pytest.mark.parametrize("lose", [False, True])
def test_an_app_on_a_real_sdk_is_judged_with_no_file_and_no_key(folder, sdk, contract, model, lose):
    run = folder.call("try", "--json", "--", *ON_SDK, sdk, *["--lose"] * lose)
    [result] = run.results
    assert (run.code, result["verdict"]) == ((1, "fail") if lose else (0, "pass")), run.err
    assert {each["kind"] for each in result["findings"]} == ({"dropped"} if lose else set())
    assert (result["provenance"]["contract"], result["provenance"]["model"]) == (contract, model)
    assert list(folder.path.iterdir()) == []


def test_an_app_that_crashes_on_the_refusal_fails_and_is_told_what_to_change(folder):
    run = folder.call("try", "--", *PLAIN, "--lose")
    assert run.code == 1
    assert "HTTP Error 400" in run.err
    assert "scripted model, deepseek-v4-pro, contract deepseek" in run.out
    assert f"Replay it: hopreplay try -- {shlex.join(PLAIN)} --lose" in run.out
    assert run.out.splitlines()[-4] == "What to change:"
    assert "Keep reasoning_content" in run.out.splitlines()[-3]


@pytest.mark.parametrize(
    ("script", "flags", "fix"),
    [
        ("", ["--agent", "Agents/Python 0.28.0"], "should_replay_reasoning_content"),
        ("# import langchain_deepseek\n", [], "_get_request_payload"),
    ],
)
def test_a_known_framework_is_given_its_own_fix(folder, script, flags, fix):
    folder.write("app.py", script + Path(PLAIN[-1]).read_text())
    command = (*PLAIN[:-1], "app.py", "--lose", *flags)
    assert fix in folder.call("try", "--", *command).out.splitlines()[-3]
    assert fix in folder.call("try", "--json", "--", *command).results[0]["findings"][0]["advice"]


def test_a_framework_is_not_blamed_for_another_kind_of_fault(folder):
    run = folder.call("try", "--", *PLAIN, "--lose", "--agent", "pydantic-ai/1.10.0")
    assert run.code == 1
    assert "Known in" not in run.out


def test_each_row_of_advice_has_a_sign_and_its_patterns_compile():
    for row in shipped_advice():
        signs = row.signs
        patterns = [*signs.headers.values(), signs.command, signs.request, signs.source]
        assert [re.compile(each) for each in patterns if each], row.app


@pytest.mark.parametrize("habit", [[], ["--needs-call"]])
def test_an_app_whose_tools_all_write_is_never_made_to_call_one(folder, habit):
    run = folder.call("try", "--", *PLAIN, "--tools", "delete_order,get_and_purge", *habit)
    assert run.code == 4
    assert all(word in run.out for word in ("delete_order", "get_and_purge", "--tool"))
    assert "ran " not in run.err


def test_a_named_tool_is_always_called_with_the_given_arguments(folder):
    tool = 'refund={"id": 7}'
    run = folder.call("try", "--tool", tool, "--", *PLAIN, "--tools", "get_order,refund")
    assert run.code == 0
    assert re.findall("^ran .*", run.err, re.MULTILINE) == ['ran refund {"id": 7}'] * 4


def test_each_contract_is_one_run_and_one_result(folder):
    contracts = ("--contract", "deepseek", "--contract", "vllm")
    run = folder.call("try", *contracts, "--json", "--", *PLAIN, "--model", "house")
    assert [(each["verdict"], each["provenance"]["contract"]) for each in run.results] == [
        ("pass", "deepseek"),
        ("pass", "vllm"),
    ]


@pytest.mark.parametrize(
    ("model", "habit", "code"),
    [
        ("house", "--drop=", 0),
        ("house", "--drop=reasoning,reasoning_content", 1),
        ("house", "--send-as=thoughts", 1),
        ("house", "--drop=reasoning", 4),
        ("house", "--drop=reasoning_content", 4),
        ("house", "--send-as=reasoning_content", 4),
        ("acme/large", "--drop=", 0),
        ("acme/large", "--drop=reasoning,reasoning_content", 4),
    ],
)
def test_an_unknown_model_is_judged_for_every_likely_endpoint(folder, model, habit, code):
    run = folder.call("try", "--json", "--", *PLAIN, "--model", model, habit, "--echo-input")
    assert run.code == code
    assert ("--contract" in (run.results[0]["reason"] or "")) == (code == 4)
    assert run.err.count("read '") == 1


@pytest.mark.parametrize(("habit", "code"), [("--drop=", 0), ("--drop=reasoning", 4)])
def test_a_saved_try_judges_an_unknown_model_likewise(folder, habit, code):
    assert folder.call("try", "--save", "--", *PLAIN, "--model", "house", habit).code == code
    assert folder.call("run").code == code


def test_when_nothing_came_it_names_the_variables_and_the_placeholder(folder):
    run = folder.call("try", "--", *python("pass"))
    assert run.code == 4
    for word in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "HOPREPLAY_URL", "{url}"):
        assert word in run.out
    assert ", contract " not in run.out


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["--", "no-such-agent"], 3, "can't start no-such-agent"),
        (["--", *python("raise SystemExit(9)")], 3, "exited with status 9"),
        (["--timeout", ".2", "--", *python("import time; time.sleep(50)")], 3, "`--timeout`"),
        (["--timeout", "inf", "--", *PLAIN], 2, "a number of seconds"),
        (["--wait", "0", "--", *PLAIN], 2, "a number of seconds"),
        (["--contract", "deepsek", "--", *PLAIN], 2, "Did you mean"),
        (["--tool", "get_order=[7]", "--", *PLAIN], 2, "a JSON object"),
        (["--tool", "get_ordr", "--", *PLAIN], 4, "no tool named get_ordr"),
        (["--resume", "'", "--", *PLAIN], 2, "No closing quotation"),
        (["--", ""], 2, "the command is empty"),
        ([], 2, "Missing argument"),
    ],
)
def test_what_goes_wrong_is_said_with_its_exit_code(folder, words, code, said):
    run = folder.call("try", *words)
    assert run.code == code
    assert said in run.out + run.err


def test_it_writes_the_reports_that_run_does(folder):
    reports = ("--html", "r.html", "--junit", "r.xml", "--markdown", "r.md")
    assert folder.call("try", *reports, "--", *PLAIN, "--lose").code == 1
    assert [b"hopreplay try -- " in each for each in folder.files().values()] == [True] * 3
