import json
import re

import httpx
import pytest
import vcr
import yaml

from replay import __version__
from replay.bundle.making import make_bundle
from replay.model import Recording
from tests.bundle.sessions import FORMS, chain, findings, foreign, script
from tests.runner.test_proof import NEW, OLD, templated
from tests.support.bundles import gist
from tests.support.core import check_file, read_traffic
from tests.support.folder import ROOT
from tests.support.live import KEY, direct
from tests.support.traffic import REASONING, bodies, cassette
from tests.support.wires import FINAL, FIRST, Chat, ask

TRAFFIC = ROOT.parent / "shared/traffic"


def ours(folder):
    return yaml.safe_load((folder.path / "bug.yaml").read_bytes())["metadata"]["hopreplay"]


def test_a_bundle_says_what_it_is_and_its_report_how_to_replay_it(folder):
    folder.write("in.yaml", foreign("chat", False, script(2)))
    run = folder.hopreplay("bundle", folder.path / "in.yaml", "-o", folder.path / "bug.yaml")
    facts = ours(folder)
    assert (run.code, facts["masked"], facts["made_by"]) == (0, True, f"hopreplay {__version__}")
    assert [(each["kind"], each["fix"]) for each in facts["findings"]] == [("dropped", "adapter")]
    assert facts["provenance"] == {
        "endpoint": "api.deepseek.com",
        "model": "deepseek-v4-pro",
        "contract": "deepseek",
    }
    assert read_traffic(folder.path / "bug.yaml").masked
    for words in ("reasoning dropped", "not the original ones", "hopreplay check bug.yaml"):
        assert words in run.out
    assert str(folder.path) not in run.out and "bug.yaml" in run.err


@pytest.mark.parametrize("name", ["in.yaml", "./in.yaml", "link.yaml"])
def test_the_input_is_never_overwritten(folder, name):
    (folder.path / "link.yaml").symlink_to(folder.write("in.yaml", cassette()))
    before = folder.files()
    assert folder.call("bundle", "in.yaml", "-o", name).code == 2
    assert folder.files() == before


@pytest.mark.parametrize("content, code", [(None, 2), ("a: [", 2), ("a: 1", 4)])
def test_a_file_with_no_traffic_writes_nothing(folder, content, code):
    if content:
        folder.write("in.yaml", content)
    assert folder.call("bundle", "in.yaml", "-o", "bug.yaml").code == code
    assert "bug.yaml" not in folder.files()


def test_of_the_last_run_the_first_failure_is_taken_unless_another_is_named(loop):
    loop.entries(client=chain(""), app=chain("database:drop"))
    assert "nothing has run" in loop.call("bundle", "-o", "bug.yaml").err
    loop.call("run")
    for flags, entry in [((), "app"), (("--entry", "client", "--scenario", "loop"), "client")]:
        assert loop.call("bundle", "-o", "bug.yaml", *flags).code == 0
        assert ours(loop)["entry"] == entry
    wrong = loop.call("bundle", "-o", "bug.yaml", "--scenario", "lop")
    assert wrong.code == 2 and "--scenario (loop) and --entry (client, app)" in wrong.err


def test_with_no_failure_the_user_chooses(loop):
    loop.entries(client=chain(""), app=chain(""))
    loop.call("run")
    run = loop.call("bundle", "-o", "bug.yaml")
    assert run.code == 2 and "no failure to bundle" in run.err


def test_a_run_that_was_inconclusive_does_not_become_a_pass(loop):
    loop.entries(app=chain("app:give-up"))
    assert loop.call("run").code == 4
    assert loop.call("bundle", "-o", "bug.yaml").code == 0
    assert loop.call("check", "bug.yaml").code == 4


@pytest.mark.parametrize("reads, fix", [(NEW, "adapter"), (None, "endpoint")])
def test_ignored_reasoning_keeps_its_proof_and_loses_the_token_ids(loop, serve, reads, fix):
    loop.entries(api=direct(serve(templated(reads, ids=True)).url, contract="vllm", sends=OLD))
    before = findings(loop.call("run", "--live", "--json"))
    assert [(each[0], each[6]) for each in before[1]] == [("ignored", fix)]
    assert "token ids" in loop.call("bundle", "-o", "bug.yaml").out
    assert findings(loop.call("check", "bug.yaml", "--json")) == before
    assert b"token_ids" not in loop.files()["bug.yaml"]


def test_a_budget_finding_keeps_the_counts_that_it_is_about(loop, serve):
    loop.edit("scenarios/loop.yaml", "stream: false", "budget: {total_tokens: 17}")
    loop.entries(api=direct(serve(templated(OLD)).url))
    before = findings(loop.call("run", "--live", "--json"))
    assert [each[0] for each in before[1]] == ["budget"]
    loop.call("bundle", "-o", "bug.yaml")
    assert findings(loop.call("check", "bug.yaml", "--json")) == before


def test_a_contract_of_the_users_own_travels_masked(folder):
    rule = {"check": "parameter", "field": "acme_tier", "values": ["gold"], "models": "^acme"}
    rule |= {"message": "Acme sells no gold", "grade": "B", "date": "2026-12", "source": "Acme"}
    folder.write("acme.yaml", {"extends": "deepseek", "hosts": [], "rules": [rule]})
    pairs = [(a | {"model": "acme-1", "acme_tier": "gold"}, b) for a, b in bodies(REASONING)]
    folder.write("in.yaml", cassette(pairs))
    assert folder.call("check", "in.yaml").code == 0
    folder.call("bundle", "in.yaml", "--contract", "acme.yaml", "-o", "bug.yaml")
    assert [each[0] for each in findings(folder.call("check", "bug.yaml", "--json"))[1]] == [
        "parameter"
    ]
    assert not any(word in folder.files()["bug.yaml"].lower() for word in (b"acme", b"gold"))


