"""What a real endpoint answered with 200, its contract must not refuse."""

import json

import pytest

from tests.support.core import refusals_of_accepted
from tests.support.folder import ROOT

TRAFFIC = ROOT.parent / "shared/traffic"


@pytest.mark.skipif(not TRAFFIC.is_dir(), reason="the recordings in ../shared/traffic are absent")
def test_no_sure_rule_refuses_a_request_that_the_real_endpoint_took():
    taken, refused = 0, []
    for each in json.loads((TRAFFIC / "MANIFEST.json").read_text("utf-8"))["files"]:
        for checks in refusals_of_accepted(TRAFFIC / each["file"]):
            taken += 1
            refused += ((each["file"], check) for check in checks)
    assert (taken > 50, refused) == (True, [])
