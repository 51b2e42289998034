"""Each module here with a `rows()` is a benchmark. Exits with 1 if a goal is missed."""

import os
import pkgutil
import platform
from importlib import import_module

import click

import benchmarks
from benchmarks.row import Row

_MODULES = [
    import_module(f"benchmarks.{each.name}")
    for each in pkgutil.iter_modules(benchmarks.__path__)
    if not each.name.startswith("_")
]
_BENCHMARKS = {
    each.__name__.removeprefix("benchmarks."): each.rows
    for each in _MODULES
    if hasattr(each, "rows")
}


def _figure(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if abs(value) >= 100 else f"{value:.3g} {unit}"


def _line(row: Row) -> str:
    cells = (
        row.work,
        _figure(row.ours, row.unit),
        f"{row.peer}: {_figure(row.theirs, row.unit)}",
        f"{row.ratio:.2f}×{' as fast' if row.speedup else ''}",
        f"{row.bound} {row.goal:g}×",
        "yes" if row.holds else "**no**",
    )
    return f"| {' | '.join(cells)} |"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(_BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all of them, and print a Markdown table."""
    system = f"{platform.system()} {platform.machine()}"
    click.echo(f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    click.echo("| work | hopreplay | against | ratio | goal | holds |\n|---|---|---|---|---|---|")
    missed = False
    for name in names or _BENCHMARKS:
        for row in _BENCHMARKS[name]():
            click.echo(_line(row))
            missed |= not row.holds
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
