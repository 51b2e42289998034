import json

import pytest

from tests.support.folder import ROOT
from tests.support.traffic import bodies, lines

THOUGHT = "Only the tool can tell. " * 5


def usage(prompt, completion, reasoning=None):
    details = {"completion_tokens_details": {"reasoning_tokens": reasoning}}
    return {"prompt_tokens": prompt, "completion_tokens": completion} | details


def log(*usages, model="m", thought=THOUGHT):
    """A tool loop as a request log, with a round for each usage."""
    history, lines = [{"role": "user", "content": "Go"}], []
    for number, counted in enumerate(usages):
        call = {"id": f"call_{number:020}", "function": {"name": "f", "arguments": f"[{number}]"}}
        message = {"role": "assistant", "tool_calls": [call]}
        message |= {"reasoning_content": f"{thought}{number:04}"} if thought else {}
        response = {"choices": [{"message": message}], "usage": counted}
        request = {"model": model, "messages": history}
        lines.append(json.dumps({"request": request, "response": response}))
        history += [message, {"role": "tool", "tool_call_id": call["id"], "content": "ok"}]
    return "\n".join(lines)


def models(folder, *arguments):
    run = folder.call("cost", *arguments, "--json")
    assert run.code == 0, run.err
    return json.loads(run.out)["models"]


LOOP = log(usage(100, 50, 40), usage(200, 90, 60), usage(300, 20, 10))


def test_totals_share_and_percentiles(folder):
    folder.write("a.jsonl", log(*(usage(1000 * n, 4 * n, n) for n in range(1, 41))))
    [model] = models(folder, "a.jsonl")
    spread = {"counted": 40, "total": 820, "p50": 20, "p95": 38, "max": 40}
    assert (model["reasoning_tokens"], model["reasoning_share"]) == (spread, 0.25)


def test_turns_left_and_money_come_only_from_what_the_user_gives(folder):
    folder.write("a.jsonl", LOOP)
    [bare] = models(folder, "a.jsonl")
    assert (bare["money"], bare["context"]["window"], bare["context"]["turns_left"]) == (None,) * 3
    flags = "--context-window", "1320", "--price", "1000,2000"
    [model] = models(folder, "a.jsonl", *flags)
    assert model["context"] == {
        "window": 1320,
        "used": 320,
        "carried_max": 100,
        "carried_per_turn": 50,
        "estimated": False,
        "turns_left": 20,
        "prompt_per_turn": 100,
        "turns_left_by_prompt": 10,
    }
    money = {"prompt": 0.6, "completion": 0.32, "reasoning": 0.22, "total": 0.92, "complete": True}
    assert model["money"] == money
    out = folder.call("cost", "a.jsonl", *flags).out
    assert "20 at that rate" in out
    assert "0.920000" in out


def test_a_price_goes_to_the_model_that_it_names(folder):
    for name in ("gpt-5", "gpt-5-nano", "other"):
        folder.write(f"{name}.jsonl", log(usage(10**6, 1), model=name))
    flags = "--price", "gpt-5=2,0", "--price", "gpt-5*=1,0"
    priced = [each["money"] and each["money"]["total"] for each in models(folder, ".", *flags)]
    assert priced == [2, 1, None]
    assert "'gtp'" in folder.call("cost", ".", "--price", "gtp=1,1").err


@pytest.mark.parametrize("given", [None, {}, usage(0, 0, 0), usage(-1, "7", 1.5)])
def test_a_missing_count_is_never_zero(folder, given):
    folder.write("a.jsonl", log(given, given))
    [model] = models(folder, "a.jsonl", "--price", "1,1", "--context-window", "1000")
    totals = [model[f"{kind}_tokens"]["total"] for kind in ("prompt", "completion", "reasoning")]
    derived = model["reasoning_share"], model["money"]["total"], model["context"]["turns_left"]
    assert [*totals, *derived] == [None] * 6


