"""`make frameworks`: try each pinned app, and write the confirmed rows in docs/frameworks.md."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from tests.apps import table
from tests.apps.expected import App, Row, Setup, load
from tests.apps.trial import Outcome, try_app


def runs(app: App, row: Row) -> Iterator[tuple[str, Setup, Outcome]]:
    """Each run that the row's cells rest on: its name, its setup and what it should give."""
    locate = Setup(options=["--locate"] if app.pip and row.verdict == "fail" else [])
    for variant, place in zip(app.variants, row.places, strict=False):
        setup = app.extended(row).extended(Setup(arguments=variant))
        found = Outcome(row.verdict, row.contract, tuple(sorted(row.findings)), row.refused, place)
        yield " ".join(variant), setup.extended(locate), found
        if row.findings:
            verdict = row.verdict if row.guard.startswith("not cured") else "pass"
            unrestored = row.guard.startswith(("not cured", "cured, but"))
            behind = Outcome(verdict, None, unrestored=unrestored)
            yield " ".join([*variant, "guard"]), setup.extended(Setup(options=["--guard"])), behind
        if row.fix:
            fixed = setup.extended(row.fix)
            yield " ".join([*variant, "fixed"]), fixed, Outcome("pass", row.contract)


def confirm(app: App, row: Row, scratch: Path, only_guard: bool) -> bool:
    """Make each of the row's runs, print its outcome, and return whether all were as expected."""
    confirmed = True
    for run, setup, expected in runs(app, row):
        if only_guard and expected.unrestored is None:
            continue
        name = " ".join([*app.label(row), run]).strip()
        folder = scratch / re.sub(r"\W+", "-", name).strip("-").lower()
        got = try_app(app, setup, folder)
        click.echo(f"{name}: {got.verdict} {', '.join(got.findings)}")
        if got != expected:
            click.echo(f"  SURPRISE in {folder}\n  expected {expected}\n  got      {got}")
            confirmed = False
    return confirmed


@click.command()
@click.argument("words", nargs=-1)
@click.option("--keep", is_flag=True, help="Keep each run's folder, also with no surprise.")
@click.option("--guard", is_flag=True, help="Make only the runs behind the guard.")
@click.option("--jobs", "-j", default=2, help="How many rows run at once.")
def main(words: tuple[str, ...], keep: bool, guard: bool, jobs: int) -> None:
    """Try the rows whose app, version or dialect holds one of WORDS, or all with none given."""
    rows = [(app, row) for app in sorted(load(), key=lambda a: a.app.lower()) for row in app.rows]
    chosen = [
        (app, row)
        for app, row in rows
        if row.findings or not guard
        if not words or any(word.lower() in " ".join(app.label(row)).lower() for word in words)
    ]
    if not chosen:
        raise click.UsageError(f"No row holds {' or '.join(words)}.")
    scratch = Path(tempfile.mkdtemp(prefix="hopreplay-apps-"))
    labels, confirmed = [app.label(row) for app, row in rows], []
    with ThreadPoolExecutor(jobs) as pool:
        outcomes = pool.map(lambda each: confirm(*each, scratch, guard), chosen)
        for each, as_expected in zip(chosen, outcomes, strict=True):
            if as_expected:  # written at once, so that an interrupted run keeps what it confirmed
                confirmed.append(table.cells(*each))
                page = table.rewrite(table.PAGE.read_text("utf-8"), labels, confirmed[-1:])
                table.PAGE.write_text(page, "utf-8")
    click.echo(f"{len(confirmed)} of {len(chosen)} rows were as expected.")
    surprised = len(confirmed) < len(chosen)
    if keep or surprised:
        click.echo(f"The runs are kept in {scratch}.")
    else:
        shutil.rmtree(scratch)
    sys.exit(surprised)


main()
