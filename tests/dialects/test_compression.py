import pytest
import zstandard

from replay.wire.compression import zstd_file

FRAMES = zstandard.compress(b"one\n") + zstandard.compress(b"two\n")


def test_a_zstd_file_is_read_across_frames_and_pieces():
    assert b"".join(zstd_file([FRAMES[:5], FRAMES[5:]])) == b"one\ntwo\n"


def test_a_zstd_file_that_is_cut_short_is_refused():
    with pytest.raises(EOFError):
        list(zstd_file([FRAMES[:-2]]))
