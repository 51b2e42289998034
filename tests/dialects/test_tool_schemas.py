import json

import pytest

from replay.bundle.cut import trimmed
from replay.dialects import client_tools, read_request
from replay.fake.safe_tools import call_to
from replay.model import Call, Exchange

SCHEMA = {
    "type": "object",
    "properties": {"days": {"type": "integer"}, "unit": {"type": "string"}},
    "required": ["days"],
}
pytestmark = pytest.mark.parametrize(
    "key", ["parameters", "parametersJsonSchema", "parameters_json_schema"]
)


def offering(key):
    tools = [{"functionDeclarations": [{"name": "forecast", key: SCHEMA}]}]
    body = {"contents": [{"role": "user", "parts": [{"text": "Rain?"}]}], "tools": tools}
    return Exchange("/v1beta/models/gemini-3-pro:generateContent", json.dumps(body))


def test_an_improvised_call_fits_the_schema_under_each_of_its_names(key):
    (call,) = map(call_to, client_tools(read_request(offering(key))))
    assert json.loads(call.arguments) == {"days": 1}


def test_a_bundle_keeps_only_the_passed_arguments_under_each_of_its_names(key):
    exchange, call = offering(key), Call("", "forecast", '{"days": 1}')
    body = json.loads(trimmed(exchange, read_request(exchange), (), [call]))
    assert [*body["tools"][0]["functionDeclarations"][0][key]["properties"]] == ["days"]
