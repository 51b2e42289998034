import os
import pty
import re
import subprocess
from contextlib import suppress

import pytest

from tests.support.folder import COMMAND, environment
from tests.support.live import chain, direct, refusal

COLOUR = re.compile(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])[;m]")
LOSS = "ask(); probe('memory', history); del history[1]['reasoning_content']; ask()"


@pytest.fixture
def failing(loop):
    loop.entries(app=chain(loop, LOSS, probes=["memory"]))
    return loop


def on_a_terminal(folder, **env):
    ours, theirs = pty.openpty()
    env = environment(TERM="xterm", **env)
    with subprocess.Popen(
        [*COMMAND, "run"], cwd=folder.path, env=env, stdout=theirs, stderr=theirs
    ):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux ends a terminal's output
            while piece := os.read(ours, 4096):
                shown += piece
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_progress_and_colour_unless_it_declines(failing, env, coloured):
    shown = on_a_terminal(failing, **env)
    assert "FAIL" in shown
    assert "0/1" in shown
    assert bool(COLOUR.search(shown)) == coloured


def test_a_pipe_gets_the_plain_report_alone(failing):
    run = failing.hopreplay("run")
    assert (run.code, run.err) == (1, "")
    assert "\x1b" not in run.out
    assert re.search(r"message\[1\] +outbound +role, content, tool_calls +✗", run.out)
    assert "Replay it: hopreplay run loop --entry app" in run.out


@pytest.mark.parametrize(("flags", "shown"), [([], False), (["--json"], False), (["--text"], True)])
def test_conversation_text_is_shown_only_on_request(failing, flags, shown):
    out = failing.call("run", *flags).out
    assert bool(re.search("I need live data|Taipei", out)) == shown


def test_markup_and_escape_codes_stay_text(loop, serve):
    name = "[bold]x[/nope]\x1b[2J"
    app = chain(loop, LOSS.replace("'memory'", repr(name)), probes=[name])
    loop.entries(app=app, api=direct(serve(refusal(400, name)).url))
    for run in (loop.call("run", "-e", "app"), loop.call("run", "-e", "api", "--live")):
        assert "[bold]x[/nope]\\x1b[2J" in run.out
        assert "\x1b" not in run.out


def test_json_is_alone_on_standard_output_and_has_the_public_keys(loop):
    loop.entries(app=chain(loop, "ask(); probe('memory', history); ask()", probes=["memory"]))
    loop.call("run")
    loop.call("accept")
    chain(loop, f"print('chatter', flush=True); {LOSS}")
    run = loop.hopreplay("run", "--json")
    (result,) = run.results
    assert run.out.startswith('{\n  "version": 1,')
    head = [result[key] for key in ("scenario", "entry", "verdict", "source", "exchanges")]
    assert head == ["loop", "app", "fail", "scripted", 2]
    assert result["provenance"].items() >= {"model": "m", "contract": "deepseek"}.items()
    finding = {
        "kind": "dropped",
        "severity": "error",
        "field": "reasoning_content",
        "message": 1,
        "hop": "outbound",
        "after": "memory",
        "direction": "request",
        "masked_at": None,
        "fix": "adapter",
    }
    assert result["findings"][0].items() >= finding.items()
    assert result["drift"][0] == {
        "cause": "chain",
        "hop": "outbound",
        "path": "message[1].reasoning_content",
        "before": "present",
        "after": "absent",
    }
