import math
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from replay.cli import options
from replay.errors import Inconclusive

_T = TypeVar("_T")


def _for_models(
    read: Callable[[str], _T],
    example: str,
    _: click.Context,
    option: click.Parameter,
    given: tuple[str, ...],
) -> dict[str, _T]:
    found = {}
    for text in given:
        model, __, value = text.rpartition("=")
        try:
            found[model or "*"] = read(value)
        except ValueError:
            raise click.BadParameter(
                f"{text!r} is not {option.metavar}, such as {example}"
            ) from None
    return found


def _price(text: str) -> tuple[float, float]:
    prompt, completion = map(float, text.split(","))
    if not all(0 <= each < math.inf for each in (prompt, completion)):
        raise ValueError(text)
    return prompt, completion


def _window(text: str) -> int:
    unit = {"k": 1000, "m": 1_000_000}.get(text[-1:].lower())
    tokens = int(text[:-1]) * unit if unit else int(text)
    if not 0 < tokens <= sys.maxsize:
        raise ValueError(text)
    return tokens


@click.command()
@options.traffic
@click.option(
    "--price",
    "prices",
    metavar="[MODEL=]INPUT,OUTPUT",
    multiple=True,
    callback=partial(_for_models, _price, "0.5,2"),
    help="The price of a million tokens. In MODEL, * matches any text.",
)
@click.option(
    "--context-window",
    "windows",
    metavar="[MODEL=]TOKENS",
    multiple=True,
    callback=partial(_for_models, _window, "131072 or 128k"),
    help="Estimate how many turns fit in a context of this size. 128k is 128000.",
)
@click.option("--turns", is_flag=True, help="Also list each turn.")
@options.contracts
@options.as_json
def cost(
    paths: tuple[Path, ...],
    prices: dict[str, tuple[float, float]],
    windows: dict[str, int],
    turns: bool,
    contracts: tuple[str, ...],
    as_json: bool,
) -> None:
    """Count reasoning tokens in recorded traffic, and show how fast the context grows."""
    from replay.analysis.tokens import by_model, names
    from replay.cli import output
    from replay.commands.cost import cost_paths
    from replay.commands.seen_endpoints import Unapplied
    from replay.config.contracts import load_contract
    from replay.model.cost import Price
    from replay.report import cost as report

    own = [load_contract(name) for name in contracts]
    unapplied = Unapplied(own)
    with output.Progress() as progress:
        files = list(progress.count(cost_paths(paths, own, unapplied.see)))
    priced = {pattern: Price(*each) for pattern, each in prices.items()}
    models = by_model((turn for file in files for turn in file.turns), priced, windows)
    if as_json:
        click.echo(report.as_json(models, files))
    elif files:
        output.show(report.cost_report(models, files, turns=turns))
    output.warn(unapplied.notes())
    for pattern in {**prices, **windows}:
        if models and not any(names(pattern, each.model) for each in models):
            output.warn([f"no model in this traffic is called {pattern!r}"])
    if any(file.error for file in files):
        sys.exit(2)
    if not models:
        raise Inconclusive("nothing to count: found no answer of a model that hopreplay reads")
