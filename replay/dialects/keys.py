"""The table in which a dialect says what its keys hold, for code that walks any JSON."""

from typing import NamedTuple


class Keys(NamedTuple):
    answer: tuple[str, ...]
    """The keys of a reply that `read_reply` needs to read the message."""
    words: tuple[str, ...] = ()
    """Its own words in keys, keywords and routes, between spaces. A bundle leaves them unmasked."""
    model: tuple[str, ...] = ("model",)
    """Keys whose value is a model's name."""
    results: tuple[str, ...] = ()
    """Keys of objects whose members a tool wrote."""
    blocks: tuple[str, ...] = ()
    """The keys that, alone in an object, make it a block of a message that has no types."""
    keywords: tuple[str, ...] = ()
    """Patterns for a `key=value` that the protocol defines, and that needs no masking."""
    id_marks: tuple[str, ...] = ()
    """Patterns for the parts of an id that say what kind of id it is."""

    deltas: tuple[str, ...] = ()
    """The keys of a stream's event under which texts arrive in fragments."""
    delta_marks: tuple[str, ...] = ()
    """The keys that mark an event in which texts arrive in fragments under any key."""
    texts: tuple[str, ...] = ()
    """Under `deltas`, the keys that hold a fragment of a text."""
    arguments: tuple[str, ...] = ()
    """Under `deltas`, the keys that hold a fragment of a call's arguments."""
    unsplit: tuple[str, ...] = ()
    """Under `deltas`, the keys whose values always arrive whole."""
    signatures: tuple[str, ...] = ()
    """The keys of a signature, which ends the text beside it."""
    address: tuple[str, ...] = ()
    """The keys that say which text a fragment belongs to."""
    per_event: tuple[str, ...] = ()
    """The keys of an event that may differ between two fragments of one text."""
    last_event: tuple[str, ...] = ()
    """Texts that mark the event after which a client stops reading."""
