"""The HTTP status of an error that is known only as text: from its number, or else its name."""

import re

_NUMBER = re.compile(
    r"(?i)(?:error|exception|status|code|http(?:/[\d.]+)?|failed with|response)"
    r"""[\s:="'(\[\\]{1,6}([45]\d\d)\b(?![.:]\d)|^\W{0,4}([45]\d\d) [A-Z{]"""
)
_BARE_NUMBER = re.compile(r"(?:^|(?<!\S)[^\s_]*: )\(?([45]\d\d)\b(?![.,]\d)")
"""A number at the start or after a colon, unless it is a parameter's, as in `max_tokens: 500`."""
_NAMES = {
    r"Authentication(Error|Exception)|UnrecognizedClient|Incorrect API key|invalid x-api-key": 401,
    r"PermissionDeniedError|AccessDeniedException": 403,
    r"\bNotFoundError": 404,
    r"RateLimit(Error|Exception)|ThrottlingException|ResourceExhausted"
    r"|exceeded your current quota|Rate limit reached": 429,
    r"BadRequest(Error|Exception)|InvalidRequestError|invalid_request_error|ValidationException"
    r"|maximum context length|prompt is too long|credit balance is too low|API key not valid"
    r"|ContextWindowExceeded|INVALID_ARGUMENT": 400,
    r"InternalServerError|overloaded_error|ServiceUnavailable": 500,
}
_NAME = re.compile("|".join(_NAMES))
_ANY_API_ERROR = re.compile(r"AI_APICallError|\bAPI Error")
_INVALID = re.compile(r"(?i)bad ?request|invalid_request|invalid_?argument|invalid_encrypted")


def status_in(text: str) -> int:
    """Return the status of the error that running text prints, or 0 if it prints none."""
    return _number(_NUMBER, text) or _by_name(text) or (400 if _ANY_API_ERROR.search(text) else 0)


def status_of_error(error: str) -> int:
    """Return the status of a text that is known to be an error, or 0 if it does not tell."""
    status = _number(_NUMBER, error) or _number(_BARE_NUMBER, error) or _by_name(error)
    return status or (400 if _INVALID.search(error) else 0)


def without_status(error: str, status: int) -> str:
    """Return an error's words without the status that an SDK printed before them."""
    printed = rf"(?:^|\b(?:API )?Error(?: code)?: |\bHTTP ){status}(?![\w.,])[ :-]*"
    return re.sub(printed, "", error, count=1).strip(" :") or error


def _number(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.search(text)
    return int(found[1] or found[2]) if found else 0


def _by_name(text: str) -> int:
    found = _NAME.search(text)
    return next(s for names, s in _NAMES.items() if re.search(names, found[0])) if found else 0
