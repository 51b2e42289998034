"""A curl or wget command as bash, Windows cmd or PowerShell would split it. It is never run."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from replay import limits
from replay.errors import OverLimit
from replay.readers.text.lines import Line, Lines

_START = re.compile(
    r"""(?:^|[\s$#%>(`|])((?:curl|wget)(?:\.exe)?|Invoke-(?:WebRequest|RestMethod))\s+"""
    r"""(?=[-\\^`'"$]|https?://|localhost|\d)"""
)
_ASSIGNMENT = re.compile(r"""(?:\$ )?(?:export )?[A-Z][A-Z_\d]*=(?=\$?'\{\s*(?:"|$))""")
_DATA = re.compile(r"(?:--data(?:-raw|-binary|-ascii)?|--json|-Body)(?:=|$)|-[sSkLvifN]*d")
_WGET_DATA = re.compile(r"--(?:post|body)-(?:data|file)(?:=|$)")
_DOUBLED = re.compile(r'""\w+"": ?')
"""A key in a JSON argument for Windows cmd, where a quote is written twice."""
_CMD = re.compile(r"""(?:"(?:[^"]++|"")*+"?|[^\s"]++)++""")
_URL = re.compile(r"(?:--url=)?((?:https?://|localhost\b|\d+\.\d+\.\d+\.\d+|\$\{?\w+\}?/)\S*)$")
_HEREDOC = re.compile(r"""<<-?\s?(['"]?)(\w+)\1""")
_BASH = re.compile(
    r"""\$'(?P<ansi>(?:[^'\\]++|\\.)*+)'|'(?P<single>(?:[^']++|(?<=\w)'(?=[a-z]))*+)'"""
    r"""|"(?P<double>(?:[^"\\]++|\\.)*+)\""""
    r"""|\\(?P<escaped>.)|(?P<space>\s+)|(?P<end>[|;&#`)])|(?P<plain>[^\s'"\\$|;&`]+|\$)""",
    re.DOTALL,
)
_POWERSHELL = re.compile(
    r"""@['"]\n(?P<here>.*?)(?:\n['"]@|\Z)|'(?P<doubled>(?:[^']++|'')*+)'"""
    r"""|"(?P<ticked>(?:[^"`]++|`.|"")*+)"|`(?P<escaped>.)|(?P<space>\s+)|(?P<end>\|)"""
    r"""|(?P<plain>[^\s'"`|]+)""",
    re.DOTALL,
)
_ANSI_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[0-7]{1,3}|.)", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}
_GOES_ON = re.compile(r"""[\\^`]\s*$""")
_QUOTES = re.compile(r"""\$'|\\.|"|(?<!\w)'|'(?![a-z])""")
"""An apostrophe inside a word is the body's own, which its writer did not escape."""
_REPR = re.compile(r"-d '(?=\{')")
"""LiteLLM's debug log has a command whose body is a Python repr, with no quote escaped."""


class Command(NamedTuple):
    url: str
    body: str | None
    """None if it sends nothing. For a body in a file or a variable, this is its name."""


def command_at(line: Line, following: Lines) -> Command | None:
    """Return the command that begins on this line, if one does, and take its other lines."""
    start = _START.search(line.text[:300])
    if not start or re.search(r"""[{"']""", line.text[: start.start(1)]):
        return None
    text, document = _whole(line.text[start.start(1) :], following)
    if found := _REPR.search(text):
        text, document = text[: found.start()], text[found.end() :]
    words = _words(text)
    url = next((found[1] for found in map(_URL.match, words) if found), "")
    return Command(url, document or next(_bodies(words), None))


def assigned_at(line: Line, following: Lines) -> str | None:
    """Return the JSON that a shell variable is set to on this line, and take its other lines."""
    if start := _ASSIGNMENT.match(line.text):
        return next(iter(_words(_whole(line.text[start.end() :], following)[0])), "")
    return None


def _bodies(words: list[str]) -> Iterator[str]:
    data = _WGET_DATA if words[0].startswith("wget") else _DATA
    for word, after in zip(words, [*words[1:], ""], strict=False):
        if option := data.match(word):
            body = word[option.end() :] or after
            yield body[max(body.find("{"), 0) :].removesuffix("))")  # PowerShell's GetBytes(…)


