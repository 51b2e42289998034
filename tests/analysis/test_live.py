from functools import partial

import pytest

from replay.commands.check import check_paths
from replay.config.contracts import shipped
from replay.contracts.choice import choose
from replay.tracking.tracker import Tracker
from tests.support.folder import ROOT

TRAFFIC = ROOT.parent / "shared/traffic"


@pytest.mark.skipif(not TRAFFIC.is_dir(), reason="needs the recorded traffic in ../shared")
def test_request_by_request_it_finds_what_check_finds():
    faulty = 0
    for result, session in check_paths([TRAFFIC]):
        live = partial(Tracker().observe, contract=partial(choose, shipped(), ()))
        judged = filter(None, map(live, session.recording.exchanges if session else ()))
        found = {(f.kind, f.severity) for each in judged for f in each.findings}
        assert found == {(f.kind, f.severity) for f in result.findings}, result.file
        faulty += bool(found)
    assert faulty
