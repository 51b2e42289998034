"""Reading an endpoint's error: the place that it points at, and what its words are about."""

import re
from contextlib import suppress

from replay.contracts.case import MEANINGS
from replay.contracts.contract import Check
from replay.contracts.faults import message_at
from replay.dialects import DIALECTS, MALFORMED
from replay.model import Request
from replay.wire import shapes

_LONGEST = 2000
_HISTORY = "|".join(sorted({"message", *(each.history for each in DIALECTS.values())}))
_STEP = r"""['"\]]{0,2}(?:[./\[]|, ?| ?-> ?)['"]?"""
_PATH = re.compile(rf"(?i)\b(?:{_HISTORY}){_STEP}(\d{{1,6}})\b((?:{_STEP}[\w-]+)*)")
"""A path such as `messages.1.x`, `input[1].x`, `/messages/1/x` or `'messages', 1, 'x'`."""
_INDEX = re.compile(
    r"(?i)\b(?:message|item|turn|content)s? (?:at |in )?(?:index |position |number |#)?(\d{1,6})\b"
)
_NOISE = re.compile(r"""(for url:? )?['"]?https?://\S+|['"]input['"]: [^}]*|input_value=[^\]]*""")
"""Addresses, and the values that a validator quotes from the request."""

_AN_ID = (
    r"(call|use|item|tool|function)s?[ _.]?id(s|entifier)?\b|(\d\]?|call)\.id\b|'id'\)|\ban id\b"
)
_ALTERNATE = r"alternat(e|ing|ion)\b|immediately after a user|role order|order of (the )?roles"
_SYSTEM = r"(system|developer)(.{0,3}(message|prompt|role|instruction|turn)|['\"`])"
_SPEAKER = r"(role|user|assistant|message|turn)"
_NO_MAPPING = (
    r"item pairs|\bstr(ing)?\b.{0,30}(no (attribute|method).{0,10}(items|keys)|not.{0,15}mapping)"
    r"|\bitems\b.{0,30}\bstr(ing)?\b|(expected|requires?|not) an? (mapping|dict)"
    r"|arguments.{0,60}(must|should|expected).{0,20}(dict|mapping)"
)
SYMPTOMS: dict[Check, str] = {
    "state_missing": r"must be passed back|missing (a )?.?(reasoning_content|thought_signature)"
    r"|reasoning_content.? is missing|expected .?thinking|without its required .reasoning",
    "state_forged": r"(invalid|stale|corrupt\w*|decrypt|verify).{0,30}(signature|encrypted)"
    r"|(signature|encrypted).{0,60}(invalid|not valid|verif|decrypt|mismatch)",
    "duplicate_item": r"(duplicate|repeated)\w* (\w+ )?(item|id)s?\b|重复"
    r"|\b(item|id)s?\b.{0,80}(duplicat|twice|more than once|already|unique|repeat)",
    "unknown_response": r"^(?=.*((previous|prior|such|stored|unknown).?(response|interaction)"
    r"|response.(with )?id|\bresp_|response (was )?not found))"
    r".*(not.?found|not exist|\bno |unknown|expired|not stored|(find|found|locate|load)\b)",
    "string_arguments": _NO_MAPPING,
    "broken_arguments": r"^(?!.*(request|json) (body|payload)).*(expecting (value|property)"
    r"|expecting .{1,5} delimiter|unterminated|extra data|json.{0,12}(decode|parse|syntax)"
    r"|unexpected end of (json|input|data|string)|eof while|invalid (escape|control)"
    r"|(invalid|malformed|not valid|not a valid) json(?! schema))"
    r"|(\bargs|\.input)\b.{0,80}(json|pars|object|dictionary|string)"
    r"|arguments.{0,80}(json|pars|object|dictionary|string|invalid|malformed)"
    r"|(pars|decod|invalid|malformed|unmarshal).{0,60}(arguments|tool.?(call )?input)",
    "foreign_id": rf"^(?=.*({_AN_ID})).*(pattern|reg(ular )?ex|(begin|start)s? with|prefix|length"
    r"|too (long|short)|characters|format|alphanumeric|letters"
    r"|(invalid|malformed) [\w ]{0,15}id\b)",
    "empty_id": rf"^(?=.*({_AN_ID}|\bid\b)).*(empty|blank|''|\"\")",
    "late_system": rf"{_SYSTEM}.{{0,60}}\b(first|beginning|start|position|only|after|once)\b"
    rf"|(unexpected|only one|multiple|only the first|misplaced).{{0,40}}{_SYSTEM}",
    "no_user": r"no user (query|message|turn)|user (query|message|turn).{0,30}(found|required|miss)"
    r"|(at least one|must (contain|include|have)|missing|without).{0,25}\buser\b",
    "successive_roles": rf"{_ALTERNATE}|(successive|consecutive).{{0,20}}{_SPEAKER}"
    rf"|{_SPEAKER}s in a row|role.{{0,20}}after role",
    "prefill": r"prefill.{0,30}(support|allow)|\bend with.{0,15}user"
    r"|(last|final) (message|role|turn).{0,40}\buser",
    "opens_with_call": r"\b(first|start|begin|open)s?\b.{0,50}\buser\b|\buser\b.{0,30}\bfirst"
    r"|(start|begin|open)s? with.{0,20}(assistant|model|tool|function)"
    r"|first (message|turn).{0,40}(assistant|model|tool|function)",
    "thinking_alone": r"final block|only (\w+ ){0,2}.?(thinking|reasoning)\b"
    r"|content.? n?or .?tool.?calls"
    r"|(thinking|reasoning).{0,40}(\bonly|alone|following item|followed by)"
    r"|assistant.{0,60}(empty|\bcontent.{0,30}(required|null|missing)|must (have|contain))",
    "no_tools": r"tool.?config.{0,40}(must|required|missing)|\btools\b.{0,30}(required|missing"
    r"|(must|should|not) (be )?(defined|provided|specified|set|present|given|declared))"
    r"|(without|\bno|requires?|missing|unless) (\w+ ){0,2}.?tools\b|no tool (def|decl)",
    "extra_key": r"extra.?(input|field|key|forbidden|propert)|additional.?propert|unrecogni[sz]ed"
    r"|(unknown|unexpected|unsupported|no such|cannot find) (\w+ )?(param|field|name|key|propert)"
    r"|is unsupported|not (a )?(permitted|allowed|support|accept|recogni)|unknown variant"
    r"|expected tags|不支持|未知",
    "parser_error": r"error parsing tool call|failed to parse input at|harmony.?error"
    r"|(tool|reasoning).?(call.)?parser.{0,40}(error|fail|exception)|unexpected tokens? (\d|remain)"
    r"|(pars|extract)\w* .{0,40}(model.{0,3} output|generated (text|output|tool))"
    r"|model.{0,3} output.{0,40}pars|invalid sequence as part of",
    "template_error": r"jinja|template.?(syntax)?error|chat template\b|template code"
    r"|(render|apply|execut)\w* (\w+ ){0,3}template\b",
}
"""The gist of each fault in any server's words, the more exact first. These only confirm."""
_ALSO: dict[Check, str] = {
    "broken_arguments": rf"{_NO_MAPPING}|'(str|list)' object",
    "empty_id": _AN_ID,
    "opens_with_call": _ALTERNATE,
    "late_system": f"{_ALTERNATE}|{_SYSTEM}",
}
"""The words of another fault, in which a server may refuse this one too."""


