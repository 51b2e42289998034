"""Writes the JSON Schemas beside this file from the models that hopreplay reads by."""

import json
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema

from replay.config.contracts import ContractFile, shipped_names
from replay.config.endpoints import EndpointsFile
from replay.config.scenarios import ScenarioFile
from replay.config.schema import Text

MODELS = {"scenario": ScenarioFile, "endpoints": EndpointsFile, "contract": ContractFile}

_WORDS = {"type": "string"}
_COMMAND = {"type": ["string", "array"], "items": {"type": ["string", "number", "boolean"]}}
_DATA = {"type": ["object", "array"]}
_SHORTHANDS = {
    "scenario": {
        "stream": {"enum": ["yes", "no", "on", "off", "true", "false"]},
        "CallSpec.arguments": _DATA,
        "ResultSpec.result": _DATA,
        "WantedCallSpec.arguments": _DATA,
    },
    "endpoints": {
        "Entry.contract": _WORDS,
        "Entry.known": {"$ref": "#/$defs/KnownSpec"},
        "Entry.command": _WORDS,
        "Entry.process": _COMMAND,
        "Entry.services.*": _COMMAND,
        "HopSpec.tap": {"const": True},
        "HopSpec.command": _WORDS,
        "HopSpec.log": _WORDS,
        "ServiceSpec.command": _WORDS,
        "ServiceSpec.ready": _WORDS,
        "ProcessSpec.command": _WORDS,
        "ContainerSpec.args": _WORDS,
        "ContainerSpec.gpus": {
            "anyOf": [{"enum": ["none", True, False]}, _COMMAND | {"type": "array"}]
        },
        "ContainerSpec.volumes.*": _WORDS,
    },
    "contract": {"remove.*": _WORDS, "date": {"type": "number"}, "Rule.date": {"type": "number"}},
}
"""What a validator takes beside a key's own type. `*` stands for each item or value."""


class _Generator(GenerateJsonSchema):
    def function_before_schema(self, schema):
        if schema["function"]["function"] is Text.__metadata__[0].func:
            return {"type": ["string", "number", "boolean"]}
        return super().function_before_schema(schema)

    def field_title_should_be_set(self, schema):
        return False


def schema_of(name):
    schema = MODELS[name].model_json_schema(schema_generator=_Generator)
    for path, form in _SHORTHANDS[name].items():
        model, _, key = path.removesuffix(".*").rpartition(".")
        place = (schema["$defs"][model] if model else schema)["properties"][key]
        if path.endswith("*"):
            place = place.get("items") or place["additionalProperties"]
        own = {key: place.pop(key) for key in [*place] if key not in ("description", "default")}
        place["anyOf"] = [*own.get("anyOf", [own]), form]
    schema["properties"]["version"] = {"enum": [1, "1"], "default": 1}
    if name == "contract":
        schema["properties"]["extends"] = {"enum": [*shipped_names()]}
        schema |= {"if": {"required": ["extends"]}, "else": {"required": schema.pop("required")}}
    return {"$schema": _Generator.schema_dialect} | schema | {"title": f"hopreplay {name}"}


if __name__ == "__main__":
    for each in MODELS:
        text = json.dumps(schema_of(each), indent=2, ensure_ascii=False)
        Path(__file__).with_name(f"{each}.json").write_text(f"{text}\n", "utf-8")
