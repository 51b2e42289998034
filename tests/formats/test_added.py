"""Files with the keys that were added to version 1 after its release go on opening."""

import json
from pathlib import Path

from replay.baselines.files import read_baseline
from replay.config.yamlfile import YamlFile
from replay.files.cassettes import read_cassette

ADDED = Path(__file__).with_name("added")


def test_what_a_baseline_has_also_seen_is_no_drift(folder):
    path = ADDED / "also-seen.baseline.yaml"
    baseline = read_baseline(YamlFile.read(path))
    assert [each["value"] for each in baseline.pop("also_seen")] == [["content", "role"], "absent"]
    plain = folder.write("plain.yaml", baseline)
    baseline["requests"]["1.2"]["answer"]["issued"] = {"fields": ["content", "role"], "calls": 0}
    variant = folder.write("variant.yaml", baseline)
    assert [folder.call("diff", each, variant).code for each in (path, plain)] == [0, 1]


def test_a_cassettes_control_requests_blame_the_endpoint_for_a_500(folder):
    path = ADDED / "cassette-control.yaml"
    purposes = [each.purpose for each in read_cassette(YamlFile.read(path)).exchanges]
    assert purposes == ["turn", "turn", "control", "control"]
    [result] = folder.call("check", path, "--json").results
    assert (result["verdict"], result["exchanges"]) == ("fail", 2)
    assert [(each["fix"], each["status"]) for each in result["findings"]] == [("endpoint", 500)]


def test_a_last_run_gives_the_reason_for_its_known_finding(folder):
    stored = (ADDED / "last-run-known.json").read_bytes()
    [reason] = json.loads(stored)["results"][0]["reasons"].values()
    folder.write(".hopreplay/last-run.json", stored)
    folder.write("endpoints.yaml", "")
    assert "With known findings: 1." in folder.call("accept").out
    assert folder.call("diff", "--html", "page.html").code == 0
    assert f"Known: {reason}." in (folder.path / "page.html").read_text("utf-8")
