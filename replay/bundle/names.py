"""Masks keys, names, URLs and provenance, and keeps the parts that are known to be safe."""

import re
from collections.abc import Sequence
from fnmatch import fnmatch
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from replay.bundle.stand_ins import StandIns
from replay.contracts import Contract
from replay.dialects import ALL_KEYS, FINISH_REASONS
from replay.model import JSON
from replay.model.servers import CANDIDATE, VERSIONS, without_folders
from replay.wire import shapes, urls

_PROTOCOL = """
accepted adaptive added additional ai all alpha answer api apply args arguments array assistant at
audio author auto background base before behavior beta between binding block blocks boolean bot
budget cache cached call caller calls chat choice chunk clear code completed completion config
content contents context control conversation count create created creation custom data default
definitions defs delta description detail details developer direct disabled display done drop
dropped effort else enable enabled encrypted end engine enum error exclude extra failed false fields
filter final finish format function functions generate generation high hit human id ids image in
include index info input instruction instructions integer invalid item items json keep key kind
kwargs length level limit list local logprobs low max maximum medium message messages metadata min
minimal minimum mismatch miss mode model models name native none not null number object of omitted
one any options output parallel param parameters params part partial parts path payload phase ping
predict prefix preserve progress prompt properties provider rationale raw read reason reasoning ref
reference refusal rejected request required response responses result results return role schema
seed sender sequence server service signature specific split start status stop store stream streamed
strict string summarized summary system temperature template text think thinking thought thoughts
thread tier title token tokens tool tools top total true truncation turn turns type unknown
unsupported url usage use used user value verbosity version
citation citations cited execution fetch mcp opaque search web
"""
_FAMILIES = """
claude codex deepseek gemini gemma glm gpt grok kimi llama magistral minimax mistral nova o qwen
apertus command devstral ernie functiongemma gigachat granite holo hunyuan hy internlm lfm ling
longcat mimo minicpm ministral mixtral nemotron olmo phi plamo qwq seed smollm step xlam
"""
_MODELS = """
air anthropic cloud coder coding compatible distill exp fable flash google haiku instruct large
latest lite meta mini moonshotai mythos nano ollama openai opus org oss paas plus preview pro
reasoner small sonnet turbo vertex xai zai
allenai awq baidu bytedance cohere face gguf ggml gptq hugging ibm it labs liquid maverick microsoft
mistralai nvidia scout stepfun super swiss tb tencent unsloth xiaomi
"""
_SERVERS = """
append gptoss hf jinja launch lmsysorg plugin pythonic python serve served toolcall tokenizer xml
batched chunked dtype eager enforce gpu len num prefill remote routes seqs size tensor trust
utilization
"""
_CHAINS = """
adapter app candidate cassette chain checkpoint checkpointer client consumer contract database db
defaults digest endpoint entry first frozen both gateway hash hermes history hopreplay hops kafka
launch litellm localhost loop memory merger mongo mongodb mysql next official on outbound parser
postgres postgresql preserves proxy queue recipe redis router script scripted sdk serializer set sql
sqlite stand steps storage stored table the vllm wire without
by capabilities chosen cpp dialect file kept renderer revision running services sglang
"""
_REFUSALS = """
allowed alternate argument back bad be cannot does exceeded expected for found internal is many
missing must no only passed persisted preceding rate refused requests should support supported too
unavailable unexpected valid values with
"""
_DECLARED = " ".join(map(" ".join, (ALL_KEYS.events, *FINISH_REASONS.values())))
"""Masked, a known event or finish reason would be an unknown one."""
_WORDS = {
    *" ".join((_PROTOCOL, _FAMILIES, _MODELS, _SERVERS, _CHAINS, *ALL_KEYS.words)).split(),
    *map(str.lower, re.findall("[A-Z]?[a-z]{2,}|[A-Z]{2,}", _DECLARED)),
} - {"o"}
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^-_./:$\[\]]")
_WHOLE = re.compile(
    r"(?:\A|(?<=-))v\d(?:(?:alpha|beta)\d?)?\Z|\Atop_?[pPkK]\Z|\An\Z|_202\d[01]\d[0-3]\d\Z"
)
"""The few letters and digits that protocols have in their names."""
_RELEASE = re.compile(
    r"(?i)[kmrv]?\d\d?(\.\d\d?)?[ov]?|a?\d{1,3}(\.\d)?b|\d{1,3}[em]|(nv|mx)?(fp|bf|int)\d\d?"
    r"|(202\d)?(0\d|1[0-2])[0-3]\d|2[4-9](0\d|1[0-2])|202\d"
)
_FAMILY = re.compile(rf"(?i)({'|'.join(_FAMILIES.split())})((?<!\bo)|(?=\d))(\d(\.\d\d?)?)?")


def is_name(name: str) -> bool:
    """Whether a key, keyword or hop name consists of safe words only."""
    pieces = _PIECE.findall(_WHOLE.sub("_name", name)) if len(name) <= 64 else []
    return bool(pieces) and all(piece.lower() in _WORDS for piece in pieces)


def is_refusal_word(word: str) -> bool:
    """Whether a word of an error is safe. It may be a path such as `messages.1.content`."""
    return word.lower() in _REFUSALS.split() or is_name(re.sub(r"(?<=[a-z])[.\[]\d\d?\b", "", word))


def is_family(word: str) -> bool:
    return _FAMILY.fullmatch(word) is not None


