"""Reading free text, such as a `.env` file in a tool's result, for what may be a credential.

Each pattern begins with fixed text, which `re` finds quickly, and all take linear time.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

_KEY = r"[\w-]{16,}"
_ISSUERS = {
    **dict.fromkeys(("sk-", "csk-", "xai-", "pplx-", "nvapi-", "tvly-", "glpat-", "pypi-"), _KEY),
    **dict.fromkeys(("xoxb-", "xoxp-", "xapp-", "github_pat_", "lsv2_", "whsec_"), _KEY),
    **dict.fromkeys(("sk_", "rk_live_", "gsk_", "pcsk_", "tgp_", "GOCSPX-"), _KEY),
    **dict.fromkeys(("hf_", "r8_", "npm_", "fw_"), r"[A-Za-z0-9]{20,}"),
    **dict.fromkeys(("AKIA", "ASIA"), r"[A-Z0-9]{16}(?![\w+/])"),
    **dict.fromkeys(("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), r"\w{16,}"),
    "AIza": r"[\w-]{30,}",
    "ya29.": r"[\w.-]{20,}[\w-]",
    "SG.": r"[\w-]{16,}+\.[\w-]{16,}",
    "eyJ": r"[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,}",
}
"""What the keys of well-known services begin with, and how they go on."""
_KEYS = {
    plain: rf"({start}(?<![\w+-]{start}){_ISSUERS[plain]})"
    for plain in _ISSUERS
    for start in [re.escape(plain)]
} | {
    "earer ": r"earer +([\w+/.~-]{15,}[\w-]=*)",
    "://hooks.": r"://hooks\.slack\.com/services/([\w/]{16,})",
}
"""Each pattern by its start. It is compiled only for a text that has that start."""
_JOINTS = ("-", "_")
_JOINED_STARTS = [
    re.compile(rf"{joint}(?=[\w-]{{16}})(?:{'|'.join(starts)})")
    for joint in _JOINTS
    for starts in [[f"(?<={each})" for each in _KEYS if each.endswith(joint)]]
]
"""Most of the starts end in one of two characters, so two passes rule them all out."""
_OTHER_STARTS = [each for each in _KEYS if not each.endswith(_JOINTS)]
_PRIVATE_KEY = re.compile(r"PRIVATE KEY-----((?:\s++[A-Za-z0-9+/=]{16,}+)++)")
_STATE = re.compile(r'(?i)(signature|encrypted_?\w*|_id|"id)": ?"$')
"""What stands before a value that is a model's state or an id, whatever it looks like."""
_LOGIN = re.compile(
    r"""(://[^\s/:@"']{0,128}+)(?::(?!\d+[/?#,)])"""
    r"""((?:[^\s"'@/]++|/(?!/))++(?:@[^\s"'@/]{1,64}){0,3}))?@"""
)
NAME_ENDINGS = (
    *("key", "key_id", "token", "secret", "password", "passwd", "passphrase", "pass", "pwd"),
    *("auth", "authorization", "credentials", "cookie", "sig", "signature"),
)
_ASSIGNED_BACKWARDS = [
    re.compile(rf"""{sign} *+["'\]]{{0,2}}+({"|".join(each[::-1] for each in NAME_ENDINGS)})""")
    for sign in "=:"
]
"""Tell which of the endings a reversed text has, in two passes in place of one for each."""
_QUALIFIED = re.compile(
    r"""_(?:(?<=KEY_)|(?<=TOKEN_)|(?<=SECRET_)|(?<=PASSWORD_))"""
    r"""([A-Z0-9]{1,20}(?:_[A-Z0-9]{1,20}){0,2})["']? ?[=:] ?["']?([\w+/.~=-]{12,512})"""
)
"""A variable with more after the telling word, such as `API_KEY_PROD` or `SECRET_KEY_BASE`."""
_ABOUT_A_KEY = re.compile(r"_(ID|NAME|FILE|PATH|DIR|UR[IL]|ENDPOINT|ADDRESS|HASH|ALGORITHM|TYPE)\b")
_NAME_BACKWARDS = re.compile(r"[\w-]*", re.ASCII)
_VALUE = re.compile(
    r"""["'\]]{0,2} *[=:] *(?:(?i:bearer|basic|token) +)?"""
    # A quote that is followed by a space, a comma or a bracket ends the string that holds the name.
    r"""(?:b?(?:"(?![ ,:)}\]])([^"\n]++)"|'(?![ ,:)}\]])([^'"\n]++)')"""
    r"""|([^\s"'`\\\u2000-\U0010ffff]{1,2048}))"""
)
_WORD = re.compile(
    r"(?:[A-Z]{0,4}+[a-z]{2,20}+){0,5}+[A-Z]{0,14}+\d{0,2}(?:[a-z]{3,12})?|v\d+[a-z]+\d*|20\d{6}"
)
_ESCAPES = re.compile(r"\\u[0-9a-fA-F]{4}(?:\\u[0-9a-fA-F]{4})*")
"""It begins with a literal, which `re` finds many times faster than a repeated group."""
KEY_SIGNS = (*_ISSUERS, "earer ", "://")
"""A text in which something is to be found holds one of these, or a word with a name's ending."""


