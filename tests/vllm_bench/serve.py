"""Run an installed release of `vllm serve` on a model with no weights. Unknown flags go to vLLM.

It is the command of an entry with `engine: scripted`, and fails for want of weights otherwise.
"""

import argparse
import os
from pathlib import Path

from layout import SOURCES, Release


def vllm_flags(options: argparse.Namespace) -> list[str]:
    flags = ["--enforce-eager", "--served-model-name", options.served_model_name]
    if options.reasoning_parser != "none":
        flags += ["--reasoning-parser", options.reasoning_parser]
    if options.tool_call_parser != "none":
        flags += ["--enable-auto-tool-choice", "--tool-call-parser", options.tool_call_parser]
    return flags


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("release", type=Release, metavar="VERSION", help="such as 0.22.0")
    parser.add_argument("--model", type=Path, help="a model's folder, in place of Qwen3's")
    parser.add_argument("--served-model-name", default="Qwen/Qwen3-0.6B")
    parser.add_argument("--reasoning-parser", default="qwen3", help="`none` leaves it out")
    parser.add_argument("--tool-call-parser", default="hermes", help="`none` leaves it out")
    options, more = parser.parse_known_args()
    release = options.release
    if not release.ready.exists():
        parser.error(f"first run: python {SOURCES / 'install.py'} {release.version}")

    environment = os.environ | {"HF_HUB_OFFLINE": "1"}
    environment["VLLM_CACHE_ROOT"] = environment["VLLM_CONFIG_ROOT"] = str(release.home / "cache")
    # Compiling vLLM afresh would be most of every start.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    # /v1/models reports the model's path, and a cassette should not hold anyone's home folder.
    model = (options.model or release.model).resolve()
    os.chdir(model.parent)
    vllm = release.venv / "bin" / "vllm"
    os.execve(vllm, [vllm, "serve", model.name, *vllm_flags(options), *more], environment)


if __name__ == "__main__":
    main()
