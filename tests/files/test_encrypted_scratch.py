import io
from contextlib import closing

from replay.files import encrypted_scratch


def test_any_stretch_is_read_back_and_the_file_holds_none_of_it(monkeypatch):
    monkeypatch.setattr(encrypted_scratch, "TemporaryFile", lambda: disk)
    disk, text = io.BytesIO(), b"Authorization: Bearer sk-0123456789abcdef\n" * 9
    with closing(encrypted_scratch.EncryptedScratch()) as scratch:
        scratch.append(text[:37])
        assert scratch.read(5, 9) == text[5:14]
        scratch.append(text[37:])
        assert [scratch.read(at, 50) for at in range(400)] == [text[at:][:50] for at in range(400)]
        assert len(disk.getvalue()) == len(text) and b"sk-01" not in disk.getvalue()
