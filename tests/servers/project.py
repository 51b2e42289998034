"""A project folder with this suite's entries, and the groups of them that the tests use."""

import shutil

import yaml

from tests.servers.install import HERE, INSTALLED
from tests.support.folder import ROOT

SERVERS = ["llama-8224", "llama-9222", "ollama-0.11.4", "ollama-0.24.0"]
WITH_PROOF = ["llama-8224", "llama-9222", "ollama-0.24.0"]
"""Prompt proof needs Chat Completions, where Ollama 0.11.4 issues no reasoning."""
OTHER_APIS = [
    "llama-9222-messages",
    "llama-9222-responses",
    "ollama-0.24.0-messages",
    "ollama-0.24.0-native",
    "ollama-0.24.0-responses",
]
UNPARSED = "ollama-0.11.4-v1"
RECORDED = HERE / "recorded"


def set_up(folder):
    """Add the entries, and every shipped scenario that is not for the official API alone."""
    shutil.copy(HERE / "endpoints.yaml", folder.path)
    shutil.copytree(HERE / "templates", folder.path / "templates")
    (folder.path / "installed").symlink_to(INSTALLED)
    for path in (ROOT / "scenarios").glob("*.yaml"):
        if "entries" not in yaml.safe_load(path.read_bytes()):
            folder.scenarios(path.stem)
    return folder


def use_dropping_template(folder):
    folder.edit("endpoints.yaml", "/good", "/drops")


def faults(result):
    return [(each["kind"], each["fix"]) for each in result["findings"]]
