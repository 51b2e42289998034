"""`--set KEY=VALUE`: a project whose entries are changed for one run."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from replay.config.endpoints import Entry
from replay.config.project import Project, Target, find_config, project_in
from replay.config.schema import suggestion
from replay.config.servers import ContainerSpec, ProcessSpec
from replay.config.yamlfile import Location, YamlFile
from replay.errors import InputError
from replay.model import JSON
from replay.model.servers import SETTINGS
from replay.runner.endpoints import adapters, launch
from replay.wire.urls import origin

_SERVERS = {
    "container": ("args", (*ContainerSpec.model_fields,)),
    "process": ("command", (*ProcessSpec.model_fields,)),
}
"""For each kind of server, the key that holds its arguments, and all of its keys."""
_NAMED = tuple(dict.fromkeys(name for each in adapters.ADAPTERS for name in each.FLAGS))


class _Changed(YamlFile):
    """A file that was valid before the settings changed it, so that any fault is theirs."""

    def error(self, at: Location, message: str) -> InputError:
        return InputError(f"--set, on {at[1]}: {message}" if at[1:] else f"--set: {message}")

    def place(self, at: Location) -> str:
        with suppress(IndexError):
            return super().place(at)
        return "--set"


def project_with(config: Path | None, settings: Sequence[str], names: Sequence[str]) -> Project:
    """Return the project with the settings applied to the entries of these names, or to all.

    A setting of a chain's server goes to its upstream.
    """
    written = YamlFile.read(find_config(config))
    project = project_in(written)
    if not settings:
        return project
    pairs = [*map(_pair, settings)]
    entries = dict(written.data["entries"])
    note = shlex.join(launch.public_setting(*pair) for pair in pairs)
    for target in project.select(names):
        for key, text in pairs:
            owner = target if _is_own(key, target) else target.served_by
            entries[owner.entry_name] = _changed(entries[owner.entry_name], owner, key, text)
        name = target.entry_name
        entries[name] = _with(entries[name], ["provenance", SETTINGS], note)
    changed = _Changed.read(written.path)
    changed.data = written.data | {"entries": entries}
    result = project_in(changed)
    if "key_env" not in dict(pairs):
        for name in project.targets.keys() & result.targets.keys():
            _refuse_to_move_key(project.targets[name], result.targets[name])
    return result


def _refuse_to_move_key(before: Target, after: Target) -> None:
    """A key belongs to the address that the file gives it."""
    key, url = after.entry.key_env, after.entry.url
    if key and url and origin(url) != origin(before.entry.url or ""):
        raise InputError(
            f"--set would send {key} to {origin(url)}. If the key is for that address too, add "
            f"--set key_env={key}. Otherwise name another variable, or null for no key"
        )


def _pair(setting: str) -> tuple[str, str]:
    key, equals, text = setting.partition("=")
    if not (equals and re.fullmatch(r"[\w-]+(\.[\w-]+)*", key)):
        raise InputError("--set takes KEY=VALUE, such as params.temperature=0")
    return key, text


def _is_own(key: str, target: Target) -> bool:
    """Whether the key is the entry's own, and not one of the server behind it."""
    head = key.partition(".")[0]
    if head == "env":
        return target.entry.is_chain
    if head == "engine":
        return not target.entry.is_chain
    return head in Entry.model_fields and head not in _SERVERS


def _changed(entry: JSON, target: Target, key: str, text: str) -> JSON:
    path = key.split(".")
    if _is_own(key, target):
        return _with(entry, path, _value(text))
    kind = target.entry.form
    if kind not in _SERVERS:
        if path[0] in (*_SERVERS, *_NAMED, "args", "env", "image", "version") or key[0] == "-":
            raise InputError(
                f"--set {key} takes a `container` or a `process`, and {target.name} has neither. "
                "Choose entries with --entry"
            )
        raise _unknown(path[0], [*Entry.model_fields])
    holder, keys = _SERVERS[kind]
    server = entry[kind] if isinstance(entry[kind], dict) else {holder: entry[kind]}
    words = server.get(holder, [])
    words = _split(words) if isinstance(words, str) else [_text(word) for word in words]
    path = path[1:] if path[0] == kind and path[1:] else path
    if flag := _flag(path, words, target):
        if launch.has_script(words):
            raise InputError(f"--set can't change {flag} in a shell's script: set {kind}.{holder}")
        return entry | {kind: server | {holder: launch.with_flag(words, flag, text)}}
    if path[0] not in keys:
        own = [name for name in (*Entry.model_fields, *keys) if name not in _SERVERS]
        given = [name for name, _ in launch.flags(words)]
        raise _unknown(path[0], [*dict.fromkeys([*_NAMED, *own, *given, kind])])
    return entry | {kind: _with(server | {holder: words}, path, _value(text))}


def _flag(path: list[str], words: list[str], target: Target) -> str | None:
    """Return the launch flag that a key stands for, if it stands for one."""
    given = dict(launch.flags(words))
    first, *rest = path
    if first in ("args", "command") and rest and not rest[0].isdecimal():
        name = ".".join(rest)
        return name if name[0] == "-" else f"--{name}"
    if first[0] == "-":
        return ".".join(path)
    if rest or first in (*ContainerSpec.model_fields, *ProcessSpec.model_fields):
        return None
    name = "chat_template" if first == "template" else first.replace("-", "_")
    if name not in _NAMED:
        return f"--{first}" if first.replace("_", "-") in given else None
    flags = [each.FLAGS[name] for each in adapters.ADAPTERS if name in each.FLAGS]
    own = adapters.for_contract(target.contract.name).FLAGS.get(name)
    flag = own if own in given else next((each for each in flags if each in given), own)
    if flag is None:
        raise InputError(f"--set {first}: a server of {target.contract.name} has no flag for that")
    return f"--{flag}"


def _with(data: JSON, path: Sequence[str], value: JSON) -> JSON:
    """Return a copy with `value` at `path`, since YAML's aliases let entries share their parts."""
    if not path:
        return value
    key, *rest = path
    if not isinstance(data, list):
        mapping = data if isinstance(data, dict) else {}
        return mapping | {key: _with(mapping.get(key), rest, value)}
    if not (key.isdecimal() and int(key) < len(data)):
        raise InputError(
            f"--set: {key!r} is not a position in a list of {len(data)}. The first is 0"
        )
    return [_with(each, rest, value) if at == int(key) else each for at, each in enumerate(data)]


def _value(text: str) -> JSON:
    """Read a number, a truth value, null, a quoted text or a bracketed value as YAML does."""
    with suppress(InputError):
        value = YamlFile(Path("--set"), text.encode(errors="replace")).data
        plain = not isinstance(value, str | dict | list) and re.fullmatch(r"[\w.+-]+", text)
        if plain or text.startswith(("[", "{", '"', "'")):
            return value
    return text


def _split(words: str) -> list[str]:
    try:
        return shlex.split(words)
    except ValueError as error:
        raise InputError(f"--set: the server's arguments can't be read: {error}") from None


def _text(word: JSON) -> str:
    return word if isinstance(word, str) else getattr(word, "text", str(word).lower())


def _unknown(key: str, known: Sequence[str]) -> InputError:
    return InputError(f"--set: unknown key {key!r}. {suggestion(key, known)}")
