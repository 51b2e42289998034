"""Driving a chain that is a Python function, which runs in a process of its own."""

import json
import time
from contextlib import closing

from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.net.client import Client
from replay.runner.chain.running_chain import CALLABLE
from replay.runner.chain.scenario_run import Failure, ScenarioRun


def drive_callable(run: ScenarioRun) -> Failure | None:
    url = run.running.fill(f"http://127.0.0.1:{{ports.{CALLABLE}}}")
    name, deadline = run.target.entry.callable, time.monotonic() + run.timeout
    with closing(Client(url, run.timeout, retries=0)) as client:
        try:
            answer = client(Exchange(url, json.dumps(run.job())))
        except InfrastructureError:
            late = f"did not return within {run.timeout:g} s (`timeout`), and was stopped"
            outcome = "exited with its process" if time.monotonic() < deadline else late
            return Failure(f"{name} {outcome}", unfinished=True)
    return None if answer.ok else Failure(f"{name} raised {answer.response}")
