"""Baselines on disk, laid out for review in a pull request, and the cassette kept with each."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from replay.baselines.outline import Outline
from replay.config.schema import AnyVersioned, Text, Versioned
from replay.config.yamlfile import YamlFile
from replay.errors import InputError
from replay.files.cassettes import cassette_path
from replay.files.writing import STATE_FOLDER, Inline, as_yaml, state_folder, write_atomically
from replay.model import JSON, Verdict


def accepted_cassette(root: Path, entry: str, stem: str) -> Path:
    """Return the kept copy or, if no live run has replaced it, the cassette itself."""
    copy = _copy_path(root, entry, stem)
    return copy if copy and copy.exists() else cassette_path(root, entry, stem)


def keep_accepted(root: Path, entry: str, stem: str) -> None:
    """Copy a cassette that is about to be replaced, unless its baseline has a copy already."""
    copy, cassette = _copy_path(root, entry, stem), cassette_path(root, entry, stem)
    if copy and cassette.exists() and not copy.exists():
        state_folder(root)
        forget_accepted(root, entry, stem)
        write_atomically(copy, cassette.read_text("utf-8", "replace"))


def forget_accepted(root: Path, entry: str, stem: str) -> None:
    for copy in _folder(root, entry, stem).glob("*"):
        copy.unlink(missing_ok=True)


def _copy_path(root: Path, entry: str, stem: str) -> Path | None:
    """Return the copy's path. It has the baseline's hash, so another baseline does not find it."""
    baseline = baseline_path(root, entry, stem)
    if not baseline.exists():
        return None
    return _folder(root, entry, stem) / hashlib.sha256(baseline.read_bytes()).hexdigest()[:16]


def _folder(root: Path, entry: str, stem: str) -> Path:
    return root / STATE_FOLDER / "accepted" / entry / stem


_SUFFIX = ".baseline.yaml"
_HEADER = "# Written by `hopreplay accept`. Request 1.2 is the second one of the first user turn.\n"


def baseline_path(root: Path, entry: str, stem: str) -> Path:
    return root / "cassettes" / entry / f"{stem}{_SUFFIX}"


def list_baselines(root: Path) -> list[tuple[str, str]]:
    """Return the entry and the stem of every stored baseline."""
    paths = sorted(root.glob(f"cassettes/*/[!.]*{_SUFFIX}"))
    return [(path.parent.name, path.name.removesuffix(_SUFFIX)) for path in paths]


def require_replaceable(path: Path) -> None:
    """Raise if a newer hopreplay wrote this baseline. A damaged one may be replaced."""
    file = None
    with suppress(InputError):
        file = YamlFile.read(path)
    if file and isinstance(file.data, dict):
        file.parse(AnyVersioned)


def write_baseline(path: Path, outline: Outline) -> None:
    def one_line_each(rows: JSON) -> JSON:
        return {hop: Inline(row) for hop, row in rows.items()}

    requests = {
        place: {
            "messages": {name: one_line_each(rows) for name, rows in request["messages"].items()},
            "parameters": one_line_each(request["parameters"]),
            "answer": {
                key: Inline(value) if isinstance(value, dict) else value
                for key, value in request["answer"].items()
            },
        }
        for place, request in outline["requests"].items()
    }
    document = {"version": 1, **outline, "requests": requests}
    if "also_seen" in outline:
        document["also_seen"] = [*map(Inline, outline["also_seen"])]
    write_atomically(path, _HEADER + as_yaml(document))


class _Row(BaseModel):
    model_config = ConfigDict(extra="allow")
    index: int | None


class _Answer(BaseModel):
    model_config = ConfigDict(extra="allow")
    status: int
    issued: dict[str, JSON] = {}


class _Request(BaseModel):
    messages: dict[Text, dict[Text, _Row]]
    parameters: dict[Text, dict[str, JSON]]
    answer: _Answer


class _Variant(BaseModel):
    hop: Text | None
    path: Text
    value: JSON


class _Baseline(Versioned):
    scenario: Text
    entry: Text
    stream: bool
    scenario_digest: Text | None
    verdict: Verdict
    findings: list[str]
    provenance: dict[str, JSON]
    requests: dict[Text, _Request]
    also_seen: list[_Variant] = []


def read_baseline(file: YamlFile) -> Outline:
    baseline = file.parse(_Baseline)
    outline: Outline = json.loads(baseline.model_dump_json(exclude={"version"}, exclude_unset=True))
    return outline


def stored_baseline(root: Path, entry: str, stem: str) -> Outline | None:
    path = baseline_path(root, entry, stem)
    return read_baseline(YamlFile.read(path)) if path.exists() else None
