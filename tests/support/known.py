"""An app that loses its reasoning on request, for the tests of `known` and of several contracts."""

from tests.support.live import chain

REASON = "the SDK <b>drops</b> it until 2.0"
KNOWN = {"kind": "dropped", "hop": "outbound", "reason": REASON}
_SCRIPT = """
ask()
if {loses}:
    history[1].pop("reasoning", None), history[1].pop("reasoning_content", None)
{before}
ask()
{after}
"""


def app(folder, loses="True", *, before="", after="", contract="vllm", **more):
    """`loses` is a Python condition. vLLM lets the loss pass, and DeepSeek refuses it."""
    script = _SCRIPT.format(loses=loses, before=before, after=after)
    folder.entries(app=chain(folder, script, contract=contract, **more))


def add_second_scenario(folder):
    """Add `other`, and return a condition that holds in `loop` alone."""
    text = (folder.path / "scenarios/loop.yaml").read_text("utf-8")
    folder.write("scenarios/other.yaml", text.replace("Taipei", "Tainan"))
    return "'Taipei' in history[0]['content']"
