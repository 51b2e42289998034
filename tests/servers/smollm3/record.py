"""Record again the cassettes in this folder, from SmolLM3-3B."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.servers.install import INSTALLED, install_smollm3
from tests.support.folder import COMMAND

HERE = Path(__file__).resolve().parent

if __name__ == "__main__":
    install_smollm3()
    with tempfile.TemporaryDirectory() as name:
        project = Path(name)
        shutil.copy(HERE / "endpoints.yaml", project)
        shutil.copytree(HERE / "scenarios", project / "scenarios")
        (project / "installed").symlink_to(INSTALLED)
        # One at a time, so that each request finds the last one's prompt in the server's cache.
        run = subprocess.run([*COMMAND, "run", "--live", "-j", "1", *sys.argv[1:]], cwd=project)
        if not (project / "cassettes").exists():
            sys.exit(run.returncode)
        shutil.copytree(project / "cassettes", HERE / "cassettes", dirs_exist_ok=True)
