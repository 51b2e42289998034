"""The numbers by which turns are matched and values compared, each with the case that sets it."""

# Matching

RANDOM_ID_CHARACTERS = 10
"""An id is random if so many of its characters are no word, counter or time. Mistral's nine may
repeat within a large log, and `a8Kq3ZpX9wLm` does not."""

RANDOM_ID_VARIETY = 6
"""So many of those characters must differ. `call_0a0a0a0a0a01` is a padded counter."""

OWN_STATE = 24
"""State of this length identifies its turn. `I will call the tool.` is what many turns say, and
gateways use such sentences as fillers."""

SAME_BEGINNING = 16
"""Two states that begin with so many equal characters may be one, cut or edited. `The user wants`
begins many different ones."""

SIMILAR_QUESTION = 0.8
"""The share of a question's trigrams that must be in another for it to be the same question. A
template or a time stamp keeps nearly all, and another city in a short question does not."""

QUESTION_OPENING = 12
"""How many of a question's first characters find it again, after an app has written the calls and
results in behind it. A shorter question is found only if a line break follows it."""

QUESTION_END = 300
"""How many characters of each end of a question are kept. A pasted document fills the middle."""

# Comparing

SHORTEST_REMNANT = 8
"""A shorter text is a filler, even if the reasoning begins or ends with it, as with `.`."""

SHARED_TRIGRAMS = 0.6
"""The share of trigrams above which a text is the reasoning, damaged. Lost accents or quotes keep
more, and another sentence in the same language keeps less."""

SMALLEST_BLOB = 44
"""Base64 of this length may hide a value. It is the length of a 32-byte digest."""

SHORTEST_OPAQUE = 40
"""An unknown text without spaces is state from this length on. A UUID has 36 characters."""

SAME_OPAQUE_START = 4
SAME_OPAQUE_END = 6
"""An opaque value that shares so many first or last characters with the issued one is that one,
cut. A dummy signature shares neither."""

SHORTEST_PIECE = 11
"""So many letters from the middle of a text show a piece of it. `reasoning` and `tool call` are
fillers, though the reasoning may well hold those words."""

LONGEST_FILLER = 200
"""A longer text is real reasoning, even if it is all in brackets."""

SHORTEST_SIGNATURE = 16
SIGNATURE_VARIETY = 8
"""An opaque value that is shorter, or has fewer distinct characters, is a dummy, such as `c2ln` or
a row of `A`. Sixteen characters of base64 are the 12 bytes of a nonce."""
