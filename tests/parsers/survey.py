"""Run `hopreplay parsers` on each family in each vLLM release, and write docs/parsers.md's tables.

It exits with 1 if a fault of known-faults.yaml was not found, or a clean family did not pass.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool
from pathlib import Path

import yaml

from replay.engine.command import scripted
from replay.processes.process import Process

HERE = Path(__file__).resolve().parent
BENCH = Path(os.environ.get("HOPREPLAY_BENCH") or "~/.cache/hopreplay-bench").expanduser()
MODELS = BENCH / "families"
TEMPLATES = HERE.parents[2] / "shared" / "vllm" / "parsers" / "templates"
FAMILIES = yaml.safe_load((HERE / "families.yaml").read_bytes())
KNOWN = yaml.safe_load((HERE / "known-faults.yaml").read_bytes())
PAGE = HERE.parents[1] / "docs" / "parsers.md"
TABLES = "<!-- `make parsers-survey` writes the rest of this page. -->"


def python_of(release):
    return str(BENCH / release / "venv" / "bin" / "python")


def flags_of(family):
    return ["--enable-auto-tool-choice", *shlex.split(FAMILIES[family]["flags"])]


@contextmanager
def forking_vllm(release):
    """Yield a command that stands for the release's `vllm`."""
    with tempfile.TemporaryDirectory() as folder:
        address = Path(folder, "socket")
        script = [str(HERE / "forking.py"), str(address)]
        env = scripted([], os.environ, 0)[1] | {"HF_HUB_OFFLINE": "1"}
        env["VLLM_CACHE_ROOT"] = str(BENCH / release / "cache")  # releases would evict each other
        with Process([python_of(release), *script], MODELS, env) as server:
            while not address.exists():
                if server.wait(0.2) is not None:
                    sys.exit(server.last_lines(20))
            yield [sys.executable, "-I", *script]


def survey(release):
    """Return each family's results in the release."""
    found = {}
    with forking_vllm(release) as vllm:
        for name, family in FAMILIES.items():
            if version(family.get("since", release)) > version(release):
                continue
            serve = [*vllm, "serve", name, *flags_of(name)]
            command = [sys.executable, "-m", "replay", "parsers", "--json", "--", *serve]
            started = time.monotonic()
            ran = subprocess.run(command, cwd=MODELS, stdout=subprocess.PIPE, text=True)
            (MODELS / f"{name}-{release}.json").write_text(ran.stdout)
            found[name] = json.loads(ran.stdout)["results"]
            print(f"{name} on {release}: exit {ran.returncode}, {time.monotonic() - started:.0f} s")
    return found


def version(release):
    return [int(number) for number in release.split(".")]


def errors(results):
    """Return each error with the scenario that lists it."""
    listed = ((result["scenario"], each) for result in results for each in result["findings"])
    return [(scenario, each) for scenario, each in listed if each["severity"] == "error"]


def verdict(results):
    if count := len(errors(results)):
        mismatch = len(results) == 1
        return "the plain call fails" if mismatch else f"{count} fault{'s' if count > 1 else ''}"
    verdicts = {each["verdict"] for each in results} - {"pass", "skipped"}
    return ", ".join(sorted(verdicts)) or "pass"


def table(head, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def tables(surveys):
    verdicts = [
        [name, *(verdict(each[name]) if name in each else "no parser" for each in surveys.values())]
        for name in FAMILIES
    ]
    faults = defaultdict(lambda: defaultdict(dict))
    for release, families in surveys.items():
        for name, results in families.items():
            for _, finding in errors(results):
                route, chunks = next(iter(finding["routes"].items()))
                how = "unstreamed" if chunks[0] == "unstreamed" else "streamed"
                faults[route, how, finding["detail"].removesuffix(".")][release][name] = None
    rows = [
        [detail, f"{route}, {how}", *(", ".join(faults[route, how, detail][e]) for e in surveys)]
        for route, how, detail in sorted(faults)
    ]
    first = table(["family", *surveys], verdicts)
    return f"{first}\n\n{table(['fault', 'first seen on', *surveys], rows)}\n"


def misses(surveys):
    """Yield each thing that known-faults.yaml says, and the survey does not bear out."""
    for release, families in surveys.items():
        for name in KNOWN["clean"].get(release, ()):
            if verdict(families[name]) != "pass":
                yield f"{name} is clean on {release}, and did not pass"
        for fault in KNOWN["faults"]:
            for name in fault["families"]:
                shows = any(
                    fault["says"] in each["detail"]
                    and fault.get("scenario", scenario) == scenario
                    and fault.get("route", "chat") in each["routes"]
                    for scenario, each in errors(families.get(name, ()))
                )
                if name in families and release in fault["in"] and not shows:
                    yield f"not found in {name} on {release}: {fault['says']}"


def main(releases):
    if not TEMPLATES.is_dir():
        print(f"Skipped: the publishers' chat templates are not in {TEMPLATES}")
        return 0
    subprocess.run([python_of(releases[-1]), HERE / "weightless.py", TEMPLATES, MODELS], check=True)
    with ThreadPool(len(releases)) as pool:
        surveys = dict(zip(releases, pool.map(survey, releases, 1), strict=True))
    manual = PAGE.read_text("utf-8").partition(TABLES)[0]
    PAGE.write_text(f"{manual}{TABLES}\n\n{tables(surveys)}", "utf-8")
    return "\n".join(misses(surveys)) or 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
