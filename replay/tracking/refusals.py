"""The diagnosis of a failed request: what its error says, held to what the request shows.

An error alone takes the same steps, with a request that is empty.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from replay.contracts import Contract, Violation
from replay.contracts.contract import Check
from replay.contracts.faults import CERTAIN, OF_THE_SERVER, SUSPECTS, faults, items_of
from replay.contracts.wordings import Recognised, recognise
from replay.dialects import ALL_KEYS
from replay.model import JSON, Exchange, Message, Reply, Request
from replay.tracking.error_words import ErrorWords
from replay.wire import shapes

_LIMITS = {
    "the context length": r"context.(length|window|size|limit)|prompt is too long|too many tokens"
    r"|maximum (context|prompt|number of tokens)|(input|request) (is )?too (long|large)"
    r"|token (count|limit).{0,40}exceed|exceed.{0,40}token limit|max_model_len"
    r"|(reduce|range of) (the |input )?length|too large for (the )?model"
    r"|(长度|上下文).{0,20}(超|过长)",
    "a rate limit": r"rate.?limit|限流|频率|并发",
    "a quota or the account's credit": r"credit|quota|billing|balance\b|usage limit|funds"
    r"|budget has|余额|欠费|额度|配额",
    "a content filter": r"content.(filter|policy|management)|moderation|exists risk"
    r"|inappropriate|usage polic|high risk|sensitive (content|information|word)|敏感|不安全|违规",
    "the cache markers": r"maximum of \d+ blocks with cache_control|cache_control\.ttl",
}
"""Causes that are unrelated to the history's form, whichever message the error points at."""
MEDIA = "an image, audio, video, a file or a URL"
NO_PARSER = "a missing tool parser"
PARAMETER = "a parameter"
_SETTINGS = {
    "the key": r"api.?key|unauthori[sz]ed|authenticat|security token|permission.denied"
    r"|must be verified|invalid (access )?token\b|access.denied|has been (disabled|suspended)",
    "the model's name": r"(model|deployment).{0,80}(not.(be )?found|not exist|not available"
    r"|decommissioned|deprecated|is invalid)"
    r"|(unknown|invalid|unsupported|no such|not a valid) model\b",
    NO_PARSER: r"--tool-call-parser|--enable-auto-tool-choice",
    "a call that the model got wrong": r"tool_use_failed",
    "a tool's schema": r"schema|\btools([.\[]\d|'?:)|function_?declarations",
    MEDIA: r"\b(images?|audio|videos?|pdf|download\w*|mime.?type|media.?type|ur[il]s?)\b",
    PARAMETER: r"""param\w*:? (\w+ )?(['"`\[]|\w+_)|(['"`]|_\w+) param|temperature|top_[pk]"""
    r"|max_\w*tokens|budget_tokens|effort|response_format|tool.choice|does not support"
    r"|not supported|request argument",
}
"""Causes that are unrelated too, unless the error is about a turn in the history."""
_MEDIA = (
    r"image|audio|video|pdf|file|document|media|(multi.?)?modal|vision|inline.?data"
    r"|ur[il]s?\b|fetch"
)
_OPAQUE_STATE = r"signature|encrypted|reasoning.? item|thinking.? block|not persisted"
_TURNS = r"reasoning_(content|details)|tool.(call|use|result)|function.(call|response)|assistant"
_OF_TURNS = f"{_TURNS}|{_OPAQUE_STATE}|thinking"
_INVALID = (400, 404, 422)
"""The statuses with which providers refuse what a request holds."""
_BARRED = (401, 402, 403, 407)
_BY_STATUS = {408: "a timeout", 413: "the request's size", 429: "a rate limit"}
_BASIC_KEYS = {
    *("role", "content", "type", "text", "parts", "id", "function", "arguments", "output"),
    *("tool_calls", "tool_call_id", "call_id", *ALL_KEYS.call_data),
}
"""Every endpoint of a dialect takes these, so an error that names one is about its value."""
_SAFE_ID = re.compile(r"[\w-]+", re.ASCII)
_LONGEST_SAFE_ID = 40
_NO_ACCESS = "the key or the address"


@dataclass(frozen=True, slots=True)
class Refusal:
    words: ErrorWords
    known: Recognised | None = None
    """The documented refusal whose words it has."""
    check: Check | None = None
    """The fault that explains it, by its words alone if nothing is `shown`."""
    shown: Violation | None = None
    """Where the request has that fault."""
    unrelated: str | None = None
    """Its cause, if that has nothing to do with the history."""

    @property
    def asks_for_state(self) -> bool:
        return "state_missing" in self.words.symptoms

    @property
    def names_opaque_state(self) -> bool:
        return self.words.has(_OPAQUE_STATE)

    @property
    def is_about_reasoning(self) -> bool:
        pointed = self.words.message
        return self.words.has("reasoning|think|thought") or bool(pointed and pointed.state)

    @property
    def is_models_slip(self) -> bool:
        """Whether the server read the model's call, and refused it as one that is not allowed."""
        return self.words.has("call validation failed|but (the )?model called")

    def names(self, field: str) -> bool:
        """An item that is said to be missing after its reasoning may only lack its id."""
        return self.words.name_key(field) or (self.check, field) == ("lone_state", "id")


