"""The dialects in which prompt proof can be made."""

from replay.dialects import chat, messages, ollama, responses
from replay.dialects.chat.proof_requests import PROVING as CHAT
from replay.dialects.messages.proof_requests import PROVING as MESSAGES
from replay.dialects.responses.proof_requests import PROVING as RESPONSES

_OLLAMA = ollama.DIALECT.proving
assert _OLLAMA
PROVING = {
    chat.NAME: CHAT,
    messages.NAME: MESSAGES,
    responses.NAME: RESPONSES,
    ollama.NAME: CHAT._replace(
        title=_OLLAMA.title, for_one_token=_OLLAMA.for_one_token, names=_OLLAMA.names, probing=None
    ),
}
