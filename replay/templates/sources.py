"""Finding the chat template in a Jinja file, a JSON file, a model's folder or a GGUF file."""

import json
from pathlib import Path

from replay import limits
from replay.errors import InputError
from replay.model import JSON
from replay.model.template import Template

_JINJA, _MORE = "chat_template.jinja", "additional_chat_templates"
_CONFIG, _OF_PROCESSOR = "tokenizer_config.json", "chat_template.json"
_FOR_TOOLS = ("tool_use", "default")
"""The names that transformers and the servers try, in this order, for a request with tools."""
_USUAL_TOKENS = {"bos_token": "<s>", "eos_token": "</s>"}


def template_paths(path: Path) -> list[Path]:
    """Return the path, or for a folder that is no model's, the Jinja and GGUF files in it."""
    if not path.is_dir() or any((path / n).exists() for n in (_JINJA, _CONFIG, _OF_PROCESSOR)):
        return [path]
    files = (each for each in path.iterdir() if each.suffix.lower() in (".jinja", ".j2", ".gguf"))
    return sorted(files) or [path]


def read_template(path: Path) -> Template:
    """Return the template that a request with tools would be rendered with."""
    if path.is_dir():
        return _of_folder(path)
    if path.suffix.lower() == ".gguf" or (path.is_file() and _starts_as_gguf(path)):
        return _of_gguf(path)
    if path.suffix.lower() != ".json":
        return Template(_text(path, limits.TEMPLATE), str(path), tokens=_USUAL_TOKENS)
    config = _object(path)
    if path.name == _CONFIG and not config.get("chat_template"):
        return _of_folder(path.parent)
    return _chosen(_named(config, path), path, config)


def _starts_as_gguf(path: Path) -> bool:
    """Return whether the file begins as GGUF does. Ollama's files have no suffix."""
    with path.open("rb") as file:
        return file.read(4) == b"GGUF"


def _of_gguf(path: Path) -> Template:
    try:
        from replay.templates.gguf_metadata import templates_and_tokens
    except ImportError:
        raise InputError("a GGUF file needs an extra: pip install 'hopreplay[gguf]'") from None
    named, tokens = templates_and_tokens(path)
    return _chosen(named, path, tokens)


def _of_folder(folder: Path) -> Template:
    config = _object(folder / _CONFIG) if (folder / _CONFIG).exists() else {}
    files = {each.stem: each for each in sorted((folder / _MORE).glob("*.jinja"))}
    if (folder / _JINJA).exists():
        files["default"] = folder / _JINJA
    if files:
        name = _name_for_tools(list(files))
        text = _text(files[name], limits.TEMPLATE)
        return Template(text, str(files[name]), name if len(files) > 1 else None, _tokens(config))
    if not config.get("chat_template") and (other := folder / _OF_PROCESSOR).exists():
        return _chosen(_named(_object(other), other), other, config)
    return _chosen(_named(config, folder / _CONFIG), folder / _CONFIG, config)


def _named(config: JSON, path: Path) -> dict[str, str]:
    """Return the templates under `chat_template`, which is one text or several with names."""
    found = config.get("chat_template") or {}
    if isinstance(found, str):
        return {"default": found}
    if isinstance(found, list) and all(isinstance(each, dict) for each in found):
        found = {str(each.get("name")): each.get("template") for each in found}
    if not isinstance(found, dict) or not all(isinstance(each, str) for each in found.values()):
        raise InputError(
            f"chat_template in {path.name} is neither a text nor a list of names and templates"
        )
    return found


def _chosen(named: dict[str, str], path: Path, config: JSON) -> Template:
    name = _name_for_tools(list(named))
    if len(named[name]) > limits.TEMPLATE:
        raise InputError(limits.too_large("the template", limits.TEMPLATE))
    return Template(named[name], str(path), name if len(named) > 1 else None, _tokens(config))


def _name_for_tools(names: list[str]) -> str:
    if not names:
        raise InputError("it holds no chat template")
    usable = names if len(names) == 1 else [name for name in _FOR_TOOLS if name in names]
    if not usable:
        raise InputError(f"none of its templates is called tool_use or default: {', '.join(names)}")
    return usable[0]


def _tokens(config: JSON) -> dict[str, str]:
    """Return the special tokens. Each is a text, or an object with the text as its `content`."""
    extra = config.get("extra_special_tokens")
    given = _USUAL_TOKENS | config | (extra if isinstance(extra, dict) else {})
    texts = {
        name: value.get("content") if isinstance(value, dict) else value
        for name, value in given.items()
        if name.endswith("_token")
    }
    return {name: text for name, text in texts.items() if isinstance(text, str)}


def _object(path: Path) -> JSON:
    try:
        value = json.loads(_text(path, limits.FILE))
    except json.JSONDecodeError as error:
        raise InputError(f"{path.name} is not JSON: line {error.lineno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path.name} holds a value that is too deep or too long") from None
    if not isinstance(value, dict):
        raise InputError(f"{path.name} is not a JSON object")
    return value


def _text(path: Path, limit: int) -> str:
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(limits.too_large(path.name, limit))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text") from None
