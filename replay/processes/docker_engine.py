"""Reaching the Docker engine, and putting its failures into words."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import docker
from docker.errors import APIError, DockerException
from urllib3.exceptions import HTTPError

from replay.dialects.urls import is_loopback
from replay.errors import InfrastructureError

Engine = docker.APIClient

_FAILURES = (DockerException, HTTPError, OSError)
_PATIENCE_SECONDS = 120


@contextmanager
def connect() -> Iterator[Engine]:
    with asking("be found from the current Docker context"):
        host = os.environ.get("DOCKER_HOST") or _host_of_context()
    if is_remote(host):
        raise InfrastructureError(
            "DOCKER_HOST or the Docker context names another machine, whose loopback ports can't "
            "be reached from here. Run hopreplay there, or start the server and give its `url`"
        )
    try:
        client = docker.from_env(timeout=_PATIENCE_SECONDS)
    except _FAILURES as error:
        denied = "Permission denied" in str(error)
        advice = "Give this user access to it" if denied else "Start one or set DOCKER_HOST"
        raise InfrastructureError(
            f"no Docker engine answers at {host or 'its usual socket'} ({_reason(error)}). "
            f"{advice}, or use `url` or `process` in place of `container`"
        ) from None
    with closing(client):
        yield client.api


@contextmanager
def asking(to: str, explain: tuple[str, str] | None = None) -> Iterator[None]:
    """Turn a failure of the engine into an `InfrastructureError`.

    `explain` is a pattern to look for in the engine's message, and the advice to give if it is
    found.
    """
    try:
        yield
    except _FAILURES as error:
        reason = _reason(error)
        known = explain and re.search(explain[0], reason, re.IGNORECASE) and explain[1]
        summary = known or f"the Docker engine could not {to}"
        raise InfrastructureError(f"{summary}. The reason given: {reason}") from None


def _host_of_context() -> str:
    """Return the host that the SDK uses when DOCKER_HOST is not set."""
    return str(docker.ContextAPI.kwargs_from_context().get("base_url", ""))


def is_remote(host: str) -> bool:
    try:
        parts = urlsplit(host)
    except ValueError:
        return False  # the SDK says what is wrong with it
    networked = parts.scheme in ("tcp", "http", "https", "ssh")
    return networked and bool(parts.hostname) and not is_loopback(host)


def _reason(error: BaseException) -> str:
    """Return the underlying cause of an error, without the SDK's wrappers."""
    if isinstance(error, APIError) and error.explanation:
        return str(error.explanation)
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, OSError) and cause.strerror:
            return cause.strerror
        cause = cause.__context__
    return str(error)