def is_about_access(exchange: Exchange, reply: Reply) -> bool:
    """Return whether a failure is one of access or transport, and says nothing of the request."""
    error = (reply.error or "").lower()
    # Gemini answers a wrong key with 400, and OpenAI an item that it does not have with 404.
    barred = exchange.status in _BARRED or "api key not valid" in error
    wrong_address = exchange.status == 404 and "item with id" not in error
    return exchange.status < 400 or exchange.transient or barred or wrong_address


def diagnose(exchange: Exchange, request: Request, reply: Reply, contract: Contract) -> Refusal:
    """Return what explains a failure. Servers refuse with a 5xx too, or in a stream's event."""
    words, status = ErrorWords(reply.error or "", exchange.response, request), exchange.status
    is_4xx = 400 <= status < 500
    known = recognise([contract], reply.error or "", status) if status else None
    exact = None if known and known.vague else known
    limit = _first_in(_LIMITS, words) or _BY_STATUS.get(status)
    if not status or status in (*_BARRED, *_BY_STATUS) or (limit and not exact):
        cause = limit or _first_in(_SETTINGS, words) or _NO_ACCESS
        return Refusal(words, unrelated=cause if is_4xx else None)
    if not exact and _is_about_media(words, request):
        return Refusal(words, unrelated=MEDIA if is_4xx else None)
    if shown := _confirmed(words, request, known):
        return Refusal(words, known, shown.check, shown)

    unrelated = _setting(words, exchange, request, reply) if is_4xx and not known else None
    is_invalid = is_4xx and not (unrelated or is_about_access(exchange, reply))
    if is_invalid and not exact and (shown := _evident(words, request, contract)):
        return Refusal(words, None, shown.check, shown)
    may_be_invalid = is_invalid or (status in (404, 500) and not _first_in(_SETTINGS, words))
    if may_be_invalid and not exact and (shown := _touched_on(words, request)):
        return Refusal(words, None, shown.check, shown)
    if exchange.has_request:
        check = _beside_a_sound_request(words, request, known, is_invalid=is_invalid)
    else:
        check = _alone(words, known, is_invalid=is_invalid)
    if unrelated or not check:
        return Refusal(words, known, unrelated=unrelated)
    return Refusal(words, known if known and known.wording.check == check else None, check)


def _first_in(causes: dict[str, str], words: ErrorWords) -> str | None:
    return next((cause for cause, pattern in causes.items() if words.has(pattern)), None)


def _is_about_media(words: ErrorWords, request: Request) -> bool:
    """Return whether the error speaks of media or points at it, and the request has some."""

    def has_media(message: Message) -> bool:
        paths = (" ".join(path) for path, text in shapes.leaves(message.raw) if text)
        return message.role == "user" and any(re.search(_MEDIA, e, re.IGNORECASE) for e in paths)

    other_keys = (key for key in words.keys if not (key in _BASIC_KEYS or key.isdigit()))
    if set(words.symptoms) - {"extra_key"} or not all(re.search(_MEDIA, e) for e in other_keys):
        return False
    if words.message and (has_media(words.message) or words.message.role == "assistant"):
        return has_media(words.message)
    speaks_of_it = words.has(f"(?<![a-z])({_MEDIA})") and not words.has(_OF_TURNS)
    return speaks_of_it and any(map(has_media, request.messages))


def _confirmed(words: ErrorWords, request: Request, known: Recognised | None) -> Violation | None:
    """Return a fault of the request that the words fit. One that they point at comes first."""
    said = known and known.wording.check
    if known and known.kind in ("dropped", "altered", "pairing") and said != "duplicate_id":
        return None  # following the turns shows these
    found = [*faults(request), *faults(request, SUSPECTS), *_named_keys(words, request)]
    checks = {check for check in {each.check for each in found} if words.fit(check)}
    fitting = [
        each
        for each in found
        if each.check == said or each.check in checks
        if each.check != "foreign_id" or _is_pointed_at(each, words) or _is_odd(each.call_id, words)
    ]

    def rank(fault: Violation) -> tuple[bool, ...]:
        named, odd = words.name_id(fault.call_id), _is_odd(fault.call_id, words)
        is_certain = fault.check in CERTAIN and not fault.note
        is_reused = fault.check == "duplicate_id"
        return is_certain, is_reused, named, fault.index == words.index, odd

    return max(fitting, key=rank, default=None)


def _touched_on(words: ErrorWords, request: Request) -> Violation | None:
    """Return a fault of the request that is the error's topic, unless the words fit another."""
    if set(words.symptoms) - {"extra_key", "template_error"}:
        return None
    for fault in (*faults(request), *faults(request, SUSPECTS)):
        if fault.check == "foreign_id" and not _is_odd(fault.call_id, words):
            continue
        if fault.check in words.topics and words.index in (None, fault.index):
            return fault
    return None


