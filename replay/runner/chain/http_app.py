"""Driving an HTTP app that keeps its own sessions, from request templates."""

import json
import re
import time
from collections.abc import Callable
from functools import partial
from urllib.parse import quote

import httpx

from replay.config.endpoints import CallSpec
from replay.dialects import MALFORMED, read_request
from replay.model import JSON
from replay.net.attempt import within
from replay.net.client import http_client, pieces_of
from replay.runner.chain.late_work import wait_for_late_work
from replay.runner.chain.running_chain import RunningChain
from replay.runner.chain.scenario_run import Failure, ScenarioRun
from replay.wire import framing, shapes
from replay.wire.urls import origin

_NAME = re.compile(r"\{(\w+)\}")


def drive_http_app(run: ScenarioRun) -> Failure | None:
    spec, job = run.target.entry.http, run.job()
    assert spec
    if spec.turn.conversation and not spec.start:
        run.conversation = None  # the first answer will bring it
    calls: list[tuple[CallSpec, JSON]] = [(spec.start, {})] if spec.start else []
    calls += [(spec.turn, turn) for turn in job["turns"]]
    url, key = run.running.address(spec.turn.url), run.running.key(run.target)
    deadline = time.monotonic() + run.timeout
    # One client for the scenario, so that a session cookie is carried too.
    with http_client(url, run.timeout) as client:
        for number, (call, turn) in enumerate(calls, 1):
            since = run.running.collector.now()
            names = job | turn | {"conversation": run.conversation, "key": key}
            try:
                send = partial(_send, client, call, names, run.running)
                status, text = within(deadline - time.monotonic(), send)
            except (httpx.TimeoutException, TimeoutError):
                late = f"no whole answer within {run.time_limit}"
                return Failure(f"the app at {origin(url)} gave {late}", unfinished=True)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                return Failure(
                    f"the call to the app at {origin(url)} failed: {error}", unfinished=True
                )
            if not 200 <= status < 300:
                return Failure(f"the app answered {status}")
            if call.conversation:
                found = _conversation(text, call.conversation)
                run.conversation = run.conversation if found is None else found
                if found is None and (call is spec.start or run.conversation is None):
                    return Failure(
                        f"the app's answer has no `{call.conversation}`", unfinished=True
                    )
            if turn:
                accepted, last = status == httpx.codes.ACCEPTED, number == len(calls)
                failure = wait_for_late_work(run, since, 1, accepted=accepted, last=last)
                if failure or (run.doubt and not last):
                    return failure
        tied = client.cookies or "{conversation}" in repr(spec.turn)
    if len(job["turns"]) > 1 and not tied and not _remembered(run):
        return Failure("each turn began a new session: put {conversation} in the `turn` request")
    return None


def _remembered(run: ScenarioRun) -> bool:
    """Whether the model was shown an earlier turn. An app with one session needs no id."""
    requests = filter(None, map(read_request, run.running.collector.seen()[0]))
    earlier = (each for request in requests for each in request.messages[: request.turn_start])
    return any(message.role == "assistant" for message in earlier)


def _send(
    client: httpx.Client, call: CallSpec, names: JSON, running: RunningChain
) -> tuple[int, str]:
    """Make one call, and return its status and body.

    Values are escaped for the URL and the headers, and are never filled in twice.
    """
    url = _text(running.address(call.url), names, lambda word: quote(word, safe=""))
    headers = {
        name.encode(): _text(running.fill(text), names, _for_header).strip().encode()
        for name, text in call.headers.items()
    }
    body = _data(call.body, names, running.fill)
    with client.stream(call.method.upper(), url, headers=headers, json=body) as response:
        return response.status_code, b"".join(pieces_of(response)).decode(errors="replace")


def _for_header(word: str) -> str:
    """Percent-encode only what a header can't hold, so that keys and ids arrive unchanged."""
    return word if word.isascii() and word.isprintable() else quote(word)


def _text(template: str, names: JSON, escape: Callable[[str], str] = str) -> str:
    def value(match: re.Match[str]) -> str:
        if match[1] not in names:
            return match[0]
        word = "" if names[match[1]] is None else names[match[1]]
        return escape(word if isinstance(word, str) else json.dumps(word))

    return _NAME.sub(value, template)


def _data(template: JSON, names: JSON, fill: Callable[[str], str]) -> JSON:
    """Fill in a JSON template. A string that is only a placeholder takes the value's type."""
    if isinstance(template, dict):
        return {key: _data(each, names, fill) for key, each in template.items()}
    if isinstance(template, list):
        return [_data(each, names, fill) for each in template]
    if not isinstance(template, str):
        return template
    whole = _NAME.fullmatch(template)
    return names[whole[1]] if whole and whole[1] in names else _text(fill(template), names)


def _conversation(text: str, path: str) -> JSON:
    try:
        documents = framing.parsed(text) if framing.is_stream(text) else [json.loads(text)]
        found = (shapes.at(document, path) for document in documents)
        return next((each for each in found if each is not None), None)
    except MALFORMED:
        return None