@pytest.mark.parametrize("reasoning", [None, 0])
def test_an_estimate_is_marked_and_in_no_total(folder, reasoning):
    folder.write("a.jsonl", log(usage(100, 50, reasoning), usage(200, 80, 40)))
    [model] = models(folder, "a.jsonl")
    counted, guessed = model["reasoning_tokens"], model["reasoning_estimate"]
    assert (counted["total"], counted["counted"], guessed["total"]) == (40, 1, 31)
    assert (model["reasoning_share"], model["context"]["estimated"]) == (0.5, True)
    out = folder.call("cost", "a.jsonl", "--turns").out
    assert out.count("31") == out.count("~31") > 0


def test_counted_reasoning_without_text_is_billed_but_blind(folder):
    folder.write("a.jsonl", log(usage(9, 50, 40), usage(20, 5, 0), thought=None))
    assert "trace: hidden, billed but blind in 1 of 2 turns" in folder.call("cost", "a.jsonl").out


def test_reasoning_that_the_server_holds_is_carried(folder):
    lines = []
    for n in range(3):
        call = {"type": "function_call", "call_id": f"call_{n:020}", "name": "f", "arguments": ""}
        counted = {"input_tokens": 100 * (n + 1), "output_tokens": 40}
        counted["output_tokens_details"] = {"reasoning_tokens": 30}
        output = [{"type": "reasoning", "id": f"rs_{n}"}, call]
        result = {"type": "function_call_output", "call_id": f"call_{n - 1:020}", "output": "ok"}
        sent = {"previous_response_id": f"r{n - 1}", "input": [result]} if n else {"input": "Go"}
        response = {"id": f"r{n}", "object": "response", "output": output, "usage": counted}
        record = {"url": "/v1/responses", "request": {"model": "m"} | sent, "response": response}
        lines.append(json.dumps(record))
    folder.write("a.jsonl", "\n".join(lines))
    assert models(folder, "a.jsonl")[0]["context"]["carried_max"] == 60


def test_an_unreadable_file_does_not_stop_the_rest_and_none_counts_twice(folder):
    folder.write("logs/a.json", "{ broken")
    folder.write("logs/b.jsonl", LOOP)
    run = folder.call("cost", "logs", "logs/b.jsonl", "--json")
    report = json.loads(run.out)
    assert (run.code, report["models"][0]["prompt_tokens"]["total"]) == (2, 600)
    assert "a.json:1" in report["files"][0]["error"]
    assert "a.json:1" in folder.call("cost", "logs").out


def test_no_traffic_is_inconclusive(folder):
    folder.write("a.json", "{}")
    run = folder.call("cost", ".")
    assert (run.code, "nothing to count" in run.err) == (4, True)


@pytest.mark.parametrize(
    "flag",
    ["--price=1", "--price=a,b", "--price=-1,1", "--price=nan,1", "--context-window=0"],
)
def test_a_bad_price_or_window_is_a_usage_error(folder, flag):
    folder.write("a.jsonl", LOOP)
    assert folder.call("cost", "a.jsonl", flag).code == 2


def test_a_models_name_stays_text(folder):
    folder.write("a.jsonl", log(usage(1, 2), model="\x1b[2J[red]m"))
    assert "\\x1b[2J[red]m" in folder.call("cost", "a.jsonl", "--turns").out


def test_a_scripted_engine_is_not_added_to_the_model_that_it_plays(starter):
    starter.write("cassettes/real.jsonl", log(usage(1, 2), model="Qwen/Qwen3-0.6B"))
    assert [each["script"] for each in models(starter, "cassettes")] == [None, "scripted engine"]


def test_the_manuals_example_is_what_the_command_prints(starter):
    _, command, _, shown, *_ = (ROOT / "docs/cost.md").read_text("utf-8").split("```")
    assert starter.call(*command.split()[2:]).out.startswith(shown.lstrip())


def test_the_good_lines_of_a_damaged_log_are_counted_and_the_bad_one_is_named(folder):
    first, second = (lines([{"request": sent, "response": said}]) for sent, said in bodies())
    done = folder.call("cost", folder.write("log.jsonl", f"{first}{{oops\n{second}"), "--json")
    [file] = json.loads(done.out)["files"]
    assert (done.code, len(file["turns"])) == (2, 2)
    assert "log.jsonl:2:" in file["error"]
