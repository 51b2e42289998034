"""The demanding turns that hopreplay scripts, which catalogue.yaml holds as scenarios."""

from pathlib import Path
from typing import Literal

from replay.config.scenarios import ScenarioFile, build
from replay.config.yamlfile import YamlFile
from replay.model import Scenario


def catalogue(purpose: Literal["apps", "parsers", "run"]) -> list[Scenario]:
    """Return the scenarios for `purpose`, unstreamed. The first is the plainest call."""
    scenarios = []
    for name, written in YamlFile.read(Path(__file__).with_suffix(".yaml")).data.items():
        if purpose not in written.pop("for"):
            continue
        if times := written.pop("repeat_reasoning", None):
            for step in written["steps"]:
                if "assistant" in step:
                    line = step["assistant"]["reasoning"]
                    lines = (line.format(number=number) for number in range(1, times + 1))
                    step["assistant"]["reasoning"] = "".join(lines)
        spec = ScenarioFile.model_validate(written | {"version": 1})
        scenarios.append(build(name, spec, stream=False))
    return scenarios
