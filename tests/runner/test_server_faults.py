"""What a self-hosted server does that a scripted one never would."""

import pytest

from tests.support.live import chain, direct, in_turn, model, posts_only, refusal
from tests.support.sampled import CONTRACTS, habits

CRASH = refusal(500, "the template raised")


def crashing_on(role):
    good = model()
    return posts_only(
        lambda got: (CRASH if got.body["messages"][-1]["role"] == role else good)(got)
    )


@pytest.mark.parametrize("entry", ["api", "app"])
def test_a_500_that_repeats_on_one_request_is_the_endpoints_finding(loop, serve, entry):
    loop.scenarios("null-content")
    api = direct(serve(crashing_on("tool")).url, retries=0)
    loop.entries(api=api, app=chain(loop, upstream="api"))
    for live in (["--live"], [])[: 2 if entry == "api" else 1]:
        run = loop.call("run", "-e", entry, "--json", *live)
        found = {
            (f["kind"], f["fix"], f["status"]) for each in run.results for f in each["findings"]
        }
        assert (run.code, found) == (1, {("status", "endpoint", 500)})
        assert {each["verdict"] for each in run.results} == {"fail"} and run.results[1:]


@pytest.mark.parametrize(
    "answers", [[CRASH], [model(), CRASH], [model(), CRASH, model()]], ids=["all", "dies", "once"]
)
def test_any_other_500_is_infrastructure(loop, serve, answers):
    loop.entries(api=direct(serve(in_turn(*answers)).url, retries=0))
    assert loop.call("run", "--live").code == 3


@pytest.mark.parametrize(("answer", "code"), [(crashing_on("tool"), 1), (posts_only(CRASH), 3)])
def test_probe_tells_the_two_apart(loop, serve, answer, code):
    loop.entries(api=direct(serve(answer).url, retries=0))
    assert loop.call("probe", "-e", "api").code == code


@pytest.mark.parametrize("dialect", CONTRACTS)
@pytest.mark.parametrize("rounds", [0, 1])
def test_an_answer_cut_by_max_tokens_is_named_as_that(loop, serve, dialect, rounds):
    def cut(received):
        _, body = habits(rounds=rounds)(received)
        body.get("choices", [{}])[0]["finish_reason"] = "length"
        why = {"reason": "max_output_tokens"}
        return 200, body | {"stop_reason": "max_tokens", "incomplete_details": why}

    loop.entries(api=direct(serve(posts_only(cut)).url, contract=CONTRACTS[dialect]))
    run = loop.call("run", "--live", "--json")
    assert (run.code, "max_tokens" in run.results[0]["reason"]) == (4, True)


@pytest.mark.parametrize("dialect", ["messages", "responses"])
def test_an_empty_signature_that_comes_back_as_issued_is_no_finding(loop, serve, dialect):
    loop.entries(api=direct(serve(habits(sealed="")).url, contract=CONTRACTS[dialect]))
    for command in (["run", "--live"], ["check", "cassettes/api/loop.yaml"]):
        (result,) = loop.call(*command, "--json").results
        assert (result["verdict"], result["findings"]) == ("pass", [])


@pytest.mark.parametrize("streams", [True, False])
def test_a_server_that_ignores_stream_is_not_shown_as_streamed(loop, serve, streams):
    loop.scenarios("tool-loop")
    loop.entries(api=direct(serve(model() if streams else habits()).url))
    results = loop.call("run", "--live", "--json").results
    untested = [each["stream"] for each in results if "stream_not_tested" in each["provenance"]]
    assert untested == ([] if streams else [True])