def _whole(first: str, following: Lines) -> tuple[str, str]:
    """Return the command's text and its here-document. Blank lines don't end a command."""
    texts, quote, size = [first], _open_quote(first, ""), 0
    while not (heredoc := _heredoc(texts[-1], quote)) and (quote or _GOES_ON.search(texts[-1])):
        if _REPR.search(texts[-1]) or not (line := following.take()):
            break
        if line.text.lstrip().startswith(("```", "~~~")):  # a quote was never closed
            break
        if line.text.strip():
            texts.append(line.text)
            quote = _open_quote(line.text, quote)
        size = _within_limit(size, line)
    document = []
    while heredoc and (line := following.take()) and line.text.strip() != heredoc:
        document.append(line.text)
        size = _within_limit(size, line)
    return "\n".join(each.rstrip() for each in texts), "\n".join(document)


def _heredoc(text: str, quote: str) -> str | None:
    found = _HEREDOC.search(text) if quote in ("", '"') and '{"' not in text else None
    return found[2] if found else None


def _within_limit(size: int, line: Line) -> int:
    if size > limits.BODY:
        raise OverLimit(limits.too_large(f"the command at line {line.number}", limits.BODY))
    return size + len(line.text)


def _open_quote(text: str, quote: str) -> str:
    """Return the quote that is open after a line, given the one that was open before it."""
    if quote == "@":  # a PowerShell table or here-string, which ends at the start of a line
        ends = re.match(r"""\s*\}(?=\s*(?:`|-\w))|['"]@""", text)
        return _open_quote(text[ends.end() :], "") if ends else quote
    if not quote and text.rstrip().endswith(("@{", "@'", '@"')):
        return "@"
    text = text.replace('""', "") if _DOUBLED.search(text) else text
    for mark in _QUOTES.findall(text.replace('^\\^"', "").replace('`"', "")):
        if quote == "'":  # nothing is escaped in it
            quote = "" if mark.endswith("'") else quote
        elif quote:
            quote = "" if mark.lstrip("$") == quote[-1] else quote
        elif mark[0] != "\\":
            quote = mark
    return quote


def _words(text: str) -> list[str]:
    if re.search(r'[ =]"\{\s*""', text) and not re.search(r"(?m)\AInvoke|\s`$", text):
        quoted = _CMD.findall(text.replace("^\n", ""))
        return [re.sub(r'"("?)', r"\1", each) for each in quoted]
    if re.search(r'(?m) \^"|\s\^$', text):
        return _split(re.sub(r"\^(.)", r"\1", text.replace("^\n", ""), flags=re.DOTALL), _BASH)
    return _split(text, _POWERSHELL if re.search(r"(?m)\A(Invoke|\w+\.exe)|\s`$", text) else _BASH)


def _split(text: str, shell: re.Pattern[str]) -> list[str]:
    words, at = [list[str]()], 0
    while found := shell.match(text, at):
        kind, at = found.lastgroup or "", found.end()
        if kind == "end":
            break
        if kind == "space" or found[0] in ("\\\n", "`\n"):
            words.append([])
        else:
            words[-1].append(_unescaped(kind, found[kind]))
    else:
        words[-1].append(text[at + 1 :])  # what follows a quote that is never closed
    return ["".join(each) for each in words if each]


def _unescaped(kind: str, text: str) -> str:
    if kind == "ansi":
        return _ANSI_ESCAPE.sub(_character, text)
    if kind == "double":
        return re.sub(r'\\(["\\$`])', r"\1", text)
    if kind == "ticked":
        plain = re.sub(r'`(.)|"(")', lambda m: _CONTROLS.get(m[1], m[1] or m[2]), text)
        plain = re.sub(r"\$\(\[char\](\d{1,5})\)", lambda m: chr(int(m[1])), plain)
        return _for_a_program(plain)
    return _for_a_program(text.replace("''", "'")) if kind == "doubled" else text


def _for_a_program(text: str) -> str:
    """Undo the escaped quotes in a JSON argument, as a Windows program does itself."""
    with suppress(ValueError):
        if re.match(r'\s*\{\s*\\"', text):
            return str(json.loads(f'"{text}"', strict=False))
    return text


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if code[1:] else _CONTROLS.get(code, code)
