import gzip
import json

import pytest

from replay.baselines.last_run import read_last_run
from tests.support.folder import ROOT
from tests.support.traffic import REASONING, URL, bodies, cassette, lines

TRAFFIC = ROOT.parent / "shared/traffic"
MANIFEST = TRAFFIC / "MANIFEST.json"
LABELLED = json.loads(MANIFEST.read_text("utf-8"))["files"] if MANIFEST.exists() else []
LOSSES = {"dropped", "nulled", "emptied", "placeholder", "altered"}
CLEAN, LOSSY = cassette(bodies(REASONING)), cassette()
(ASK, CALL), (BACK, END) = bodies()
KEY = "sk-test-Zq7wXv9LmN2pRt5K"


@pytest.mark.skipif(not LABELLED, reason="../shared/traffic is absent")
@pytest.mark.parametrize("label", LABELLED, ids=[label["file"] for label in LABELLED])
def test_real_traffic_gives_what_its_manifest_expects(folder, label):
    run = folder.call("check", TRAFFIC / label["file"], "--json")
    (result,) = run.results
    findings = result["findings"]
    errors = [each for each in findings if each["severity"] == "error"]
    match label["expect"]:
        case "clean" | "no-error":
            assert (run.code, result["verdict"], errors) == (0, "pass", [])
        case "loss":
            assert (run.code, result["verdict"]) == (1, "fail")
            assert {each["kind"] for each in errors} <= LOSSES
            assert {each["status"] for each in errors} == {200}
        case "either":
            assert findings
        case "refused" if findings:
            (finding,) = findings
            assert finding["kind"] not in LOSSES and finding["fix"] != "unknown"
            assert finding["status"] == max(label["statuses"]) and finding["error"]
        case "refused":
            assert run.code == 4
            assert f"answered {max(label['statuses'])}, because of" in result["reason"]
        case _ if label["expect"] == "nothing" or "bedrock-converse" in label["file"]:
            assert (run.code, result["exchanges"], findings) == (4, 1, [])
            assert "no later request" in result["reason"]
        case other:
            assert (other, run.code, result["exchanges"]) == ("unsupported", 4, 0)
            is_a_call = "grpc" in label["file"]
            assert ("a call to a model" if is_a_call else "no model traffic") in result["reason"]
    if "statuses" in label:
        assert result["exchanges"] == len(label["statuses"])


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("all/clean.yaml", 0),
        ("all", 0),
        ("all --strict", 4),
        ("all/one.yaml", 4),
        ("all/one.yaml all/clean.yaml", 4),
        ("all/package.json", 4),
        ("only-one", 4),
        ("none", 4),
        ("all lossy.yaml", 1),
        ("broken.yaml lossy.yaml", 1),
        ("broken.yaml all/clean.yaml", 2),
        ("absent.yaml", 2),
        ("all --contract absent", 2),
    ],
)
def test_exit_codes(folder, arguments, code):
    one = cassette([(ASK, CALL)])
    files = {"all/clean.yaml": CLEAN, "all/one.yaml": one, "only-one/one.yaml": one}
    files |= {"all/package.json": "{}", "none/package.json": "{}", "lossy.yaml": LOSSY}
    for name, content in (files | {"broken.yaml": "interactions: ["}).items():
        folder.write(name, content)
    assert folder.call("check", *arguments.split()).code == code


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.yaml", "interactions:\n- request: {}\n response: 1\n", "a.yaml:3: "),
        ("a.yaml", b"a: 1\nb: \xff\n", "a.yaml:2: "),
        ("a.har", '{\n "log": {\n  "entries": [}\n}', "a.har:3: this is not JSON"),
        ("a.json", "nonsense", "a.json:1: this is not JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.toml", "version = 1\n[[interactions", "this is not TOML"),
        ("a.yaml.gz", gzip.compress(b"interactions: []")[:-6], "cut short"),
        ("a.jsonl", lines([ASK, CALL]) + '{"model": \n' + lines([END]), "a.jsonl:3: "),
    ],
    ids=lambda each: str(each)[:12],
)
def test_an_unreadable_file_is_named_and_the_rest_are_judged(folder, name, content, words):
    folder.write(name, content)
    folder.write("z.yaml", CLEAN)
    run = folder.call("check", ".")
    assert (run.code, words in run.out, "1 pass, 1 error" in run.out) == (2, True, True)


def test_a_bad_line_hides_no_loss_on_the_others(folder):
    folder.write("a.jsonl", lines([ASK, CALL]) + "oops\n" + lines([BACK, END]))
    run = folder.call("check", "a.jsonl")
    assert (run.code, "a.jsonl:3: " in run.out) == (1, True)


