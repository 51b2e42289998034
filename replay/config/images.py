"""The name of a container image, and whether it stays the same image."""

import re
from dataclasses import dataclass
from typing import Self

_REFERENCE = re.compile(
    r"(?P<repository>(?:[\w.-]+(?::\d+)?/)?[a-z0-9][a-z0-9._/-]*)"
    r"(?::(?P<tag>\w[\w.-]{0,127}))?(?:@(?P<digest>sha256:[0-9a-f]{64}))?",
    re.ASCII,
)
_MOVING = {"latest", "nightly", "main", "master", "stable", "edge", "dev", "canary", "head"}
_COMMIT_OR_DATE = re.compile(r"[0-9a-f]{7}|\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Image:
    repository: str
    tag: str | None = None
    digest: str | None = None

    @classmethod
    def pinned(cls, reference: str) -> Self:
        """Parse `reference`, and raise ValueError unless it names exactly one build."""
        if not (match := _REFERENCE.fullmatch(reference)):
            raise ValueError("an image is named like vllm/vllm-openai:v0.35.0")
        image = cls(**match.groupdict())
        if not image.digest and _moves(image.tag or "latest"):
            raise ValueError(
                f"{image} is not pinned, so two runs could test two servers. "
                "Give a release's tag, such as :v0.35.0, or an @sha256: digest"
            )
        return image

    def at(self, version: str) -> Self:
        """Return the image of another release, with a `v` prefix if this one's tag has it."""
        prefix = "v" if re.match(r"v\d", self.tag or "") and re.match(r"\d+\.", version) else ""
        return self.pinned(f"{self.repository}:{prefix}{version}")

    def __str__(self) -> str:
        tag, digest = self.tag and f":{self.tag}", self.digest and f"@{self.digest}"
        return f"{self.repository}{tag or ''}{digest or ''}"


def _moves(tag: str) -> bool:
    words = re.split(r"[-_.]", tag.lower())
    return not _MOVING.isdisjoint(words) and not _COMMIT_OR_DATE.search(tag)
