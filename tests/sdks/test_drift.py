"""Every name in the providers' SDKs is handled, or is listed as irrelevant with a reason."""

import re
import sys
from pathlib import Path

import pytest
import yaml

from tests.sdks import names
from tests.sdks.handling import HANDLES
from tests.sdks.names import SOURCES, Source

IRRELEVANT = yaml.safe_load(Path(__file__).with_name("irrelevant.yaml").read_text("utf-8"))


def drift(sources, irrelevant):
    """Return each way in which an SDK, hopreplay and the list of irrelevant names disagree."""
    problems, unhandled = [], set()
    for source in sources:
        for place in source.places.split():
            if not (found := source.read(place)):
                problems.append(f"found no {source.kind} in {place}")
            handles = HANDLES[source.kind]
            unhandled |= {(source.kind, name) for name in found if not handles(source, name)}
    listed = set()
    for entry in irrelevant:
        for pattern in entry["names"].split():
            fitting = {
                (kind, name)
                for kind, name in unhandled
                if kind == entry["kind"] and re.fullmatch(_as_regex(pattern), name)
            }
            if not fitting:
                problems.append(f"stale {entry['kind']}: {pattern} is handled or gone")
            listed |= fitting
    return problems + [f"unhandled {kind}: {name}" for kind, name in sorted(unhandled - listed)]


def _as_regex(pattern):
    return re.escape(pattern).replace(r"\*", ".*")


@pytest.mark.slow
@pytest.mark.parametrize("sdk", SOURCES)
def test_the_newest_sdk_has_nothing_new(sdk):
    problems = drift(SOURCES[sdk], IRRELEVANT.get(sdk, ()))
    assert not problems, "\n".join(problems)


def test_each_irrelevant_name_has_a_reason_and_is_no_catch_all():
    assert IRRELEVANT.keys() <= SOURCES.keys()
    for entry in (entry for entries in IRRELEVANT.values() for entry in entries):
        assert entry.keys() == {"kind", "names", "reason"} and entry["reason"].endswith(".")
        assert all(len(each.replace("*", "")) >= 4 for each in entry["names"].split()), entry


SDK = """
import os
from typing import Literal, TypedDict

class Text(TypedDict):
    type: Literal["text"]

class Thinking(TypedDict):
    type: Literal["thinking"]

Block = Text | Thinking
Event = Literal["message_start"]
Delta = Literal["text_delta"]
StopReason = Literal["end_turn"]
Model = Literal["claude-opus-5"]

def base_url(region):
    return os.environ.get("ANTHROPIC_BASE_URL") or f"https://{region}-aiplatform.googleapis.com"
"""
OF_THE_SDK = [
    Source("block", "messages", names.literals, "acme:Block/type"),
    Source("event", "messages", names.literals, "acme:Event"),
    Source("delta", "messages", names.literals, "acme:Delta"),
    Source("finish", "messages", names.literals, "acme:StopReason"),
    Source("model", "messages", names.literals, "acme:Model"),
    Source("host", "messages", names.hosts, "acme", "claude-opus-5"),
    Source("variable", "messages", names.variables, "acme"),
]


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Install a small SDK, with one change to its source."""

    def install(old="", new=""):
        (tmp_path / "acme").mkdir()
        (tmp_path / "acme/__init__.py").write_text(SDK.replace(old, new), "utf-8")
        monkeypatch.syspath_prepend(tmp_path)

    yield install
    sys.modules.pop("acme", None)
    names._strings.cache_clear()


@pytest.mark.parametrize(
    "old, new, problem",
    [
        ('"thinking"', '"dreaming"', "unhandled block: dreaming"),
        ('"thinking"', '"phone_tool_use"', "unhandled block: phone_tool_use"),
        ("message_start", "message_rewind", "unhandled event: message_rewind"),
        ("text_delta", "seal_delta", "unhandled delta: seal_delta"),
        ("end_turn", "handed_over", "unhandled finish: handed_over"),
        ("claude-opus-5", "ballad-1", "unhandled model: ballad-1"),
        ("-aiplatform.googleapis.com", ".acme.example", "unhandled host: x.acme.example"),
        ("ANTHROPIC_BASE", "ACME_BASE", "unhandled variable: ACME_BASE_URL"),
        ("type:", "kind:", "found no block in acme:Block/type"),
        ('Literal["end_turn"]', "str", "found no finish in acme:StopReason"),
    ],
)
def test_a_change_in_an_sdk_is_caught(release, old, new, problem):
    release(old, new)
    assert drift(OF_THE_SDK, []) == [problem]


def test_an_entry_covers_only_its_kind_and_must_be_needed(release):
    release("claude-opus-5", "ballad-1")
    models, hosts = ({"kind": kind, "names": "ballad-*"} for kind in ("model", "host"))
    handled = {"kind": "finish", "names": "end_turn"}
    assert drift(OF_THE_SDK, [models]) == []
    assert drift(OF_THE_SDK, [hosts, handled]) == [
        "stale host: ballad-* is handled or gone",
        "stale finish: end_turn is handled or gone",
        "unhandled model: ballad-1",
    ]


@pytest.mark.parametrize("sdk", SOURCES)
def test_no_made_up_name_counts_as_handled(sdk):
    for source in SOURCES[sdk]:
        assert not HANDLES[source.kind](source, "unheard_of"), source
