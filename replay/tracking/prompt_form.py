"""What a request shows the model, in one spelling, so that two histories can be compared.

Everything counts unless it is listed here, since a key that nobody knows may hold context.
"""

import re
from collections.abc import Container, Iterator

from replay.dialects import ALL_KEYS
from replay.model import JSON, Message, Request

_SETTING = re.compile("|".join(ALL_KEYS.how_to_answer))
_MAY_DIFFER = frozenset([*ALL_KEYS.cache_markers, *ALL_KEYS.call_settings])
_OF_THE_PROTOCOL = frozenset(ALL_KEYS.holds_blocks)
_CALL_IDS = frozenset(ALL_KEYS.call_ids)
_PLAIN_TYPES = ALL_KEYS.text_types
_BESIDE_WORDS = frozenset(ALL_KEYS.beside_text)


def of_parameters(request: Request) -> JSON:
    kept = {key: each for key, each in request.parameters.items() if not _SETTING.fullmatch(key)}
    return _plain(kept, ())


def of_message(message: Message) -> JSON:
    """Return the whole message, less the ids of the calls that it answers."""
    return _plain(message.raw, message.answers)


def beside_words(message: Message) -> Iterator[JSON]:
    """Yield the speaker's name and the media in a model's message, which its text does not show."""
    raw = message.raw
    blocks = raw.get("parts") or raw.get("content")
    for holder in (raw, *blocks) if isinstance(blocks, list) else (raw,):
        if isinstance(holder, dict) and not _BESIDE_WORDS.isdisjoint(holder):
            yield from filter(None, (holder[key] for key in sorted(holder.keys() & _BESIDE_WORDS)))


def _plain(value: JSON, call_ids: Container[str]) -> JSON:
    """One text block is written as its text, and an empty member is left out."""
    if isinstance(value, list):
        blocks = [block for each in value if (block := _plain(each, call_ids))]
        return blocks[0] if len(blocks) == 1 and isinstance(blocks[0], str) else blocks
    if not isinstance(value, dict):
        return value.strip() if isinstance(value, str) else value
    plain = {}
    for key, each in value.items():
        if key in _OF_THE_PROTOCOL and not (key in ("content", "output") and type(each) is dict):
            each = _plain(each, call_ids)
        elif key in _MAY_DIFFER or each in (
            _PLAIN_TYPES if key == "type" else call_ids if key in _CALL_IDS else ()
        ):
            continue
        if each or type(each) in (int, float):
            plain[key] = each
    return _plain(plain["text"], ()) if plain.keys() == {"text"} else plain
