"""Which provenance of a baseline can be compared with that of a later run."""

from replay.model import JSON
from replay.model.servers import UNKNOWN, VERSIONS, without_folders

_Facts = dict[str, JSON]
_FIRST_KNOWN = "vllm_version"
_ASKED_OF_ANY_SERVER = (_FIRST_KNOWN, "reasoning_parser", "tool_parser", "chat_template_hash")
"""Earlier releases asked for these in vLLM's way, whatever the server was."""


def comparable(before: _Facts, after: _Facts) -> tuple[_Facts, _Facts]:
    """Return both sides without what differs only because an earlier hopreplay wrote `before`."""
    before, after = _portable(before), _portable(after)
    newer = VERSIONS.keys() - {_FIRST_KNOWN}
    unrecognised = before.get(_FIRST_KNOWN, UNKNOWN) == UNKNOWN and newer.isdisjoint(before)
    if not unrecognised or newer.isdisjoint(after):
        return before, after
    known = {key: fact for key, fact in before.items() if key not in _ASKED_OF_ANY_SERVER}
    return known, {key: fact for key, fact in after.items() if key in known}


def _portable(facts: _Facts) -> _Facts:
    if not isinstance(words := facts.get("launch_arguments"), list):
        return facts
    return facts | {"launch_arguments": [without_folders(str(word)) for word in words]}