def _is_odd(id_: str, words: ErrorWords) -> bool:
    """Return whether an id has a form that many endpoints refuse, or that this error does."""
    if not id_:
        return False
    if not id_.isalnum() and words.has("alphanumeric(?!.{0,40}underscore)"):
        return True
    prefix = re.search(r"""(?:(?:begin|start)s? with|prefix) ['"`](\w+)""", words.text)
    length = re.search(r"(?:exactly|length(?: of)?) (\d{1,3})\b", words.text)
    if (prefix and not id_.startswith(prefix[1])) or (length and len(id_) > int(length[1])):
        return True
    return len(id_) > _LONGEST_SAFE_ID or not _SAFE_ID.fullmatch(id_)


def _is_pointed_at(fault: Violation, words: ErrorWords) -> bool:
    return words.name_id(fault.call_id) or (fault.index is not None and fault.index == words.index)


def _evident(words: ErrorWords, request: Request, contract: Contract) -> Violation | None:
    """Return a fault that needs no words: the error points at it, or this endpoint refuses it."""
    refused = {*CERTAIN, *(each.check for each in contract.wordings)}
    for fault in faults(request):
        if _is_pointed_at(fault, words) and (fault.field in words.keys or not words.keys):
            return fault
        if fault.check in refused and not fault.note and words.index in (None, fault.index):
            return fault
    for fault in faults(request, SUSPECTS) if "foreign_id" in refused else ():
        is_unsafe = fault.check == "foreign_id" and not _SAFE_ID.fullmatch(fault.call_id)
        if is_unsafe and words.index in (None, fault.index):
            return fault
    return None


def _named_keys(words: ErrorWords, request: Request) -> Iterator[Violation]:
    """Yield each key in the history that the error names, unless it may mean a parameter."""
    if not _returns_a_turn(request) or "state_missing" in words.symptoms:
        return
    for message in request.messages:
        for at, item in items_of(message):
            for key in dict.fromkeys(_keys(item)):
                is_parameter = key in request.parameters and words.index is None
                if key not in _BASIC_KEYS and not is_parameter and words.name_key(key):
                    yield Violation("extra_key", at, key, note=f"the endpoint does not take {key}")


def _keys(value: JSON) -> Iterator[str]:
    """Yield the keys at any depth, apart from those within a call's arguments or a result."""
    for each in value if isinstance(value, list) else ():
        yield from _keys(each)
    for key, each in value.items() if isinstance(value, dict) else ():
        yield key
        if key not in (*ALL_KEYS.call_data, *ALL_KEYS.results):
            yield from _keys(each)


def _returns_a_turn(request: Request) -> bool:
    return bool(request.on_server) or any(m.role in ("assistant", "tool") for m in request.messages)


def _setting(words: ErrorWords, exchange: Exchange, request: Request, reply: Reply) -> str | None:
    """Return the cause of a 4xx that is about the request's settings or its address."""
    cause = _first_in(_SETTINGS, words)
    if is_about_access(exchange, reply):
        return cause or _NO_ACCESS
    if reply.parameter and cause in (None, PARAMETER):
        cause = f"the parameter {reply.parameter}"
    elif not cause and words.has("param") and any(map(words.name_key, request.parameters)):
        cause = PARAMETER
    if not (_returns_a_turn(request) or not exchange.has_request):
        return cause
    if words.has(_OPAQUE_STATE) or (words.message and words.message.role == "assistant"):
        return None
    if any(_named_keys(words, request)) and cause != "a tool's schema":
        return None
    of_history = words.index is not None or words.has(rf"{_TURNS}|\brole\b")
    if cause == PARAMETER or (cause == "a tool's schema" and "tools" not in words.text):
        return None if of_history else cause
    if not (cause or of_history or exchange.status in _INVALID):
        return "something other than the request's content"
    return cause


def _alone(words: ErrorWords, known: Recognised | None, *, is_invalid: bool) -> Check | None:
    """Return the fault that an error's words give, where its request was not recorded."""
    if known and not (known.vague and words.symptoms):
        return known.wording.check
    if not (known or is_invalid):
        return next((each for each in words.symptoms if each in OF_THE_SERVER), None)
    of_history = known or words.index is not None or words.has(f"{_TURNS}|item")
    too_loose = () if of_history else ("extra_key", "duplicate_item")
    return next((each for each in words.symptoms if each not in too_loose), None)


def _beside_a_sound_request(
    words: ErrorWords, request: Request, known: Recognised | None, *, is_invalid: bool
) -> Check | None:
    """Return the fault that an error's words give, though its request does not show it."""
    said = [known.wording.check] if known else words.symptoms
    if said[:1] == ["broken_arguments"]:
        # The history's arguments are sound, so any that can't be parsed are the new answer's.
        if words.has(r"(pars|decod).{0,40}(tool|function).?(call|arg)") and words.index is None:
            return "parser_error"
    elif known and (_returns_a_turn(request) or not known.is_shared):
        return said[0]
    sure = (*OF_THE_SERVER, "state_forged") if is_invalid else OF_THE_SERVER
    return next((each for each in (*said, *words.symptoms) if each in sure), None)
