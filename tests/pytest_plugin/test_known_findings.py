from tests.support.known import KNOWN, REASON, add_second_scenario, app
from tests.support.pytests import run_pytest


def test_a_known_loss_is_an_xfail_under_each_contract_and_a_subset_is_only_noted(loop):
    app(loop, add_second_scenario(loop), contract=["deepseek", "vllm"], known=KNOWN)
    run = run_pytest(loop, "--hopreplay-entry", "app", "-rx")
    assert (run.code, "2 passed, 2 xfailed" in run.out, REASON in run.out) == (0, True, True)
    run = run_pytest(loop, "scenarios/other.yaml", "-m", "app", "--hopreplay-entry", "app@vllm")
    assert (run.code, run.outcomes) == (0, {"other[app@vllm]": "pass"})
    assert "did not show" in run.out


def test_a_stale_item_fails_even_if_no_worker_saw_every_scenario(loop):
    add_second_scenario(loop)
    app(loop, "False", known=KNOWN)
    run = run_pytest(loop, "--hopreplay", "-n", "2")
    expected = {"loop[app]": "pass", "other[app]": "pass", "known-1[app]": "failure"}
    assert (run.code, run.outcomes) == (1, expected)
    assert "Remove it from `known`" in loop.call("accept").out