def test_keep_text_keeps_the_text_and_removes_credentials(folder):
    in_body, ambient = "mcp-0f1e2d3c4b5a", "ambient-8a7b6c5d4e3f"
    pairs = bodies()
    for sent, _ in pairs:
        sent["messages"][0]["content"] = f"Use {KEY} and {ambient} \ud83d"
        sent["mcp_servers"] = [{"authorization_token": in_body}]
    url = "https://llm.corp.example/v1/chat/completions?key=query-1a2b3c4d"
    headers = {"Authorization": [f"Bearer {KEY}"], "Cookie": ["session=cookie-9z8y7x"]}
    folder.write(
        "in.json",
        json.dumps(cassette([map(json.dumps, p) for p in pairs], url=url, headers=headers)),
    )
    run = folder.call("bundle", "in.json", "-o", "bug.yaml", "--keep-text", MY_API_KEY=ambient)
    text = (folder.path / "bug.yaml").read_text("utf-8")
    assert REASONING in text and "own text" in run.out and "masked" not in ours(folder)
    assert not [s for s in (KEY, in_body, ambient, "query-1a", "cookie-9z") if s in text + run.out]
    assert folder.call("check", "bug.yaml").code == 1


@pytest.mark.parametrize("dialect, stream", FORMS)
def test_vcrpy_plays_a_bundle(folder, dialect, stream):
    """The traffic is of a loopback address, so a miss could reach nothing else."""
    recorded = foreign(dialect, stream, script(1))
    for each in recorded["interactions"]:
        url = httpx.URL(each["request"]["uri"]).copy_with(scheme="http", host="localhost")
        each["request"]["uri"] = str(url)
    folder.write("in.yaml", recorded)
    folder.call("bundle", "in.yaml", "-o", "bug.yaml")
    path, strictly = folder.path / "bug.yaml", ("method", "uri", "body")
    with vcr.use_cassette(str(path), record_mode="none", match_on=strictly) as played:
        for each in read_traffic(path).exchanges:
            answer = httpx.post(each.url, content=each.request, headers=each.request_headers)
            assert answer.text == each.response
    assert played.all_played and len(played) == 2


def recordings():
    listed = TRAFFIC / "MANIFEST.json"
    if listed.exists():
        yield from (TRAFFIC / each["file"] for each in json.loads(listed.read_text())["files"])
    else:
        yield pytest.param(TRAFFIC, marks=pytest.mark.skip("../shared/traffic is absent"))
    yield from sorted(ROOT.glob("cassettes/vllm/*.yaml"))


@pytest.mark.parametrize("path", [*recordings()], ids=lambda path: path.name)
def test_real_traffic_gives_the_same_findings_after_bundling(folder, path):
    before, session = check_file(path)
    run = folder.call("bundle", path, "-o", "bug.yaml")
    if not (session and session.paths):
        assert run.code == (2 if before.verdict == "error" else 4), run.err
        return
    after = check_file(folder.path / "bug.yaml").result
    assert (after.verdict, gist(after)) == (before.verdict, gist(before))
    assert len(folder.files()["bug.yaml"]) < 10_000


def test_an_argument_and_another_items_id_are_not_derived_from_the_reasoning(folder):
    recorded = foreign("responses", False, script(1, lambda _: "the long harbour wall"), lost_in=9)
    bundle = make_bundle(read_traffic(folder.write("in.yaml", recorded)))
    reasoning, call = json.loads(bundle.recording.exchanges[0].response)["output"]
    (argument,) = json.loads(call["arguments"]).values()
    assert argument not in reasoning["summary"][0]["text"]
    assert call["id"].startswith("fc_") and reasoning["id"].startswith("rs_")


@pytest.mark.parametrize(
    "path",
    sorted(TRAFFIC.parent.glob("cases/[lt]*/*.jsonl")),
    ids=lambda path: path.name,
)
def test_a_loss_that_only_the_texts_show_survives_masking(path):
    before = check_file(path).result
    after = make_bundle(read_traffic(path))
    assert [(f.kind, f.severity) for f in after.result.findings] == [
        (f.kind, f.severity) for f in before.findings
    ]
    assert not {"Lima", "Oslo", "harbour", "weather"} & set(re.findall("[A-Za-z]+", after.text))


@pytest.mark.parametrize("key", ["reasoning_opaque", "x_context"])
def test_lost_state_in_an_unlisted_field_survives_masking(key):
    wire = Chat("api.deepseek.com", "deepseek-v4-pro")
    issued = [wire.turn(FIRST)[0] | {key: FIRST.signature}]
    exchanges = ask(wire, wire.loop(), issued), ask(wire, wire.loop(FIRST), FINAL)
    bundle = make_bundle(Recording("cassette", {}, exchanges))
    assert [(f.kind, f.severity) for f in bundle.result.findings] == [("dropped", "error")]
    assert FIRST.signature[:12] not in bundle.text
