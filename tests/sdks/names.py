"""The names that the providers' SDKs use, read from their own types and source."""

import ast
import re
import typing
from enum import Enum
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

_URL = re.compile(r"(?:https|wss)://([\w.-]+\.[a-z]+)(?::\d+)?(/\S*)?")
_BARE_HOST = re.compile(r"([\w-]+(?:\.[\w-]+)+\.(?:com|ai|aws))()")
_VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*_(URL|URI|ENDPOINT|HOST|API_BASE)")
_NOT_THE_CLIENT = {"tests", "types", "models", "_vendor"}


class Source(NamedTuple):
    """One place in an SDK that lists names of one kind."""

    kind: str
    dialect: str
    read: typing.Callable
    places: str
    """What `read` is given, between spaces. Each must yield a name."""
    model: str = ""
    """For hosts, a model that the SDK would ask them for."""


def members(annotation):
    """Yield the classes and the literal values in a type, through unions, lists and aliases."""
    annotation = getattr(annotation, "__value__", annotation)
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        yield from (each.value for each in annotation)
    elif typing.get_origin(annotation) is typing.Annotated:
        yield from members(annotation.__origin__)
    elif arguments := typing.get_args(annotation):
        for each in arguments:
            yield from members(each)
    else:
        yield annotation


def literals(place):
    """Return the strings of `module:Type`, or of a field in its members: `module:Type/field`."""
    name, *fields = place.split("/")
    found = [*members(resolve_name(name))]
    for field in fields:
        declared = (_fields(each).get(field) for each in found if isinstance(each, type))
        found = [member for each in declared for member in members(each)]
    # Generated SDKs give this tag to whatever they don't know themselves.
    return {each for each in found if isinstance(each, str)} - {"UNKNOWN"}


def _fields(cls):
    if hasattr(cls, "model_fields"):
        return {name: field.annotation for name, field in cls.model_fields.items()}
    return typing.get_type_hints(cls)


def keys(place):
    """Return the keys of a model on the wire."""
    return {field.alias or name for name, field in resolve_name(place).model_fields.items()}


def bedrock_shape(name):
    shape = _botocore().get_service_model("bedrock-runtime").shape_for(name)
    return set(shape.members if shape.type_name == "structure" else shape.enum)


def bedrock_hosts(service):
    """Return each URL in the service's endpoint rules, in each of AWS's partitions."""
    loader = _botocore().get_component("data_loader")
    rules = str(loader.load_service_model(service, "endpoint-rule-set-1"))
    return {
        url.replace("{Region}", "x").replace("PartitionResult#", "").format(**each["outputs"])
        for url in re.findall(r"'https://([^']+)'", rules)
        for each in loader.load_data("partitions")["partitions"]
    }


def bedrock_variables(service):
    """botocore puts the name of a service's variable together from its id."""
    service_id = _botocore().get_service_model(service).service_id
    return {"AWS_ENDPOINT_URL_" + service_id.upper().replace(" ", "_")}


@cache
def _botocore():
    return resolve_name("botocore.session:get_session")()


def hosts(package):
    """Return the addresses in a package's code, without scheme. `x` stands for what varies."""
    found = (_URL.fullmatch(text) or _BARE_HOST.fullmatch(text) for text in _strings(package))
    return {each[1] + (each[2] or "").rstrip("/") for each in found if each}


def variables(package):
    return set(filter(_VARIABLE.fullmatch, _strings(package)))


def quoted_models(pattern, package):
    """For an SDK whose `model` is any string, return the names in its code and examples."""
    texts = (path.read_text("utf-8") for path in _files(package))
    return {found[1] for text in texts for found in re.finditer(f'"({pattern})"', text)}


def _files(package):
    return [
        path
        for folder in map(Path, find_spec(package).submodule_search_locations)
        for path in folder.rglob("*.py")
        if _NOT_THE_CLIENT.isdisjoint(path.relative_to(folder).parts)
    ]


@cache
def _strings(package):
    return {text for path in _files(package) for text in _strings_in(ast.parse(path.read_bytes()))}


