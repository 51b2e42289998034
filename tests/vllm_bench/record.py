"""Record again the cassettes that come from the bench: `shipped`, `faults`, or both.

`shipped` is cassettes/vllm, and `faults` is recorded/cassettes beside this file.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.folder import COMMAND, ROOT, Folder
from tests.vllm_bench.entries import BENCH, scripted


def shipped() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Folder(Path(name))
        shutil.copytree(ROOT / "scenarios", folder.path / "scenarios")
        # `official` is never called. It is declared so that its own scenarios are not skipped.
        folder.entries(vllm=scripted("0.35.0"), official=scripted("0.35.0"))
        subprocess.run([*COMMAND, "run", "--live", "-e", "vllm"], cwd=name, check=True)
        shutil.copytree(folder.path / "cassettes", ROOT / "cassettes", dirs_exist_ok=True)


def faults() -> None:
    done = subprocess.run([*COMMAND, "run", "--live"], cwd=BENCH / "recorded")
    if done.returncode != 1:  # most of these entries are there to fail
        sys.exit(f"expected findings, and got exit status {done.returncode}")


if __name__ == "__main__":
    jobs = {"shipped": shipped, "faults": faults}
    for job in sys.argv[1:] or jobs:
        jobs[job]()
