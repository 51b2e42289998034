"""The `hopreplay` fixture, and the hooks that judge its test. Its first use registers them."""

import re
import shlex
import ssl
import urllib.request
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import aiohttp.connector
import pytest

from replay.analysis.unplayed import IN_PROMPT, UNOFFERED
from replay.config import scenarios
from replay.config.contracts import load_contract
from replay.config.project import Project
from replay.config.schema import suggestion
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.errors import HopreplayError, InputError
from replay.files.writing import as_yaml
from replay.model import JSON, Result, Scenario
from replay.pytest_plugin.verdicts import report_verdict
from replay.report import terminal
from replay.report.wording import inert
from replay.runner.chain.scenario_run import DISTRUSTED
from replay.runner.in_process import InProcessChain

_ARGUMENTS = ("scenario", "contract", "hops")
_NAME_A_TOOL = 'hopreplay.play({"improvise": {"tools": [{"name": "NAME"}]}}).'
_Script = str | Path | Mapping[str, JSON]


class Model:
    def __init__(self, test: pytest.Item, chain: InProcessChain) -> None:
        self._test, self._chain = test, chain
        self.origin = chain.origin
        self.base_url = f"{chain.origin}/v1"
        self._begun = False
        self._contract: str | None = None
        self._hops: Sequence[str] = ()

    @classmethod
    @contextmanager
    def serving(cls, test: pytest.Item) -> Iterator[Self]:
        with InProcessChain() as chain, pytest.MonkeyPatch.context() as patch:
            chain.start(test.name, test.path.parent)
            model = cls(test, chain)
            for name, value in chain.env.items():
                if value is None:
                    patch.delenv(name)
                else:
                    patch.setenv(name, value)
            # `urlopen` would keep this proxy for later tests, in the opener that it makes once.
            patch.setattr(urllib.request, "_opener", vars(urllib.request)["_opener"])
            # aiohttp read its roots when it was imported.
            patch.setattr(aiohttp.connector, "_SSL_CONTEXT_VERIFIED", ssl.create_default_context())
            marker = test.get_closest_marker("hopreplay") or pytest.mark.hopreplay.mark
            if mistake := _mistake_in(marker):
                pytest.fail(inert(f"the hopreplay marker {mistake}"), pytrace=False)
            model.play(*marker.args, **marker.kwargs)
            yield model

    @property
    def job(self) -> JSON:
        """The scenario's tools, user turns and tool results, as a `command` entry is told them."""
        return self._chain.run.job()

    def play(
        self,
        scenario: _Script | None = None,
        *,
        contract: str | None = None,
        hops: Sequence[str] | None = None,
    ) -> None:
        """Start a scenario on the same address. One that was under way is judged first.

        `contract` and `hops` stay as the marker or the last call set them.
        """
        if self._begun and (result := self._result()).exchanges:
            report_verdict(result, self._command)
        self._contract = contract or self._contract
        self._hops = self._hops if hops is None else [hops] if isinstance(hops, str) else hops
        try:
            script = None if scenario is None else self._load(scenario)
            here = self._test.path.parent
            rules = load_contract(self._contract, here) if self._contract else None
        except HopreplayError as error:
            raise pytest.fail.Exception(inert(str(error)), pytrace=False) from None
        self._chain.begin(script, rules, self._hops)
        self._begun = True

    def check(self) -> None:
        report_verdict(self._result(), self._command)

    def explain(self, error: Exception) -> None:
        """Add hopreplay's findings to the error of a test that has failed by itself."""
        result = self._result()
        reason = result.reason or ""
        if result.findings or _is_about_tools(reason) or DISTRUSTED in reason:
            error.add_note(f"\n{terminal.account([result], self._command)}")

    def _result(self) -> Result:
        """Return the result, with the fixture's arguments in its advice where `try` has flags."""
        result = self._chain.result()
        reason = result.reason and result.reason.replace("--contract", "contract=")
        return replace(result, reason=reason and re.sub(r"--tool .*", _NAME_A_TOOL, reason))

    def _load(self, script: _Script) -> Scenario:
        here = self._test.path.parent
        if isinstance(script, Mapping) or "\n" in str(script):
            text = as_yaml(dict(script)) if isinstance(script, Mapping) else str(script)
            spec = YamlFile(Path("<scenario>"), text.encode()).parse(scenarios.ScenarioFile)
            return scenarios.build("inline", spec, spec.stream is True)
        if Path(script).suffix.lower() in SUFFIXES:
            return scenarios.load_scenarios(here / script)[0]
        config = self._test.config
        given = config.option.hopreplay_config
        roots = [(config.invocation_params.dir / given).parent] if given else [here, *here.parents]
        root = next((each for each in roots if (each / "scenarios").is_dir()), None)
        if root is None and not Path(script).exists():
            where = f"in {roots[0]}" if given else f"in {here}, or above it"
            raise InputError(
                f"no scenario is named {str(script)!r}: there is no scenarios folder {where}. "
                "`hopreplay init` writes one"
            )
        return Project(root or here, {}).scenarios([str(script)])[0]

    def _command(self, _: Result) -> str:
        return shlex.join(["pytest", str(self._test.nodeid)])


def _is_about_tools(reason: str) -> bool:
    return reason.startswith((UNOFFERED, IN_PROMPT)) or _NAME_A_TOOL in reason


def _mistake_in(marker: pytest.Mark) -> str | None:
    for name in marker.kwargs:
        if name not in _ARGUMENTS:
            return f"has no argument {name!r}. {suggestion(name, _ARGUMENTS)}"
    if len(marker.args) + ("scenario" in marker.kwargs) > 1:
        return "takes one scenario. Write contract= and hops= by name"
    return None


_MODEL = pytest.StashKey[Model]()


def judged_model(test: pytest.Item) -> Iterator[Model]:
    with Model.serving(test) as model:
        test.stash[_MODEL] = model
        yield model
        del test.stash[_MODEL]


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Judge the test. In the fixture's teardown, a loss would be an error after a pass."""
    __tracebackhide__ = True
    if model := item.stash.get(_MODEL, None):
        model.check()


@pytest.hookimpl(hookwrapper=True, specname="pytest_runtest_call")
def pytest_explain_failure(item: pytest.Item) -> Generator[None, Any, None]:
    raised = (yield).excinfo
    if raised and isinstance(raised[1], Exception) and (model := item.stash.get(_MODEL, None)):
        model.explain(raised[1])
