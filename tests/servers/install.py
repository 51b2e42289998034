"""Install the servers and train the tiny model, in $HOPREPLAY_SERVERS. What is there is kept."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from replay.net.environment import free_port
from replay.processes.process import Process, answers, wait_until

HERE = Path(__file__).resolve().parent
INSTALLED = Path(os.environ.get("HOPREPLAY_SERVERS") or "~/.cache/hopreplay-servers")
INSTALLED = INSTALLED.expanduser().resolve()
MODEL = INSTALLED / "tiny.gguf"
LLAMA_BUILDS = ("8224", "9222")
OLLAMA_VERSIONS = ("0.11.4", "0.24.0")
MODELFILE = '''\
FROM {model}
TEMPLATE """{template}"""
PARAMETER min_p 0.1
PARAMETER num_thread 1
PARAMETER repeat_penalty 1
'''


def install_server(name, package):
    if (INSTALLED / name / "conda-meta/history").exists():
        return
    if not shutil.which("micromamba"):
        sys.exit("micromamba is needed, to install the servers from conda-forge")
    create = ["micromamba", "create", "-qy", "-p", INSTALLED / name, "-c", "conda-forge"]
    subprocess.run([*create, f"{package}=cpu*"], check=True)


def train_model():
    if MODEL.exists():
        return
    python = INSTALLED / "train/bin/python"
    subprocess.run([sys.executable, "-m", "venv", INSTALLED / "train"], check=True)
    requirements = HERE / "model/requirements.txt"
    subprocess.run([python, "-m", "pip", "install", "-qr", requirements], check=True)
    subprocess.run([python, HERE / "model/train.py", MODEL], check=True)


def create_ollama_model(version, template):
    """Make a store in which the name `tiny` stands for the model with this template."""
    ollama, port = INSTALLED / f"ollama-{version}/bin/ollama", free_port()
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        text = (HERE / f"templates/{template}.gotmpl").read_text()
        (home / "Modelfile").write_text(MODELFILE.format(model=MODEL, template=text))
        env = {
            "HOME": name,
            "OLLAMA_HOST": f"127.0.0.1:{port}",
            "OLLAMA_MODELS": str(INSTALLED / f"ollama-{version}/{template}"),
            "OLLAMA_NO_CLOUD": "1",
        }
        with Process([str(ollama), "serve"], home, env) as server:
            wait_until(lambda: answers(port, "/api/version"), f"Ollama {version}", server, 60)
            with Process([str(ollama), "create", "tiny"], home, env) as create:
                if create.wait(60) != 0:
                    sys.exit(f"ollama create failed:\n{create.last_lines(5)}")


if __name__ == "__main__":
    for build in LLAMA_BUILDS:
        install_server(f"llama-{build}", f"llama.cpp={build}")
    train_model()
    for version in OLLAMA_VERSIONS:
        install_server(f"ollama-{version}", f"ollama={version}")
        for template in ("good", "drops"):
            create_ollama_model(version, template)
