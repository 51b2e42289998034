"""One pinned app under `hopreplay try`, in an empty folder and with a scratch home."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.apps.expected import App, Setup
from tests.chains.environments import environment, node_modules
from tests.chains.loopback import loopback_only
from tests.support.folder import COMMAND, ROOT, Folder


@dataclass(frozen=True)
class Outcome:
    verdict: str
    contract: str | None
    findings: tuple[str, ...] = ()
    refused: bool = False
    place: str | None = None
    """The function that `--locate` names."""
    unrestored: bool | None = None
    """Behind the guard, whether a finding is left. Only the verdict is compared beside it."""


def try_app(app: App, setup: Setup, scratch: Path) -> Outcome:
    """Run the app once. `scratch` keeps its home, its folder, `result.json` and `stderr.txt`."""
    folder, home, example = Folder(scratch), scratch / "home", scratch / "example"
    for name in ("home", "work", "tmp"):
        (scratch / name).mkdir(parents=True)
    if app.example:
        installed = shutil.ignore_patterns("node_modules", ".*")
        shutil.copytree(ROOT / "examples" / app.example, example, ignore=installed)
    example.mkdir(exist_ok=True)

    def filled(text):
        return text.replace("{example}", str(example)).replace("{home}", str(home))

    for name, text in setup.home.items():
        Folder(home).write(name, filled(text))
    arguments = ["try", "--json", "--timeout", "240", *setup.options]
    arguments += ["--", *setup.command, *setup.arguments]
    # None of the developer's own variables is passed on, so no key or proxy reaches the app.
    env = {
        "PATH": os.pathsep.join([*map(str, _install(app, example)), os.environ["PATH"]]),
        "HOME": str(home),
        "TMPDIR": str(scratch / "tmp"),
        "LANG": "C.UTF-8",
        "DO_NOT_TRACK": "1",
        **{name: filled(value) for name, value in setup.env.items()},
    }
    with loopback_only(folder) as site, (scratch / "stderr.txt").open("wb") as stderr:
        done = subprocess.run(
            [*COMMAND, *map(filled, arguments)],
            cwd=scratch / "work",
            env=env | {"PYTHONPATH": os.pathsep.join([site["PYTHONPATH"], str(ROOT)])},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            timeout=600,
        )
    folder.write("result.json", done.stdout)
    if not done.stdout:
        return Outcome(f"no report, exit code {done.returncode}", None)
    (result,) = json.loads(done.stdout)["results"]
    return outcome(result)


def outcome(result: dict) -> Outcome:
    """What the table says of one result of `try --json`."""
    if result["guard"] and result["guard"]["ran"]:
        restored = [each["restored"] for each in result["findings"]]
        return Outcome(result["verdict"], None, unrestored=not (restored and all(restored)))
    findings = {
        " ".join(filter(None, [each["kind"], each["field"]]))
        + (" (warning)" if each["severity"] == "warning" else "")
        for each in result["findings"]
    }
    refused = any((each["status"] or 200) >= 400 for each in result["findings"])
    contract = (result["provenance"] or {}).get("contract")
    functions = {each["code"]["function"] for each in result["findings"] if each.get("code")}
    place = ", ".join(sorted(functions)) or None
    return Outcome(result["verdict"], contract, tuple(sorted(findings)), refused, place)


def _install(app: App, example: Path) -> list[Path]:
    """Install the app's packages unless they are cached, and return the folders for PATH."""
    commands = []
    if app.pip:
        commands.append(environment(app.environment, *app.pip) / "bin")
    if app.npm:
        modules = node_modules(app.environment, *app.npm)
        (example / "node_modules").symlink_to(modules)
        commands.append(modules / ".bin")
    return commands
