import pytest
from vcr.persisters.filesystem import FilesystemPersister
from vcr.serializers import yamlserializer

from replay.files.journal import Journal
from replay.model import Exchange, Recording
from tests.support.core import read_traffic

ODD = '雨🌧 \\U0001 \x00\x7f\x85\u2028\ufeff\r\n# "- '


@pytest.mark.parametrize("before", [1, 2])
def test_a_write_that_is_cut_at_any_byte_leaves_the_exchanges_before_it(tmp_path, before):
    path = tmp_path / "out.yaml"
    journal = Journal(path, Recording("live", {"endpoint": "http://雨.test"}))
    assert read_traffic(path).exchanges == ()
    exchanges = [Exchange("/", ODD, 200, f"{n}{ODD}", started=1e-6) for n in range(before + 1)]
    for each in exchanges:
        old = path.read_bytes()
        journal.add(each)
    assert [*read_traffic(path).exchanges] == exchanges
    new = path.read_bytes()
    assert new.startswith(old + b"-")
    unfinished = old + b"#" + new[len(old) + 1 :]
    for end in range(len(old), len(new) + 1, before**3):
        path.write_bytes(unfinished[:end])
        assert [*read_traffic(path).exchanges] == exchanges[:-1]
        assert len(FilesystemPersister.load_cassette(path, yamlserializer)[0]) == before
