"""What a real endpoint answered with 200, its contract must not refuse."""

import json

import pytest

from replay.commands.check import check_file
from replay.tracking.checks.contract_rules import violations_at
from tests.support.folder import ROOT

TRAFFIC = ROOT.parent / "shared/traffic"


@pytest.mark.skipif(not TRAFFIC.is_dir(), reason="the recordings in ../shared/traffic are absent")
def test_no_sure_rule_refuses_a_request_that_the_real_endpoint_took():
    taken, refused = 0, []
    for each in json.loads((TRAFFIC / "MANIFEST.json").read_text("utf-8"))["files"]:
        session = check_file(TRAFFIC / each["file"]).session
        for path in session.paths if session else ():
            exchange = path.last.exchange
            if exchange.ok and exchange.method and path.contract.rules:
                taken += 1
                found = violations_at(session.tracker.turns, path, path.last)
                refused += ((each["file"], v.check) for v in found if v.refusal)
    assert (taken > 50, refused) == (True, [])