class Assignment(NamedTuple):
    name: str
    value: str
    form: Literal["variable", "query", "quoted", "bare"]
    """A `variable` is `NAME=value`, as a shell or a `.env` file has it."""


def unescaped(text: str) -> str:
    """Return the text without JSON's escapes, also those of JSON within JSON."""
    if "\\" not in text:
        return text
    for _ in range(3):
        text = text.replace("\\\\", "\\")
    for letter, character in zip('nrt"/', '\n\n "/', strict=True):
        text = text.replace(f"\\{letter}", character)
    return _ESCAPES.sub(lambda escape: characters_of(escape[0]), text)


@lru_cache(256)
def characters_of(escapes: str) -> str:
    return str(json.loads(f'"{escapes}"'))


def looks_random(text: str) -> bool:
    """Whether it has a part that is no word, version or date, as `qwen3-235b-2507` has not."""
    parts = re.findall(r"[A-Za-z0-9]{6,}", text)
    return not all(map(_WORD.fullmatch, parts)) or bool(re.search("[a-z]{20}|[A-Z]{20}", text))


def issued_keys(text: str) -> Iterator[str]:
    """Yield the keys that their form gives away, alone or with a variable's name."""
    starts = _KEYS if any(each.search(text) for each in _JOINED_STARTS) else _OTHER_STARTS
    patterns = [_KEYS[start] for start in starts if start in text]
    for found in (each for pattern in patterns for each in re.finditer(pattern, text, re.ASCII)):
        before = text[max(0, found.start() - 32) : found.start()]
        is_key = looks_random(found[1]) or found[1].startswith(("sk-proj-", "sk-ant-"))
        if is_key and not _STATE.search(before):
            yield found[1]
    for qualifier, value in _QUALIFIED.findall(text):
        if looks_random(value) and not _ABOUT_A_KEY.search(f"_{qualifier}"):
            yield value
    for lines in _PRIVATE_KEY.findall(text):
        yield from lines.split()


def logins(text: str) -> list[tuple[str, str]]:
    """Return the `://user` and the password, which may be empty, of each URL that has a user."""
    return _LOGIN.findall(text) if "@" in text else []


def assignments(text: str) -> Iterator[Assignment]:
    """Yield the values that are given to names which end as a credential's does."""
    lowered = text.replace("İ", "I").lower()  # the one letter that would become two
    backwards = lowered[::-1]
    endings = {each[::-1] for search in _ASSIGNED_BACKWARDS for each in search.findall(backwards)}
    for ending in sorted(endings):
        pattern, at = re.compile(rf"""{ending}(?=["'\]]{{0,2}} *+[=:])"""), 0
        while name_end := pattern.search(lowered, at):
            at = name_end.end()
            if value := _VALUE.match(text, at):
                yield (found := _assignment(text[max(0, at - 80) : at], value))
                at = value.start(value.lastindex or 0) + len(found.value)


def _assignment(before: str, found: re.Match[str]) -> Assignment:
    backwards = _NAME_BACKWARDS.match(before[::-1])
    name = backwards[0][::-1] if backwards else ""
    lead, equals = before.removesuffix(name)[-1:], re.match(r"=\S", found[0])
    quoted, bare = found[1] or found[2], found[3]
    if equals and lead in ("?", "&") and bare:
        return Assignment(name, re.split(r"[&#<>)]", bare, maxsplit=1)[0], "query")
    if equals and (name.isupper() or lead in ("", "\n", '"')):
        value = quoted or re.split(r"[&;][a-z_]{3,}=|;[A-Z][a-z]{2}\w+=", bare)[0].rstrip(".,;)")
        return Assignment(name, value, "variable")
    if quoted:
        return Assignment(name, quoted, "quoted")
    return Assignment(name, re.split(r"[,;<>)}]", bare, maxsplit=1)[0].rstrip("."), "bare")
