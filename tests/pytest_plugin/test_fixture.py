import pytest

from tests.support.folder import Folder
from tests.support.pytests import run_pytest

SUITE = """
import asyncio, json, openai, pytest
from concurrent.futures import ThreadPoolExecutor
from replay import probe

SCHEMA = {
    "type": "object",
    "required": ["order", "unit"],
    "properties": {"order": {"$ref": "#/$defs/Order"}, "unit": {"enum": ["kg", "lb"]}},
    "$defs": {"Order": {"type": "object", "required": ["ids"], "properties": {
        "ids": {"type": "array", "items": {"type": "integer"}}}}},
}
TOOLS = [{"type": "function", "function": {"name": "get_weight", "parameters": SCHEMA}}]

def agent(keep=lambda message: message, tools=TOOLS, probes=False, model="deepseek-v4-pro"):
    client, history = openai.OpenAI(max_retries=0), [{"role": "user", "content": "Hello"}]
    while True:
        if probes:
            probe("database", history)
        reply = client.chat.completions.create(model=model, tools=tools, messages=history)
        message = reply.choices[0].message.model_dump(exclude_none=True)
        if probes:
            probe("sdk", message)
        history.append(keep(message))
        if not message.get("tool_calls"):
            return history
        for call in message["tool_calls"]:
            history.append({"role": "tool", "tool_call_id": call["id"], "content": "ok"})

def drop(message):
    return {key: value for key, value in message.items() if "reasoning" not in key}

def test_intact(hopreplay):
    call = agent(probes=True)[1]["tool_calls"][0]["function"]
    assert (call["name"], json.loads(call["arguments"])) == (
        "get_weight", {"order": {"ids": [1]}, "unit": "kg"})

@pytest.mark.usefixtures("hopreplay")
@pytest.mark.hopreplay(contract="vllm")
def test_silent_loss():
    agent(drop, probes=True)

def test_refused(hopreplay):
    agent(drop)

def test_cut(hopreplay):
    agent(lambda message: message | {"reasoning_content": message["reasoning_content"][:255]})

def test_nothing(hopreplay):
    pass

def test_own_failure(hopreplay):
    assert 1 == 2

@pytest.mark.hopreplay(hops=["memory"])
def test_unseen_hop(hopreplay):
    agent()

@pytest.mark.hopreplay("parallel-calls")
def test_named(hopreplay):
    assert len(agent(tools=hopreplay.job["tools"])[1]["tool_calls"]) > 1

def test_mistyped(hopreplay):
    hopreplay.play("paralel-calls")

def test_inline_then_path(hopreplay):
    hopreplay.play({"steps": [{"user": "Hi"}, {"assistant": {"content": "Yo"}}]})
    assert agent()[-1]["content"] == "Yo"
    hopreplay.play("scenarios/parallel-calls.yaml")
    assert agent()[1]["tool_calls"]

def test_loss_before_the_next_play(hopreplay):
    hopreplay.play(contract="vllm")
    agent(drop)
    hopreplay.play()
    agent()

@pytest.mark.hopreplay(contract="vllm")
def test_play_keeps_the_markers_contract(hopreplay):
    hopreplay.play("parallel-calls")
    agent(drop, hopreplay.job["tools"])

@pytest.mark.hopreplay(contract="vllm")
def test_marker_alone():
    pass

def test_swallowed(hopreplay):
    with pytest.raises(openai.BadRequestError):
        agent(drop)

@pytest.mark.parametrize("keep", [dict, drop])
@pytest.mark.hopreplay(contract="vllm")
def test_one_of_many(hopreplay, keep):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(agent, [dict, dict, keep, dict]))

@pytest.fixture
def anyio_backend():
    return "asyncio"

@pytest.mark.anyio
@pytest.mark.parametrize("keep", [dict, drop])
@pytest.mark.hopreplay(contract="vllm")
async def test_async(hopreplay, keep):
    history = [{"role": "user", "content": "Hello"}]
    async with openai.AsyncOpenAI(base_url=hopreplay.base_url) as client:
        reply = await client.chat.completions.create(model="m", tools=TOOLS, messages=history)
        message = reply.choices[0].message
        history.append(keep(message.model_dump(exclude_none=True)))
        for call in message.tool_calls:
            history.append({"role": "tool", "tool_call_id": call.id, "content": "1"})
        await client.chat.completions.create(model="m", tools=TOOLS, messages=history)

def offering(*names):
    return [{"type": "function", "function": {"name": name}} for name in names]

def test_safe_tool(hopreplay):
    history = agent(tools=offering("delete_all_orders", "order_shopping_list", "get_order"))
    calls = [call for each in history for call in each.get("tool_calls", ())]
    assert [call["function"]["name"] for call in calls] == ["get_order"] * 4

def test_no_safe_tool(hopreplay):
    assert agent(tools=offering("delete_all_orders"))[1]["tool_calls"]

def test_named_tool(hopreplay):
    hopreplay.play({"improvise": {"tools": [{"name": "refund"}]}})
    assert agent(tools=offering("refund"))[1]["tool_calls"]

@pytest.mark.parametrize("scenario", [None, "parallel-calls"])
@pytest.mark.parametrize("contract", ["openai", "glm"])
def test_state(hopreplay, contract, scenario):
    hopreplay.play(scenario, contract=contract)
    agent(tools=hopreplay.job["tools"] or TOOLS)

def unsigned(message):
    for call in message.get("tool_calls", ()):
        call.pop("extra_content", None)
    return message

@pytest.mark.parametrize("keep", [dict, unsigned])
def test_gemini(hopreplay, keep):
    agent(keep, model="gemini-3-pro-preview")

def one_name(message):
    return {key: value for key, value in message.items() if key != "reasoning"}

@pytest.mark.parametrize("keep", [dict, drop, one_name])
def test_alias(hopreplay, keep):
    agent(keep, model="house")

def test_afterwards():
    import os
    assert not {"HOPREPLAY_PROBE", "HOPREPLAY_PROBE_URL"} & {*os.environ}
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("suite"))
    folder.write("test_app.py", SUITE)
    folder.scenarios("parallel-calls")
    return run_pytest(folder, "--tb=short")


@pytest.mark.parametrize(
    ("name", "outcome", "words"),
    [
        ("test_intact", "pass", ""),
        ("test_silent_loss", "failure", "Lost between sdk and database"),
        ("test_silent_loss", "failure", "Replay it: pytest test_app.py::test_silent_loss"),
        ("test_refused", "failure", "BadRequestError"),
        ("test_refused", "failure", "✗ reasoning dropped"),
        ("test_cut", "failure", "Trigger: cut after 255 characters."),
        ("test_nothing", "failure", "no model request reached"),
        ("test_own_failure", "failure", "assert 1 == 2"),
        ("test_unseen_hop", "failure", "memory showed nothing"),
        ("test_named", "pass", ""),
        ("test_mistyped", "failure", "Did you mean 'parallel-calls'?"),
        ("test_inline_then_path", "pass", ""),
        ("test_loss_before_the_next_play", "failure", "✗ reasoning dropped"),
        ("test_play_keeps_the_markers_contract", "failure", "contract vllm"),
        ("test_marker_alone", "error", "needs the hopreplay fixture"),
        ("test_swallowed", "failure", "✗ reasoning dropped"),
        ("test_one_of_many[dict]", "pass", ""),
        ("test_one_of_many[drop]", "failure", "✗ reasoning dropped"),
        ("test_async[dict]", "pass", ""),
        ("test_async[drop]", "failure", "✗ reasoning dropped"),
        ("test_safe_tool", "pass", ""),
        ("test_no_safe_tool", "failure", 'hopreplay.play({"improvise"'),
        ("test_named_tool", "pass", ""),
        ("test_state[openai-None]", "failure", "no state"),
        ("test_state[openai-parallel-calls]", "failure", "no state"),
        ("test_state[glm-None]", "pass", ""),
        ("test_state[glm-parallel-calls]", "pass", ""),
        ("test_gemini[dict]", "pass", ""),
        ("test_gemini[unsigned]", "failure", "contract gemini-openai"),
        ("test_alias[dict]", "pass", ""),
        ("test_alias[drop]", "failure", "✗ reasoning dropped"),
        ("test_alias[one_name]", "failure", "contract="),
        ("test_afterwards", "pass", ""),
    ],
)
def test_the_fixture_judges_the_test_itself(run, name, outcome, words):
    assert run.outcomes[name] == outcome, run.reports[name]
    assert words in run.reports[name]
    assert "entries are hidden" not in run.reports[name]
