"""Masks keys, names, URLs and provenance, and keeps the parts that are known to be safe."""

import re
from collections.abc import Sequence
from fnmatch import fnmatch
from urllib.parse import unquote, urlsplit

from replay.bundle.stand_ins import StandIns
from replay.bundle.vocabulary import is_family, is_name, is_release
from replay.contracts import Contract
from replay.dialects import shapes, urls
from replay.model import JSON
from replay.model.servers import VERSIONS

_VERSION = re.compile(r"v?\d\.\d\d?(\.\d\d?)?(?![\d.]*\d)")
_PUBLISHED = re.compile(r"([a-z]+(?:\.[a-z]+){,2})\.(.+)")
"""A model's family after its publisher, as in `us.anthropic.claude` or `deepseek.r1`."""
_DIGEST = re.compile(r"sha256:[0-9a-f]{16,64}")


class Names:
    def __init__(self, stand_in: StandIns, shipped: Sequence[Contract]) -> None:
        self._stand_in = stand_in
        self._contracts = {contract.name for contract in shipped}
        hosts = (host for each in shipped for host in (*each.hosts, *each.shared_hosts))
        self._hosts = [host.partition("/")[0] for host in hosts]

    def key(self, key: str) -> str:
        if is_name(key):
            return key
        return "reasoning_" * shapes.is_state((key,)) + self._stand_in.token(key)

    def name(self, name: str) -> str:
        """Mask the name of a model, hop, flag or path, one word at a time."""
        if name in self._contracts:
            return name
        parts, in_model = re.split(r"([-/:@=, ]+)", name), False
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
        if isinstance(value, list):
            return [self.provenance(each, key) for each in value]
        if isinstance(value, bool | None):
            return value
        return ", ".join(self._fact(each, key) for each in str(value).split(", "))

    def _fact(self, text: str, key: str) -> str:
        if key.endswith(("_hash", "_digest")) and _DIGEST.fullmatch(text):
            return text
        if key in (*VERSIONS, "candidate") and (version := _VERSION.match(text)):
            return version[0]
        repository, _, tag = text.rpartition(":")
        if key == "image" and _VERSION.fullmatch(tag):
            return f"{self.name(repository)}:{tag}"
        if re.match(r"https?://[^\[\]\s]+$", text, re.ASCII) and text.isascii():
            return self.url(text)
        if key == "endpoint" and re.fullmatch(r"[^\s.:]*[.:]\S*", text):
            return self._host(text)
        return self.name(text)