@pytest.mark.parametrize(("recorded", "code"), [(CLEAN, 4), (LOSSY, 1)])
def test_a_last_line_that_is_cut_short_is_named_and_blocks_a_pass(folder, recorded, code):
    folder.write("a.jsonl", lines(recorded["interactions"]) + '{"request": {"uri": "ht')
    run = folder.call("check", "a.jsonl")
    assert (run.code, "3 of a.jsonl, the last, is cut short" in run.out) == (code, True)


def test_files_that_are_no_traffic_are_passed_over_quietly(folder):
    others = {
        "package.json": '{"name": "app", "scripts": {"test": "jest"}}',
        "tsconfig.json": '{\n  // strict\n  "strict": true,\n}',
        "chart.yaml": "name: {{ .Values.name }}\n{{- end }}",
        "deploy.yaml": "kind: A\n---\nkind: B\n",
        "en.json": '{"messages": ["Hello"], "contents": "Index"}',
        "pyproject.toml": "[project]\nname = 'app'",
        "empty.yaml": "",
        "node_modules/x/a.yaml": LOSSY,
        ".venv/a.yaml": LOSSY,
    }
    for name, content in (others | {"a.yaml": CLEAN}).items():
        folder.write(name, content)
    folder.scenarios("tool-loop")
    run = folder.call("check", ".", "--json", "--strict")
    assert (run.code, [each["file"] for each in run.results]) == (0, ["a.yaml"])


@pytest.mark.parametrize("fault", ["", "schema,gateway-placeholder"])
def test_our_own_cassettes_give_the_findings_that_run_gave(starter, fault):
    ran = starter.call("run", "tool-loop", "--json", CHAIN_FAULT=fault).results
    assert starter.call("accept").code == 0
    for number, kept in enumerate(read_last_run(starter.path)):
        starter.write(f".kept/{number}.yaml", kept.cassette)
    checked = starter.call("check", ".kept", "--json").results

    def told(results):
        found = ([f | {"where": None} for f in each["findings"]] for each in results)
        return sorted(json.dumps([e["verdict"], e["stream"], next(found)]) for e in results)

    assert told(checked) == told(ran)
    assert any(each["findings"] for each in ran) == bool(fault)
    found = starter.call("check", ".", "--json").results
    assert not [each for each in found if "baseline" in each["file"] or each["verdict"] != "pass"]
    assert {each["source"] for each in found} == {"cassette"}


@pytest.mark.parametrize(
    "where",
    [
        {"url": f"{URL}?key={KEY}"},
        {"url": URL.replace("//", f"//me:{KEY}@")},
        {"url": f"https://me:{KEY}@[FILTERED]/chat/completions"},
        {"headers": {"Authorization": [f"Bearer {KEY}"]}},
        {"headers": [{"name": "X-Goog-Api-Key", "value": KEY}]},
        {"headers": ["api-key", KEY]},
        {"headers": [["x-api-key", KEY]]},
    ],
)
def test_no_recorded_key_reaches_the_screen(folder, where):
    document = cassette(bodies(f"I need {KEY}"), **where)
    document["interactions"][1]["response"] = {"status": 400, "body": f'{{"error": "x{KEY}"}}'}
    folder.write("a.yaml", document)
    for flag in ("--text", "--json"):
        run = folder.call("check", "a.yaml", flag)
        assert (run.code, KEY in run.out + run.err) == (1, False)
        assert "*" * len(KEY) in run.out or "<id>" in run.out


@pytest.mark.parametrize(("status", "cause"), [(429, "rate"), (401, "key")])
def test_a_file_that_was_only_refused_leads_with_the_status(folder, status, cause):
    folder.write("a.yaml", cassette([(ASK, {"error": {"message": "No."}})], status=status))
    run = folder.call("check", "a.yaml")
    _, first, *_ = filter(None, run.out.splitlines())
    assert (run.code, str(status) in first, cause in first) == (4, True, True)
    folder.write("b.yaml", CLEAN)
    row = next(line for line in folder.call("check", ".").out.splitlines() if "a.yaml" in line)
    assert f"answered {status}" in row and cause in row


def test_a_large_folder_gives_a_short_report_that_hides_no_kind_of_result(folder):
    kinds = {
        "lossy": json.dumps(LOSSY),
        "clean": json.dumps(cassette(bodies(REASONING), url="https://api.deepseek.com/x")),
        "one": json.dumps(cassette([(ASK, CALL)])),
    }
    for number in range(50):
        for name, content in kinds.items():
            folder.write(f"{name}-{number}.json", content)
    folder.write("z.json", "{")
    out = folder.call("check", ".").out
    assert len(out.splitlines()) < 45
    for words in ("z.json:1: ", "and 30 more (fail)", "deepseek (50)", "50 skipped, nothing to"):
        assert words in out
    assert "50 pass, 50 fail, 1 error, 50 skipped" in out
