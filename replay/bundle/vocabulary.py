"""The words that are safe to show. A name stays unmasked only if it is made of them."""

import re

from replay.dialects import ALL_KEYS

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
"""
_MODELS = """
air anthropic cloud coder coding compatible distill exp fable flash google haiku instruct large
latest lite meta mini moonshotai mythos nano ollama openai opus org oss paas plus preview pro
reasoner small sonnet turbo vertex xai zai
"""
_CHAINS = """
adapter app candidate cassette chain checkpoint checkpointer client consumer contract database db
defaults digest endpoint entry first frozen both gateway hash hermes history hopreplay hops kafka
launch litellm localhost loop memory merger mongo mongodb mysql next official on outbound parser
postgres postgresql preserves proxy queue recipe redis router script scripted sdk serializer set sql
sqlite stand steps storage stored table the vllm wire without
by capabilities chosen cpp dialect file renderer revision sglang
"""
_REFUSALS = """
allowed alternate argument back bad be cannot does exceeded expected for found internal is many
missing must no only passed persisted preceding rate refused requests should support supported too
unavailable unexpected valid values with
"""
_WORDS = {*" ".join((_PROTOCOL, _FAMILIES, _MODELS, _CHAINS, *ALL_KEYS.words)).split()} - {"o"}
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^-_./:$\[\]]")
_WHOLE = re.compile(
    r"(?:\A|(?<=-))v\d(?:(?:alpha|beta)\d?)?\Z|\Atop_?[pPkK]\Z|\An\Z|_202\d[01]\d[0-3]\d\Z"
)
"""The few letters and digits that protocols have in their names."""
_RELEASE = re.compile(
    r"(?i)[kmrv]?\d\d?(\.\d\d?)?[ov]?|a?\d{1,3}(\.\d)?b"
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
