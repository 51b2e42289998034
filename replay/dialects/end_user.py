"""The end user that a request names, where many users share one key."""

from replay.model import JSON

_IN_BODY = ("user", "user_id", "safety_identifier")
_GROUPS = ("metadata", "litellm_metadata", "labels", "requestMetadata")
_IN_GROUP = (*_IN_BODY, "userId", "end_user", "end_user_id", "trace_user_id")


def end_user(body: JSON) -> str:
    """Return every name that a request gives its end user, as one text. It is empty for none."""
    names = [body.get(key) for key in _IN_BODY]
    for group in _GROUPS:
        if isinstance(members := body.get(group), dict):
            names += [members.get(key) for key in _IN_GROUP]
    given = (str(name) for name in names if name not in (None, ""))
    return "\n".join(dict.fromkeys(given))
