"""The chat templates and special tokens in a GGUF file's metadata. It needs the `gguf` extra."""

import struct
from pathlib import Path
from typing import Any

from gguf import GGUFEndian, GGUFReader, GGUFValueType

from replay import limits
from replay.errors import InputError

_TEMPLATE, _TOKENS = "tokenizer.chat_template", "tokenizer.ggml.tokens"
_SPECIAL = {"bos": "bos", "eos": "eos", "unk": "unknown", "pad": "padding"}


class _MetadataReader(GGUFReader):
    """Stops before the tensors, and passes quickly over the vocabulary's long arrays."""

    def _get_field_parts(self, orig_offs: int, raw_type: int) -> Any:
        if raw_type != GGUFValueType.ARRAY:
            return super()._get_field_parts(orig_offs, raw_type)
        order = "<" if self.endianess == GGUFEndian.LITTLE else ">"
        data = self.data.data
        item, count = struct.unpack_from(f"{order}IQ", data, orig_offs)
        if count > limits.GGUF_ITEMS:
            raise InputError(f"an array in it is longer than the limit of {limits.GGUF_ITEMS:,}")
        types = [GGUFValueType.ARRAY, GGUFValueType(item)]
        if scalar := self.gguf_scalar_to_np.get(types[1]):
            return 12 + count * scalar().nbytes, [], [], types
        if item != GGUFValueType.STRING:
            return super()._get_field_parts(orig_offs, raw_type)
        texts, end, length = [], orig_offs + 12, struct.Struct(f"{order}Q")
        for _ in range(count):
            start = end + length.size
            end = start + length.unpack_from(data, end)[0]
            texts.append(data[start:end])
        return end - orig_offs, texts, list(range(count)), types

    def _get_str(self, offset: int) -> Any:
        length, text = super()._get_str(offset)
        self._require_bytes(offset + length.nbytes + int(length[0]))
        return length, text

    def _build_tensor_info(self, offs: int, count: int) -> Any:
        self._require_bytes(offs)
        return offs, []

    def _require_bytes(self, size: int) -> None:
        """Raise if the file is shorter. The package would take part of a value for all of it."""
        if size > len(self.data):
            raise ValueError("its metadata is cut short")


def templates_and_tokens(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Return the templates by name, and the special tokens."""
    try:
        fields = _MetadataReader(path).fields
        named = {
            key.removeprefix(_TEMPLATE)[1:] or "default": field.contents()
            for key, field in fields.items()
            if f"{key}.".startswith(f"{_TEMPLATE}.") and field.types == [GGUFValueType.STRING]
        }
        tokens = {
            f"{name}_token": fields[_TOKENS].contents(number.contents())
            for name, key in _SPECIAL.items()
            if (number := fields.get(f"tokenizer.ggml.{key}_token_id"))
            and _TOKENS in fields
            and number.contents() in range(len(fields[_TOKENS].data))
        }
    except (ValueError, LookupError, OverflowError, RecursionError, struct.error) as error:
        raise InputError(f"it is not a whole GGUF file: {error}") from None
    return named, tokens
