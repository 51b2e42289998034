import httpx
import pytest

from tests.support.listening import listening
from tests.support.live import model

OWN = {"extends": "deepseek", "hosts": ["api.example.com"]}


def lose_the_reasoning(origin):
    def ask(messages):
        body = {"model": "m", "messages": messages}
        answer = httpx.post(f"{origin}/v1/chat/completions", json=body, trust_env=False)
        return answer.json()["choices"][0]["message"]

    user = {"role": "user", "content": "Weather?"}
    turn = ask([user])
    turn["reasoning"] = turn.pop("reasoning_content")
    ask([user, turn, {"role": "tool", "tool_call_id": turn["tool_calls"][0]["id"], "content": "x"}])


@pytest.mark.parametrize(
    ("contract", "kept", "code"),
    [("deepseek", "deepseek", 1), ("own.yaml", "own", 1), ("vllm", "vllm", 0)],
)
def test_the_named_contract_judges_live_and_in_a_later_check(folder, serve, contract, kept, code):
    own = folder.write("own.yaml", OWN)
    flags = "--to", serve(model()).url, "-o", "out.yaml", "--contract", contract
    with listening(folder.path, "record", *flags) as recorder:
        lose_the_reasoning(recorder.origin)
        stopped = recorder.stop()
    own.unlink()
    check = folder.call("check", "out.yaml", "--json")
    assert (stopped.code, check.code) == (code, code)
    assert check.results[0]["provenance"]["contract"] == kept


@pytest.mark.parametrize(
    ("names", "words"), [(["depseek"], "Did you mean 'deepseek'?"), (["vllm", "deepseek"], "once")]
)
def test_a_bad_contract_is_refused_before_anything_is_written(folder, serve, names, words):
    flags = (word for name in names for word in ("--contract", name))
    run = folder.call("record", "--to", serve(model()).url, "-o", "out.yaml", *flags)
    assert (run.code, words in run.err, folder.files()) == (2, True, {})
