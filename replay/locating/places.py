"""Naming the function at a line of a file, and the library that the file belongs to."""

import ast
import json
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from replay.model.code import Code

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def function_at(file: str, line: int) -> Code | None:
    """Return the named function around a line, or None if the line is at its module's top level.

    So a lambda or a comprehension counts as the function that it is written in.
    """
    try:
        around = list(_around(ast.parse(Path(file).read_bytes()), line))
    except (OSError, SyntaxError, ValueError):
        return None
    if not around or isinstance(around[-1], ast.ClassDef):
        return None
    library = _library_of(Path(file))
    package, version = (library.name, library.version) if library else (None, None)
    return Code(file, around[-1].lineno, ".".join(each.name for each in around), package, version)


def _around(node: ast.AST, line: int) -> Iterator[_Definition]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _Definition):
            first = min(each.lineno for each in (child, *child.decorator_list))
            if not first <= line <= (child.end_lineno or first):
                continue
            yield child
        yield from _around(child, line)


def _library_of(file: Path) -> Distribution | None:
    """Return the distribution that installed the file, unless that is the user's own project."""
    for folder in file.parents:
        for each in distributions(path=[str(folder)]):
            if _installed(each, file.relative_to(folder), folder):
                return None if _is_built_from_here(each) else each
    return None


def _installed(library: Distribution, file: Path, folder: Path) -> bool:
    if record := library.read_text("RECORD"):
        return f"\n{file.as_posix()}," in f"\n{record}"
    # Debian's packages have no list of their files.
    modules = (library.read_text("top_level.txt") or library.name.replace("-", "_")).split()
    return folder.name.endswith("-packages") and file.parts[0].removesuffix(".py") in modules


def _is_built_from_here(library: Distribution) -> bool:
    source = json.loads(library.read_text("direct_url.json") or "{}").get("url")
    here = Path.cwd()
    return source in [each.as_uri() for each in (here, *here.parents)]
