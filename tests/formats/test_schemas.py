import copy
import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from schemas.generate import MODELS, schema_of
from tests.support.folder import ROOT

PATTERNS = {
    "scenario": [
        "scenarios/*.yaml",
        "examples/*/scenarios/*.yaml",
        "tests/formats/*/scenarios/*.yaml",
    ],
    "endpoints": ["endpoints.yaml", "examples/*/endpoints.yaml", "tests/formats/*/endpoints*.yaml"],
    "contract": ["replay/contracts/data/*.yaml", "tests/formats/*/contract*.yaml"],
}


def published(name):
    return json.loads((ROOT / f"schemas/{name}.json").read_bytes())


def documents(patterns):
    """As an editor reads them, which is not with hopreplay's loader."""
    paths = [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]
    assert paths
    for path in paths:
        yield path, json.loads(json.dumps(yaml.safe_load(path.read_bytes()), default=str))


def mappings(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, dict | list):
            yield from mappings(each)


@pytest.mark.parametrize("name", MODELS)
def test_the_published_schema_is_valid_and_current(name):
    Draft202012Validator.check_schema(published(name))
    assert published(name) == schema_of(name), "run `make schemas`"


@pytest.mark.parametrize("name", MODELS)
def test_every_shipped_and_example_file_fits(name):
    validator = Draft202012Validator(published(name))
    for path, document in documents(PATTERNS[name]):
        assert [each.message for each in validator.iter_errors(document)] == [], path


@pytest.mark.parametrize("name", MODELS)
def test_a_mistyped_key_is_rejected_wherever_hopreplay_rejects_it(name):
    validator, rejected = Draft202012Validator(published(name)), 0
    for _, sample in documents(PATTERNS[name][-1:]):
        for at in range(len([*mappings(sample)])):
            document = copy.deepcopy(sample)
            [*mappings(document)][at]["mistyped"] = "x"
            try:
                MODELS[name].model_validate(document)
            except ValueError:
                rejected += 1
                assert not validator.is_valid(document)
            else:
                assert validator.is_valid(document)
    assert rejected > 3


@pytest.mark.parametrize("name", MODELS)
def test_the_frozen_samples_use_every_key(name):
    schema = published(name)
    known = {
        key for each in (schema, *schema["$defs"].values()) for key in each.get("properties", ())
    }
    used = {key for _, each in documents(PATTERNS[name][-1:]) for m in mappings(each) for key in m}
    assert known - used == set()


def test_a_contract_needs_its_facts_unless_it_extends_another():
    validator = Draft202012Validator(published("contract"))
    assert validator.is_valid({"extends": "vllm"})
    assert not validator.is_valid({"name": "own"})