def is_release(word: str) -> bool:
    """Whether a word is a version, size or date. These are safe only after a model's family."""
    return _RELEASE.fullmatch(word) is not None


_VERSION = re.compile(r"v?\d\.\d\d?(\.\d\d?)?(?![\d.]*\d)")
_BUILD = re.compile(r"b\d{3,5}(-[0-9a-f]{7,9})?(?!\w)")
"""llama.cpp's version: the number of its build, and its commit."""
_PARSER_PART = re.compile(r"([a-z]+?)(\d(?:p?\d)?)?|a?\d\db")
_PUBLISHED = re.compile(r"([a-z]+(?:\.[a-z]+){,2})\.(.+)")
"""A model's family after its publisher, as in `us.anthropic.claude` or `deepseek.r1`."""
_DIGEST = re.compile(r"sha256:[0-9a-f]{16,64}")


def is_parser(name: str) -> bool:
    """Whether a parser's name, such as `glm47` or `kimi_k2`, is of public words and versions."""
    parts = [*map(_PARSER_PART.fullmatch, re.split("[-_]", name))]
    words = [part and (part[1] or "v") for part in parts]
    return words[0] in _WORDS and all(word in {*_WORDS, *"kmrv"} for word in words)


class Names:
    def __init__(self, stand_in: StandIns, shipped: Sequence[Contract]) -> None:
        self._stand_in = stand_in
        self._contracts = {contract.name for contract in shipped}
        hosts = (host for each in shipped for host in (*each.hosts, *each.shared_hosts))
        self._hosts = [host.partition("/")[0] for host in hosts]

    def key(self, key: str) -> str:
        if is_name(key) or key in self._stand_in.public:
            return key
        prefix = "reasoning_" if shapes.is_state((key,)) else ""
        return prefix + self._stand_in.token(key)

    def name(self, name: str) -> str:
        """Mask the name of a model, hop, flag or path, one word at a time."""
        if name in self._contracts or name in self._stand_in.public:
            return name
        parts, in_model = re.split(r"([-/:@=, ]+)", without_folders(name)), False
        for at in range(0, len(parts), 2):
            word = parts[at]
            if (found := _PUBLISHED.fullmatch(word)) and is_name(found[1]):
                of_family = is_family(found[1].rpartition(".")[2]) and is_release(found[2])
                if of_family or is_family(found[2]):
                    in_model = True
                    continue
            if is_family(word):
                in_model = True
            elif word and not is_name(word) and not (in_model and is_release(word)):
                parts[at], in_model = self._stand_in.token(word), False
        return re.sub(
            r"\bmasked_\w++(?:[-, ]masked_\w+)+",
            lambda run: self._stand_in.token(run[0]),
            "".join(parts),
        )

    def url(self, url: str) -> str:
        parts = urlsplit(url)
        scheme = "http" if parts.scheme == "http" else "https"
        origin = f"{scheme}://{self._host(parts.netloc)}" if parts.netloc else ""
        path = "/".join(map(self.name, unquote(parts.path).split("/")))
        return origin + path + urls.events_query(url)

    def _host(self, netloc: str) -> str:
        netloc = netloc.rpartition("@")[2].lower()
        host = re.sub(r":\d*$", "", netloc)
        local = host in ("127.0.0.1", "localhost", "[::1]")
        public = (each for each in self._hosts if fnmatch(host, each) or fnmatch(netloc, each))
        pattern = next(public, "*")
        if "*" not in pattern:
            return pattern
        token = "localhost" if local else self._stand_in.token(host).replace("_", "-")
        return pattern.replace("*", token if local or "." in pattern else f"{token}.invalid")

    def provenance(self, value: JSON, key: str = "") -> JSON:
        if isinstance(value, dict):
            return {self.key(name): self.provenance(each, name) for name, each in value.items()}
        if isinstance(value, list) and key == "launch_arguments":
            return self._arguments([*map(str, value)])
        if isinstance(value, list):
            return [self.provenance(each, key) for each in value]
        if isinstance(value, bool | None):
            return value
        return ", ".join(self._fact(each, key) for each in str(value).split(", "))

    def _arguments(self, words: list[str]) -> list[str]:
        """Mask a command line. Only a flag that chooses a parser has a parser's name."""
        masked = []
        for before, word in pairwise(["", *words]):
            flag, equals, value = word.rpartition("=")
            if (flag or before).endswith("parser") and is_parser(value):
                masked.append(self.name(flag) + equals + value)
            else:
                masked.append(word if word in ("-m", "{port}", "{python}") else self.name(word))
        return masked

    def _fact(self, text: str, key: str) -> str:
        if key.endswith(("_hash", "_digest")) and _DIGEST.fullmatch(text):
            return text
        version = _VERSION.match(text) or _BUILD.match(text)
        if key in (*VERSIONS, CANDIDATE) and version:
            return version[0]
        if key.endswith("parser") and is_parser(text):
            return text
        repository, _, tag = text.rpartition(":")
        if key == "image" and _VERSION.fullmatch(tag):
            return f"{self.name(repository)}:{tag}"
        if re.match(r"https?://[^\[\]\s]+$", text, re.ASCII) and text.isascii():
            return self.url(text)
        if key == "endpoint" and re.fullmatch(r"[^\s.:]*[.:]\S*", text):
            return self._host(text)
        return self.name(text)
