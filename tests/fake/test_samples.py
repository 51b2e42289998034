"""Values made from the schemas that real tools have."""

import json

import jsonschema
import pytest

from replay.fake.safe_tools import choose_calls
from replay.fake.schema_values import sample
from replay.model import Tool


def holding(**properties):
    return {"type": "object", "properties": properties, "required": [*properties]}


NUMBER = {"type": "integer", "minimum": 5}
SCHEMAS = {
    "a pointer to another property": holding(a=NUMBER, b={"$ref": "#/properties/a"}),
    "a definition": holding(a={"$ref": "#/$defs/a~1b"}) | {"$defs": {"a/b": holding(n=NUMBER)}},
    "all of two": {"allOf": [holding(a=NUMBER), holding(b={"type": "boolean"})]},
    "one of two required": {
        "type": "object",
        "properties": {"id": NUMBER, "name": {"type": "string"}},
        "anyOf": [{"required": ["id"]}, {"required": ["name"]}],
    },
    "a fraction": {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
    "a fraction up to 1": {"type": "number", "exclusiveMinimum": 0.5, "maximum": 1},
    "a negative number": {"type": "integer", "exclusiveMaximum": 0},
    "a pair": {"type": "array", "prefixItems": [NUMBER, {"type": "string"}], "minItems": 2},
    "an empty list": {"type": "array", "maxItems": 0},
    "a long text": {"type": "string", "minLength": 20},
}


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_sample_fits_its_schema(name):
    jsonschema.validate(sample(SCHEMAS[name]), SCHEMAS[name])


@pytest.mark.parametrize(
    "schema",
    [{"type": ["null", "integer"]}, {"anyOf": [{"type": "null"}, {"type": "integer"}]}],
)
def test_a_value_that_may_be_null_is_not(schema):
    assert sample(schema) == 1


@pytest.mark.parametrize("kind", ["object", "array", "integer", "string"])
@pytest.mark.parametrize("wrong", [True, "x", {"a": 1}, [], [[]], None, -3, float("inf")])
def test_a_malformed_keyword_spoils_no_other_argument(kind, wrong):
    keywords = """type enum examples $ref anyOf allOf properties required items prefixItems minItems
    maxItems minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength format"""
    for keyword in keywords.split():
        assert sample(holding(odd={"type": kind, keyword: wrong}, n=NUMBER))["n"] == 5


def test_a_schema_that_requires_itself_gives_a_small_value():
    schema = holding(**{name: {"$ref": "#"} for name in "abcdefghij"})
    assert len(json.dumps(sample(schema))) < 50_000


@pytest.mark.parametrize(
    "names, chosen",
    [
        (["glob", "grep", "read"], "read"),
        (["get_url", "search_files"], "search_files"),
        (["todo_read", "list_directory"], "list_directory"),
    ],
)
def test_the_mildest_reading_tool_is_chosen(names, chosen):
    assert choose_calls([Tool(name, "", {}) for name in names], (), range(1))[0].name == chosen
