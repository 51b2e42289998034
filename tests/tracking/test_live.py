from pathlib import Path

import pytest

from tests.support.core import check_file, check_paths, findings_as_they_come
from tests.support.folder import ROOT

TRAFFIC = ROOT.parent / "shared/traffic"


@pytest.mark.skipif(not TRAFFIC.is_dir(), reason="needs the recorded traffic in ../shared")
def test_request_by_request_it_finds_what_check_finds():
    faulty = 0
    for result, _ in check_paths([TRAFFIC]):
        session = check_file(Path(result.file)).session
        live = findings_as_they_come(session.recording.exchanges if session else ())
        found = {(f.kind, f.severity) for f in live}
        assert found == {(f.kind, f.severity) for f in result.findings}, result.file
        faulty += bool(found)
    assert faulty