def _strings_in(node):
    if isinstance(node, ast.JoinedStr):
        yield "".join(each.value if isinstance(each, ast.Constant) else "x" for each in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield re.sub(r"\{\w+\}", "x", node.value)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings_in(child)


def _with_beta(module, beta_module, *names):
    return " ".join(f"{module}:{name} {beta_module}:Beta{name}" for name in names)


_openai = partial(_with_beta, "openai.types.responses", "openai.types.beta")
_anthropic = partial(_with_beta, "anthropic.types", "anthropic.types.beta")
_CHAT = "openai.types.chat:ChatCompletion"
_STEPS = "google.genai.interactions"
_MISTRAL = "mistralai.client.models"
_COHERE_EVENT = "cohere.v2.types:V2ChatStreamResponse"
_mistral_models = partial(quoted_models, r"[a-z]+[sx]tral-[a-z0-9.-]+")
_cohere_models = partial(quoted_models, r"(?:command|c4ai|north)-[a-z0-9.-]+")

SOURCES = {
    "openai": [
        Source("key", "chat", keys, f"{_CHAT}Message"),
        Source("block", "chat", literals, f"{_CHAT}ContentPartParam/type"),
        Source("call", "chat", literals, f"{_CHAT}MessageToolCallUnion/type"),
        Source("event", "chat", literals, f"{_CHAT}Chunk/object"),
        Source("finish", "chat", literals, f"{_CHAT}/choices/finish_reason"),
        Source("finish", "chat", literals, f"{_CHAT}Chunk/choices/finish_reason"),
        Source("model", "chat", literals, "openai.types:ChatModel"),
        Source("host", "chat", hosts, "openai", "gpt-5"),
        Source("block", "responses", literals, _openai("ResponseOutputItem/type")),
        Source("block", "responses", literals, _openai("ResponseInputItem/type")),
        Source("block", "responses", literals, _openai("ResponseOutputMessage/content/type")),
        Source("event", "responses", literals, _openai("ResponseStreamEvent/type")),
        Source("event", "responses", literals, _openai("ResponsesServerEvent/type")),
        Source("finish", "responses", literals, _openai("Response/status")),
        Source("finish", "responses", literals, _openai("Response/incomplete_details/reason")),
        Source("model", "responses", literals, "openai.types:ResponsesModel"),
        Source("host", "responses", hosts, "openai", "gpt-5"),
        Source("variable", "responses", variables, "openai"),
    ],
    "anthropic": [
        Source("block", "messages", literals, _anthropic("ContentBlock/type")),
        Source("block", "messages", literals, _anthropic("ContentBlockParam/type")),
        Source("event", "messages", literals, _anthropic("RawMessageStreamEvent/type")),
        Source("delta", "messages", literals, _anthropic("RawContentBlockDelta/type")),
        Source("finish", "messages", literals, _anthropic("StopReason")),
        Source("model", "messages", literals, "anthropic.types:Model"),
        Source("host", "messages", hosts, "anthropic", "claude-opus-5"),
        Source("variable", "messages", variables, "anthropic"),
    ],
    "google-genai": [
        Source("block", "gemini", keys, "google.genai.types:Part"),
        Source("finish", "gemini", literals, "google.genai.types:FinishReason"),
        Source("model", "gemini", literals, f"{_STEPS}:Model"),
        Source("host", "gemini", hosts, "google.genai", "gemini-3-flash"),
        Source("variable", "gemini", variables, "google.genai"),
        Source("block", "interactions", literals, f"{_STEPS}:Step/type {_STEPS}:Content/type"),
        Source("event", "interactions", literals, f"{_STEPS}:InteractionSSEEvent/event_type"),
        Source("delta", "interactions", literals, f"{_STEPS}:StepDeltaData/type"),
        Source("finish", "interactions", literals, f"{_STEPS}:Interaction/status"),
    ],
    "botocore": [
        Source("block", "converse", bedrock_shape, "ContentBlock ContentBlockStart"),
        Source("reasoning", "converse", bedrock_shape, "ReasoningContentBlock"),
        Source("event", "converse", bedrock_shape, "ConverseStreamOutput"),
        Source("delta", "converse", bedrock_shape, "ContentBlockDelta"),
        Source("finish", "converse", bedrock_shape, "StopReason"),
        Source("host", "converse", bedrock_hosts, "bedrock-runtime", "amazon.nova-pro-v1:0"),
        Source("variable", "converse", bedrock_variables, "bedrock-runtime"),
    ],
    "cohere": [
        Source("key", "cohere", keys, "cohere:AssistantMessageResponse"),
        Source("block", "cohere", literals, "cohere:AssistantMessageResponse/content/type"),
        Source("event", "cohere", literals, f"{_COHERE_EVENT}/type"),
        Source("finish", "cohere", literals, "cohere:ChatFinishReason"),
        Source("model", "cohere", _cohere_models, "cohere"),
        Source("host", "cohere", hosts, "cohere", "command-a-03-2025"),
        Source("variable", "cohere", variables, "cohere"),
    ],
    "mistralai": [
        Source("key", "chat", keys, f"{_MISTRAL}:AssistantMessage"),
        Source("block", "chat", literals, f"{_MISTRAL}:ContentChunk/type"),
        Source("finish", "chat", literals, f"{_MISTRAL}:ChatCompletionChoice/finish_reason"),
        Source("model", "chat", _mistral_models, "mistralai"),
        Source("host", "chat", hosts, "mistralai", "mistral-medium-latest"),
        Source("variable", "chat", variables, "mistralai"),
    ],
    "ollama": [
        Source("key", "ollama", keys, "ollama:Message"),
        Source("host", "ollama", hosts, "ollama", "qwen3"),
        Source("variable", "ollama", variables, "ollama"),
    ],
}
