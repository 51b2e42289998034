"""A temporary file for traffic that may hold keys. Its own key exists only in this process."""

import os
from tempfile import TemporaryFile

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

_BLOCK = 16


class EncryptedScratch:
    """An append-only file, so that no position is ever encrypted twice."""

    def __init__(self) -> None:
        self._file, self._cipher = TemporaryFile(), algorithms.AES(os.urandom(32))  # noqa: SIM115
        self._size = 0

    def append(self, content: bytes) -> None:
        self._file.seek(self._size)
        self._size += self._file.write(self._crypted(content, self._size))

    def read(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._crypted(self._file.read(size), offset)

    def close(self) -> None:
        self._file.close()

    def _crypted(self, content: bytes, offset: int) -> bytes:
        """Encrypt or decrypt, which are the same in counter mode."""
        block, skipped = divmod(offset, _BLOCK)
        stream = Cipher(self._cipher, modes.CTR(block.to_bytes(_BLOCK))).encryptor()
        stream.update(bytes(skipped))
        return stream.update(content)
