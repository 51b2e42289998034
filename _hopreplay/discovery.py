"""Which files are scenarios that this run has asked for. Nothing is read to tell."""

from __future__ import annotations

from pathlib import Path

import pytest

_SUFFIXES = (".yaml", ".yml")


def asks_for_scenarios(config: pytest.Config) -> bool:
    """Whether an option asks for scenarios, or an argument is in a project's scenarios folder."""
    return _switched_on(config) or any(_owner(each, config) for each in named_paths(config))


def add_scenarios_folder(config: pytest.Config) -> None:
    """Add the scenarios folder to the arguments, if an option asks for it and they lack it."""
    if not _switched_on(config):
        return
    here, named = config.invocation_params.dir, named_paths(config)
    endpoints = _given(config) or _endpoints_in(here) or _endpoints_in(config.rootpath)
    if endpoints and (folder := endpoints.with_name("scenarios")).is_dir():
        if not any(folder.is_relative_to(each) or each.is_relative_to(folder) for each in named):
            config.args.append(str(folder))
    elif not any(_has_scenarios(each, config) for each in named):
        where = endpoints or "an endpoints.yaml"
        raise pytest.UsageError(f"hopreplay: there is no scenarios folder beside {where}")


def endpoints_for(file: Path, config: pytest.Config) -> Path | None:
    """Return the endpoints file to run `file` on, or None unless it is a scenario to run."""
    if file.suffix.lower() not in _SUFFIXES or file.name.startswith("."):
        return None
    return _if_asked(_owner(file.parent.resolve() / file.name, config), config)


def endpoints_beside(folder: Path, config: pytest.Config) -> Path | None:
    """Return the project's file if `folder` is its scenarios folder, and was asked for."""
    if folder.name != "scenarios":
        return None
    folder = folder.resolve()
    endpoints = _owner(folder, config)
    return _if_asked(endpoints, config) if endpoints and endpoints.parent == folder.parent else None


def project_file(root: Path, config: pytest.Config) -> Path | None:
    """Return the file of entries that this run uses for the project in `root`."""
    return _owner(root / "scenarios", config)


def _if_asked(endpoints: Path | None, config: pytest.Config) -> Path | None:
    if not endpoints:
        return None
    folder = endpoints.with_name("scenarios")
    asked = _switched_on(config) or any(each.is_relative_to(folder) for each in named_paths(config))
    return endpoints if asked else None


def _has_scenarios(path: Path, config: pytest.Config) -> bool:
    return any(_owner(each, config) for each in (path, path / "scenarios"))


def _owner(path: Path, config: pytest.Config) -> Path | None:
    """Return the endpoints file of the project whose scenarios folder holds `path`."""
    given = _given(config)
    for folder in (path, *path.parents):
        endpoints = folder.name == "scenarios" and (given or _endpoints_in(folder.parent))
        if endpoints and endpoints.parent == folder.parent:
            return endpoints
    return None


def _switched_on(config: pytest.Config) -> bool:
    option = config.option
    return bool(option.hopreplay or option.hopreplay_live or option.hopreplay_entry)


def named_paths(config: pytest.Config) -> list[Path]:
    """Return the paths in the arguments, or `testpaths` where there are none."""
    here = config.invocation_params.dir
    return [(here / argument.partition("::")[0]).resolve() for argument in config.args]


def _given(config: pytest.Config) -> Path | None:
    if not config.option.hopreplay_config:
        return None
    path: Path = config.invocation_params.dir / config.option.hopreplay_config
    return path.parent.resolve() / path.name


def _endpoints_in(folder: Path) -> Path | None:
    candidates = (folder.resolve() / f"endpoints{suffix}" for suffix in _SUFFIXES)
    return next(filter(Path.is_file, candidates), None)
