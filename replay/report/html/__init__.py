"""The HTML report: one file, with no script, that may load nothing."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from itertools import starmap, zip_longest
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from replay import __version__
from replay.analysis.triggers import shared_ends
from replay.baselines.prompts import PromptDiff
from replay.commands.reading import Reading
from replay.report import coverage, wording
from replay.report import prompts as prompt_wording
from replay.report.advice import advice
from replay.report.check import gist
from replay.report.commands import without_conversation
from replay.report.html.cases import Case, Command, cases, needs_a_look
from replay.report.html.overview import drift_causes, headline, losses_over_time
from replay.report.listing import as_shown
from replay.report.wording import inert

_CONTEXT, _CHANGED = 160, 300


class Excerpt(NamedTuple):
    before: str
    changed: str
    after: str


def shortened(text: str, most: int = 4000) -> str:
    """Return the text, or its start and its end with a count of what lies between them."""
    half = most // 2
    if len(text) <= most:
        return text
    return f"{text[:half]} [… {len(text) - 2 * half:,} characters left out …] {text[-half:]}"


def difference(text: str, other: str) -> Excerpt:
    """Return the part of `text` in which it differs from `other`, with a little on each side."""
    head, tail = shared_ends(text, other)
    start, end = len(head), len(text) - len(tail)
    return Excerpt(
        f"…{text[start - _CONTEXT : start]}" if start > _CONTEXT else text[:start],
        shortened(text[start:end], _CHANGED),
        f"{text[end : end + _CONTEXT]}…" if end + _CONTEXT < len(text) else text[end:],
    )


def as_html(
    command: Command,
    readings: Sequence[Reading],
    contracts: Sequence[str] = (),
    *,
    text: bool = False,
    prompts: Sequence[PromptDiff] = (),
) -> str:
    """Return the page. `prompts` belong to the first of the readings, in their order.

    `contracts` are those that the command line named, which each replay command repeats.
    """
    readings = readings if text else [*map(without_conversation, readings)]
    readings = [*map(as_shown, readings)] if command == "show" else readings
    results = [each.result for each in readings]
    listed = cases(command, readings, contracts, text, prompts)
    grid: dict[str, dict[str, Case]] = defaultdict(dict)
    for case in listed:
        grid[wording.label(case.result)][case.result.entry] = case
    style = files(__name__).joinpath("page.css").read_text("utf-8")
    templates = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(wording=wording, coverage=coverage, gist=gist, advice=advice)
    templates.globals.update(prompts=prompt_wording, difference=difference)
    templates.filters.update(shortened=shortened, figure="{:,}".format)
    page = templates.get_template("page.html").render(
        command=command,
        version=__version__,
        text=text,
        tally=wording.tally(results),
        headline=headline(command, results, sum(bool(each.hunks) for each in prompts)),
        drift_causes=drift_causes(results),
        several=len(results) > 1,
        failures=sum(starmap(needs_a_look, zip_longest(results, prompts))),
        total=coverage.total([each.coverage for each in results]),
        losses=losses_over_time(results) if command in ("check", "show") else None,
        prompted=any(each.hunks for each in prompts),
        cases=listed,
        unlisted=len(results) - len(listed),
        grid=grid,
        origins=wording.origins(results),
        style=Markup(style),
        digest=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
    )
    return inert(page)  # a lone surrogate can't be written, and a bidi override reorders text
