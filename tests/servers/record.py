"""Record again the cassettes in recorded/, from the real servers."""

import shutil
import sys
import tempfile
from pathlib import Path

from tests.servers import project
from tests.support.folder import Folder


def record(template, entries):
    with tempfile.TemporaryDirectory() as name:
        folder = project.set_up(Folder(Path(name)))
        if template == "drops":
            project.use_dropping_template(folder)
        for entry in entries:
            run = folder.hopreplay("run", "tool-loop", "--live", "-e", entry)
            if run.code not in (0, 1):  # some entries are there to fail
                sys.exit(run.out + run.err)
        shutil.rmtree(project.RECORDED / template, ignore_errors=True)
        shutil.copytree(folder.path / "cassettes", project.RECORDED / template)


if __name__ == "__main__":
    record("good", [*project.SERVERS, *project.OTHER_APIS, project.UNPARSED])
    record("drops", project.WITH_PROOF)
