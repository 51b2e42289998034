"""Pulls an image if the engine lacks it, and finds its digest."""

from collections.abc import Callable
from contextlib import suppress

from docker.errors import DockerException, NotFound

from replay.config.images import Image
from replay.processes.docker_engine import Engine, asking

_ABSENT = r"manifest unknown|: not found$|manifest for .* not found|does not exist|no such image"


def ensure_image(engine: Engine, image: Image, notify: Callable[[str], None]) -> str:
    """Pull the image if needed, and return its digest, or its id if it was built locally."""
    absent = f"there is no such image as {image}. Check the tag, or `docker login` if it is private"
    with asking(f"pull {image}", (_ABSENT, absent)):
        with suppress(NotFound):
            return _digest(engine, image)
        _pull(engine, image, notify)
        return _digest(engine, image)


def _digest(engine: Engine, image: Image) -> str:
    found = engine.inspect_image(str(image))  # type: ignore[no-untyped-call]
    digests = dict(each.split("@") for each in found.get("RepoDigests") or ())
    own = digests.get(image.repository) or next(iter(digests.values()), None)
    return image.digest or own or str(found["Id"])


def _pull(engine: Engine, image: Image, notify: Callable[[str], None]) -> None:
    notify(f"pulling {image}")
    sizes: dict[str, int] = {}
    fetched: dict[str, int] = {}
    for event in engine.pull(image.repository, image.digest or image.tag, stream=True, decode=True):
        if failure := event.get("error") or event.get("errorDetail", {}).get("message"):
            raise DockerException(failure)  # it comes inside a 200, so the SDK lets it pass
        layer, status, progress = event.get("id"), event.get("status"), event.get("progressDetail")
        if status == "Downloading" and progress:
            fetched[layer] = progress.get("current", 0)
            sizes[layer] = max(progress.get("total", 0), fetched[layer])
        elif status == "Download complete" and layer in sizes:
            fetched[layer] = sizes[layer]
        else:
            continue
        done, total = (sum(each.values()) // 10**6 for each in (fetched, sizes))
        notify(f"pulling {image}: {done:,} of {total:,} MB")
