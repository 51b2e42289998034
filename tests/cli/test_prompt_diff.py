import shutil

import pytest

from replay.baselines.prompts import Prompt, compare_prompts
from replay.model import Call, Message, Value
from tests.support.folder import ROOT
from tests.support.live import direct
from tests.support.self_hosted import FIELDS, THOUGHT, SelfHosted

CASSETTE = "cassettes/api/loop.yaml"


def accepted(folder, serve, kind="llama.cpp", **more):
    server = SelfHosted(kind, **more)
    folder.entries(api=direct(serve(server).url, contract=kind))
    folder.call("run", "--live")
    folder.call("accept")
    return server


def prompt_of(folder, *files):
    [result] = folder.call("diff", "--prompt", "--json", *files).results
    return result["prompt"]


def changes(diff):
    return [line for line in diff.splitlines() if line[0] in "+-"]


@pytest.mark.parametrize("kind", FIELDS)
def test_only_the_templates_change_shows_however_often_the_cassette_is_replaced(loop, serve, kind):
    server = accepted(loop, serve, kind)
    server.thought = "Other words, this time."
    loop.call("run", "--live")
    assert prompt_of(loop)["changed"] is False
    server.think = "<r>{}</r>"
    for how in (["--live"], ["--live"], []):
        loop.call("run", *how)
        assert changes(prompt_of(loop)["diff"]) == [
            "-<think>[reasoning]</think>",
            "+<r>[reasoning]</r>",
        ]
    loop.call("accept")
    assert prompt_of(loop)["changed"] is False
    assert b"Taipei" not in b"".join(loop.files("*.baseline.yaml").values())


def test_a_prompt_that_no_longer_extends_the_first_is_told(loop, serve):
    accepted(loop, serve).opening = "<think>\n</think>"
    loop.call("run", "--live")
    assert prompt_of(loop)["extends"] == {"before": True, "after": False}
    run = loop.call("diff", "--prompt")
    assert (run.code, "prefix cache needs: yes → no" in run.out) == (1, True)


def test_two_cassettes_are_compared_and_a_template_cannot_act_on_the_terminal(loop, serve):
    accepted(loop, serve).think = "\x1b[2J"
    shutil.copy(loop.path / CASSETTE, loop.path / "old.yaml")
    loop.call("run", "--live")
    out = loop.call("diff", "--prompt", "old.yaml", CASSETTE).out
    assert f"  -<think>{THOUGHT}</think>\n  +\\x1b[2J\n" in out


def test_a_missing_prompt_is_explained(loop, serve):
    accepted(loop, serve, "ollama", shows_prompt=False)
    assert "the server did not show one" in loop.call("diff", "--prompt").out
    prompt = prompt_of(loop, CASSETTE.replace(".yaml", ".baseline.yaml"), CASSETTE)
    assert (prompt["changed"], "a baseline holds no prompt" in prompt["reason"]) == (None, True)


def test_a_released_cassette_gives_the_prompts_that_it_has(folder):
    [cassette] = (ROOT / "tests/vllm_bench/recorded").glob("**/*0.22.0/loop.yaml")
    prompt = prompt_of(folder, cassette, cassette)
    assert (prompt["changed"], prompt["extends"]["after"]) == (False, None)
    assert "<think>" in prompt["requests"][1]["after"]


def rendered(cities, words="", thought="Hm.", think="<think>\n{}\n</think>\n", end="\n"):
    calls = tuple(Call(f"id{at}", "weather", f'{{"city":"{it}"}}') for at, it in enumerate(cities))
    turn = Message(1, "assistant", (), words, (Value("reasoning", thought),), calls)
    results = [Message(2, "tool", results=(f"wet in {it}",)) for it in cities]
    text = f"<user>\nWeather?{end}<assistant>\n{think.format(thought)}{words}"
    text += "\n".join(f'<call>\n{{"city": "{it}"}}\n</call>' for it in cities) + "<end>\n"
    text += "".join(f"<tool>\nwet in {it}<end>\n" for it in cities)
    return {"1.2": Prompt(text, (turn, *results))}


@pytest.mark.parametrize(
    "sampled", [(["Oslo"], "", "So."), (["Rome"], "One moment."), (["Rome", "Oslo"], "", "Both.")]
)
def test_sampling_is_no_change_and_hides_none(sampled):
    before = rendered(["Rome"])
    assert compare_prompts(before, rendered(*sampled)).hunks == ()
    assert compare_prompts(rendered(*sampled), before).hunks == ()
    [hunk] = compare_prompts(before, rendered(*sampled, think="<think>\n</think>\n")).hunks
    assert hunk.changes[0] in ("-[reasoning]", "-Hm.")


def test_a_change_of_white_space_alone_shows():
    [hunk] = compare_prompts(rendered(["Rome"]), rendered(["Oslo"], end="\n\n")).hunks
    assert hunk.changes == ("+",)
