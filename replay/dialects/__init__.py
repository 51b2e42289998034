"""The registry of wire formats: all that other packages may import of them.

A dialect is one package here, which exports a `Dialect` and is listed in `registry.py`.
"""

from replay.dialects.chat import probe_trials
from replay.dialects.chat import proof_requests as chat_proof
from replay.dialects.chat import template_trials as chat_templates
from replay.dialects.chat.state import IN_ID as SIGNATURE_IN_ID
from replay.dialects.chat.state import PLAIN as PLAIN_REASONING
from replay.dialects.dialect import (
    MALFORMED,
    Block,
    Dialect,
    Harmless,
    Layout,
    Loss,
    NotStored,
    Shortening,
)
from replay.dialects.parts import standard_base64
from replay.dialects.portable import signed_parameters
from replay.dialects.registry import (
    ALL_KEYS,
    DEFAULT_DIALECT,
    DIALECTS,
    LAST_EVENT,
    LONGEST_MARK,
    PROVABLE,
    PROVABLE_TITLES,
    DialectName,
    Store,
    dialect_at,
    dialect_of,
    error_body,
    for_one_token,
    is_displaced,
    read_reply,
    read_request,
    refusal_at,
    restored,
    resumed_reply,
    side_answer,
    status_phrase,
    written_reply,
)
from replay.dialects.sniffing import is_stream_as_array, request_around
