"""Run an installed release of `vllm serve` with a scripted engine. Unknown flags go to vLLM.

The engine plays scenarios/, or the folders in $BENCH_SCENARIOS (separated as in $PATH).
"""

import argparse
import os
from pathlib import Path

from layout import SOURCES, Release

OFFLINE = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "VLLM_NO_USAGE_STATS": "1",
    # Without it vLLM opens a socket towards a public address to learn its own.
    "VLLM_HOST_IP": "127.0.0.1",
}


def scenario_folders() -> list[Path]:
    listed = os.environ.get("BENCH_SCENARIOS") or str(SOURCES.parents[1] / "scenarios")
    return [Path(folder).resolve() for folder in listed.split(os.pathsep) if folder]


def vllm_flags(options: argparse.Namespace) -> list[str]:
    flags = ["--host", options.host, "--port", str(options.port), "--enforce-eager"]
    flags += ["--served-model-name", options.served_model_name]
    if options.reasoning_parser != "none":
        flags += ["--reasoning-parser", options.reasoning_parser]
    if options.tool_call_parser != "none":
        flags += ["--enable-auto-tool-choice", "--tool-call-parser", options.tool_call_parser]
    return flags


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("release", type=Release, metavar="VERSION", help="such as 0.22.0")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--served-model-name", default="Qwen/Qwen3-0.6B")
    parser.add_argument("--reasoning-parser", default="qwen3", help="`none` leaves it out")
    parser.add_argument("--tool-call-parser", default="hermes", help="`none` leaves it out")
    options, more = parser.parse_known_args()
    release, folders = options.release, scenario_folders()
    if not release.ready.exists():
        parser.error(f"first run: python {SOURCES / 'install.py'} {release.version}")
    if missing := [folder for folder in folders if not folder.is_dir()]:
        parser.error(f"no such scenario folder: {missing[0]}")

    environment = os.environ | OFFLINE
    environment["BENCH_SCENARIOS"] = os.pathsep.join(map(str, folders))
    environment["VLLM_TARGET_DEVICE"] = "cpu"
    environment["VLLM_CACHE_ROOT"] = environment["VLLM_CONFIG_ROOT"] = str(release.home / "cache")
    # Compiling vLLM afresh would be most of every start.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    # /v1/models reports the model's path, and a cassette should not hold anyone's home folder.
    os.chdir(release.model.parent)
    command = [release.python, SOURCES / "engine.py", "serve", release.model.name]
    os.execve(release.python, [*command, *vllm_flags(options), *more], environment)


if __name__ == "__main__":
    main()