def symptoms_in(text: str) -> list[Check]:
    """Return the faults that an error's words fit. A bundle has our own words in their place."""
    ours = [check for check in SYMPTOMS if in_our_words(check) in text]
    return ours or [each for each, words in SYMPTOMS.items() if re.search(words, text, re.I)]


def in_our_words(check: Check) -> str:
    return f"({MEANINGS[check][1].format(field='state')})"


class ErrorWords:
    """An error's text, without what it echoes of the conversation."""

    def __init__(self, error: str, response: str, request: Request) -> None:
        self._whole = error[:_LONGEST]
        beside = []
        with suppress(*MALFORMED):
            beside = [shapes.at(response, f"error.{key}") for key in ("param", "code")]
        own = _NOISE.sub(" ", without_echoes(error, request))
        for name in {call.name for each in request.messages for call in each.calls}:
            own = own.replace(name if "_" in name else f"'{name}'", "<tool>")
        said = [own, *beside]
        self.text = " ".join("; ".join(e[:_LONGEST] for e in said if isinstance(e, str)).split())
        paths = _PATH.findall(self.text)
        indexes = [index for index, _ in paths] or _INDEX.findall(self.text)
        self.index = int(indexes[0]) if indexes else None
        """The message or item that it points at. A gateway may count them differently."""
        self.message = message_at(request, self.index)
        self.keys = [key for _, steps in paths for key in re.findall(r"[\w-]+", steps)[-1:]]
        """The key at which each of its paths into the history ends."""
        self.symptoms = symptoms_in(self.text)

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.IGNORECASE))

    def fit(self, check: Check) -> bool:
        return check in self.symptoms or (check in _ALSO and self.has(_ALSO[check]))

    def name_id(self, id_: str) -> bool:
        return len(id_) > 3 and bool(re.search(rf"(?<!\w){re.escape(id_)}(?!\w)", self._whole))

    def name_key(self, key: str) -> bool:
        """A short word, such as `type`, counts only where the error marks it as a key."""
        if key in self.keys or not key or key not in self.text:
            return key in self.keys
        word = re.escape(key)
        if len(key) > 8 or not (key.isalpha() and key.islower()):
            return bool(re.search(rf"(?<!\w){word}(?!\w|[.\[]\d)", self.text))
        quoted = rf"""(?<!using )['"`]{word}\\?['"`](?!:)"""
        return self.has(rf"{quoted}|(field|key|property|parameter)s?:? {word}\b")


def without_echoes(error: str, request: Request) -> str:
    """Return an error's beginning, with a mark for each text or id that it has from the request."""
    error = error[:_LONGEST]
    echoes: dict[str, str] = {}
    for message in request.messages:
        for path, text in shapes.leaves(message.raw):
            if text and len(text) > 3 and path[-1] not in ("role", "type", "name"):
                mask = "<id>" if path[-1].endswith("id") else "<text>"
                echoes |= dict.fromkeys((text, repr(text)[1:-1], ascii(text)[1:-1]), mask)
    for text in sorted(echoes, key=len, reverse=True):
        error = error.replace(text, echoes[text])
    return error
