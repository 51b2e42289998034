"""The HTML report: one file, with no script, that may load nothing."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from replay import __version__
from replay.commands.show import Reading
from replay.report import coverage, wording
from replay.report.check import gist
from replay.report.html.cases import Case, Command, cases
from replay.report.text import inert


def as_html(
    command: Command, readings: Sequence[Reading], given: Sequence[str] = (), *, text: bool = False
) -> str:
    """`given` are the command's arguments that replaying one of its results needs too."""
    results = [each.result for each in readings]
    listed = cases(command, readings, given, text)
    grid: dict[str, dict[str, Case]] = defaultdict(dict)
    for case in listed:
        grid[wording.label(case.result)][case.result.entry] = case
    origins: dict[str, dict[str, None]] = {each.entry: {} for each in results}
    proofs = {each.entry: each.proof for each in results if each.proof}
    for result in results:
        if result.exchanges:
            with_proof = replace(result, proof=proofs.get(result.entry))
            origins[result.entry][wording.origin(with_proof)] = None
    style = files(__name__).joinpath("page.css").read_text("utf-8")
    templates = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(wording=wording, coverage=coverage, gist=gist)
    templates.filters["cause"] = wording.CAUSES.get
    page = templates.get_template("page.html").render(
        command=command,
        version=__version__,
        text=text,
        tally=wording.tally(results),
        cases=listed,
        grid=grid,
        origins=origins,
        style=Markup(style),
        digest=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
    )
    return inert(page)  # a lone surrogate can't be written, and a bidi override reorders text
