"""What is known to be safe. A name is shown only if it is made of these words."""

import re
from collections.abc import Iterable

from replay.contracts import Contract

_PROTOCOL = """
accepted adaptive added additional ai all alpha annotations answer api apply args arguments array
assistant at audio author auto background base before behavior beta between binding block blocks
boolean bot budget cache cached call caller calls candidates chat choice choices chunk citations
clear code commentary completed completion completions computer config content contents context
control conversation count create created creation custom data declarations default definitions
defs delta deployments description detail details developer direct disabled display done drop
dropped effort else enable enabled encrypted end engine enum ephemeral error exclude extra failed
false fields filter final finish format frequency function functions generate generation high hit
human id ids image in include incomplete index info input instruction instructions integer invalid
item items json keep kind kwargs length level limit list local locations logprobs low max maximum
medium message messages metadata min minimal minimum mismatch miss mode model models name native
none not null number object of omitted one any options output parallel param parameters params
part partial parts patch path payload penalty phase ping prediction predict prefix presence
preserve previous progress projects prompt properties provider publishers rationale raw read reason
reasoning redacted ref reference refusal rejected request required response responses result
results return role schema seed sender sequence server service shell signature specific split start
status stop store stream streamed strict string summarized summary system temperature template text
think thinking thought thoughts thread tier title token tokens tool tools top total transformations
true truncation turn turns type unknown unsupported url usage use used user value verbosity version
k n p v
"""
_MODELS = """
anthropic air chat claude cloud coder codex compatible deepseek distill exp fable flash gemini gemma
glm google gpt grok haiku instruct kimi large latest lite llama magistral meta mini minimax mistral
moonshotai mythos nano ollama openai opus org oss paas coding plus preview pro qwen reasoner small
sonnet turbo vertex zai a b m o r x z
"""
_CHAINS = """
adapter app cache candidate cassette chain checkpoint checkpointer client consumer database db
digest endpoint entry gateway hash history hopreplay hops kafka launch litellm localhost loop memory
merger mongo mongodb mysql official on outbound parser postgres postgresql proxy queue recipe redis
router script scripted sdk serializer set sql sqlite stand storage stored table the vllm wire
contract defaults hermes len next preserves steps without frozen first both
"""
_ERRORS = """
a after allowed an and are argument as bad be been but by can cannot context could did do does
exceeded expected field for found from got has have however internal is it its key made many may
missing must no only or over parameter please provided rate refused required should such support
supported than that this to too try unexpected use valid values was were when with wrong
"""
_NAMES = frozenset((_PROTOCOL + _MODELS + _CHAINS).split())
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^A-Za-z\d]")
_NUMBER = re.compile(r"\d{1,3}|0\d{3}|2[4-9][01]\d|20\d\d|20[2-3]\d[01]\d[0-3]\d")
"""A version, a size or a date. Any longer number may be somebody's."""
_JOINERS = frozenset("_-./:$[]")


class Vocabulary:
    def __init__(self, contracts: Iterable[Contract]) -> None:
        """`contracts` are the shipped ones, whose every word is public."""
        contracts = list(contracts)
        rules = [rule for contract in contracts for rule in contract.rules]
        sentences = " ".join([_ERRORS, *(f"{rule.message} {rule.match or ''}" for rule in rules)])
        self._prose = _NAMES | {
            piece.lower() for piece in _PIECE.findall(sentences) if piece.isalpha()
        }
        self.hosts = [host for contract in contracts for host in contract.hosts]
        self.literals = {each for rule in rules for each in rule.values if isinstance(each, str)}
        self.literals |= {contract.name for contract in contracts}

    def has_name(self, name: str) -> bool:
        return len(name) <= 64 and _made_of(name, _NAMES)

    def has_word(self, word: str) -> bool:
        """For an endpoint's error text."""
        return _made_of(word, self._prose)


def _made_of(text: str, words: frozenset[str]) -> bool:
    """Five numbers fit a version and a date."""
    pieces = _PIECE.findall(text)
    known = (p.lower() in words or p in _JOINERS or _NUMBER.fullmatch(p) for p in pieces)
    return all(known) and sum(piece.isdigit() for piece in pieces) <= 5
