"""Record the runs of `hopreplay parsers` that the quick suite replays. Run the survey first.

Each gives a tape of all the server's answers, and a cassette of the turn that `bundle` would take.
"""

import subprocess
import sys
from dataclasses import replace

from replay.baselines.last_run import read_latest
from replay.files.cassettes import write_cassette
from tests.parsers.survey import HERE, MODELS, flags_of

RECORDED = HERE / "recorded"
RUNS = [("GLM-4.7", "0.36.0"), ("GLM-4.7", "0.22.0"), ("Qwen3", "0.16.0"), ("Qwen3.5", "0.16.0")]

if __name__ == "__main__":
    for family, release in RUNS:
        stem = f"{family}-{release}"
        serve = [f"../{release}/venv/bin/vllm", "serve", family, *flags_of(family)]
        tape = [sys.executable, HERE / "tape.py", RECORDED / f"{stem}.json.gz", *serve]
        parsers = [sys.executable, "-m", "replay", "parsers", "--scenario", RECORDED / "ping.yaml"]
        subprocess.run([*parsers, "--", *tape], cwd=MODELS)
        results = read_latest(MODELS)
        recording = next((e for e in results if e.verdict == "fail"), results[-1]).recording()
        facts = recording.provenance | {"launch_arguments": ["vllm", *serve[1:]]}
        write_cassette(RECORDED / f"{stem}.yaml", replace(recording, provenance=facts))
