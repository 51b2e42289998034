"""Install the servers and their models, in $HOPREPLAY_SERVERS. What is there is kept."""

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
SMOLLM3 = INSTALLED / "smollm3.gguf"
LLAMA_BUILDS = ("8224", "9222")
OLLAMA_VERSIONS = ("0.11.4", "0.24.0")
SAMPLING = "PARAMETER temperature 1\nPARAMETER min_p 0.005"
MODELFILE = '''\
FROM {model}
TEMPLATE """{template}"""
PARAMETER num_thread 1
PARAMETER repeat_penalty 1
{more}
'''


def install_server(name, package):
    if (INSTALLED / name / "conda-meta/history").exists():
        return
    if not shutil.which("micromamba"):
        sys.exit("micromamba is needed, to install the servers from conda-forge")
    create = ["micromamba", "create", "-qy", "-p", INSTALLED / name, "-c", "conda-forge"]
    subprocess.run([*create, f"{package}=cpu*"], check=True)


def make_model(path, script):
    """Run a script of model/ in an environment of its own, unless its model is there."""
    if path.exists():
        return
    python = INSTALLED / script / "bin/python"
    subprocess.run([sys.executable, "-m", "venv", INSTALLED / script], check=True)
    requirements = HERE / f"model/{script}.requirements.txt"
    subprocess.run([python, "-m", "pip", "install", "-qr", requirements], check=True)
    subprocess.run([python, HERE / f"model/{script}.py", path], check=True)


def create_ollama_model(version, template, name, weights, more):
    """Add a model to the store that is named after its template. `more` ends its Modelfile."""
    ollama, port = INSTALLED / f"ollama-{version}/bin/ollama", free_port()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        text = (HERE / f"templates/{template}.gotmpl").read_text()
        (home / "Modelfile").write_text(MODELFILE.format(model=weights, template=text, more=more))
        env = {
            "HOME": folder,
            "OLLAMA_HOST": f"127.0.0.1:{port}",
            "OLLAMA_MODELS": str(INSTALLED / f"ollama-{version}/{template}"),
            "OLLAMA_NO_CLOUD": "1",
        }
        with Process([str(ollama), "serve"], home, env) as server:
            wait_until(lambda: answers(port, "/api/version"), f"Ollama {version}", server, 60)
            with Process([str(ollama), "create", name], home, env) as create:
                if create.wait(300) != 0:
                    sys.exit(f"ollama create failed:\n{create.last_lines(5)}")


def install_tiny_model():
    for build in LLAMA_BUILDS:
        install_server(f"llama-{build}", f"llama.cpp={build}")
    make_model(MODEL, "train")
    for version in OLLAMA_VERSIONS:
        install_server(f"ollama-{version}", f"ollama={version}")
        for template in ("good", "drops"):
            create_ollama_model(version, template, "tiny", MODEL, SAMPLING)


def install_smollm3():
    version, short = OLLAMA_VERSIONS[-1], "PARAMETER num_ctx 1024"
    install_server(f"ollama-{version}", f"ollama={version}")
    make_model(SMOLLM3, "convert_smollm3")
    create_ollama_model(version, "smollm3", "smollm3", SMOLLM3, short)
    create_ollama_model(version, "smollm3", "smollm3-harmony", SMOLLM3, f"{short}\nPARSER harmony")


if __name__ == "__main__":
    install_tiny_model()
