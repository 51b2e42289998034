"""Loading the `replay` package that is installed beside this one, whatever `sys.path` holds."""

import builtins
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

_INIT = Path(__file__).parent.with_name("replay") / "__init__.py"
_ALIAS = "_hopreplay_replay"


def load_as_replay() -> None:
    """Make `replay` mean our package. This is for a process that runs no code of the project's."""
    if not _is_imported():
        spec = spec_from_file_location("replay", _INIT)
        assert spec and spec.loader
        sys.modules["replay"] = package = module_from_spec(spec)
        spec.loader.exec_module(package)


def load_beside_project(name: str) -> ModuleType:
    """Return our module `replay.NAME`, and leave the name `replay` free for the project."""
    return import_module(f"{_package_name()}.{name}")


def _is_imported() -> bool:
    file = getattr(sys.modules.get("replay"), "__file__", None)
    return file is not None and Path(file).resolve() == _INIT.resolve()


@cache
def _package_name() -> str:
    """Return the alias, unless the project has already imported our package as `replay`."""
    if _is_imported():
        return "replay"
    sys.meta_path.insert(0, _AliasFinder())
    return _ALIAS


class _AliasFinder:
    """Finds our package and its modules under the alias."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != _ALIAS:
            return None
        spec = PathFinder.find_spec(name, path) if path else spec_from_file_location(name, _INIT)
        if spec and spec.origin:
            spec.loader = _AliasLoader(name, spec.origin)
        return spec


class _AliasLoader(SourceFileLoader):
    """Runs a module in which every import of `replay`, also in a function, means the alias."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import_aliased}
        super().exec_module(module)


def _import_aliased(name: str, *arguments: Any, **options: Any) -> ModuleType:
    if name.partition(".")[0] == "replay":
        name = _ALIAS + name.removeprefix("replay")
    return builtins.__import__(name, *arguments, **options)
