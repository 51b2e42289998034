import sys
from pathlib import Path

import click

from replay.cli import options
from replay.errors import Inconclusive

_MOST_FOR_A_PAGE = 64 << 20


@click.command(cls=options.Reporting)
@options.traffic
@options.contracts
@click.option("--join", is_flag=True, help="Read all the files as one log, with one result.")
@options.strict
@click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Read a large log with N processes.",
)
@click.option(
    "--dask", metavar="ADDRESS", help="Read a large log on this Dask scheduler's workers."
)
@options.fail_on
@options.text
@options.html
@options.as_json
def check(
    paths: tuple[Path, ...],
    contracts: tuple[str, ...],
    join: bool,
    strict: bool,
    jobs: int,
    dask: str | None,
    fail_on: str,
    text: bool,
    html: Path | None,
    as_json: bool,
) -> None:
    """Judge traffic that anyone recorded: cassettes, HAR, logs, or one request body.

    It also reads pasted text, such as an error message alone, a curl command or a debug log.
    A FILE of - is standard input.
    """
    from replay.cli import output
    from replay.commands.check import NO_TRAFFIC, StreamOptions, check_joined, check_paths
    from replay.commands.check_stream import Interrupted, interrupted
    from replay.commands.reading import Reading
    from replay.commands.seen_endpoints import Unapplied
    from replay.config.contracts import load_contract
    from replay.files.writing import write_atomically
    from replay.model import Result
    from replay.readers.workers import Workers
    from replay.report import json
    from replay.report.check import check_report, left_out_line

    own = [load_contract(name) for name in contracts]
    readings, unapplied, stopped = list[Reading](), Unapplied(own), 0
    left_out = list[Path]()
    with Workers(jobs, dask).started() as workers, output.Progress() as progress:
        keep = _MOST_FOR_A_PAGE if html else 0
        how = StreamOptions(workers, progress.say, unapplied.note, left_out.append, keep)
        try:
            checked = [check_joined(paths, own, how)] if join else check_paths(paths, own, how)
            for result, session in progress.count(checked):
                readings.append(Reading(result, session if html else None))
        except (KeyboardInterrupt, SystemExit) as stop:
            rest = Result("", "", "inconclusive", file="the files that were not read")
            readings.append(
                Reading(stop.result if isinstance(stop, Interrupted) else interrupted(rest))
            )
            code = getattr(stop.__cause__ or stop, "code", None)
            stopped = code if isinstance(code, int) else 130
    results = [each.result for each in readings]
    if as_json:
        click.echo(json.as_json(results, summary=True, left_out=[*map(str, left_out)]))
    elif results:
        output.show(check_report(results, text=text))
    if left_out and not as_json:
        output.show([left_out_line(left_out)])
    output.warn(unapplied.notes())
    if html:
        from replay.report.html import as_html

        write_atomically(html, as_html("check", readings, contracts, text=text))
    if stopped:
        sys.exit(stopped)
    if not results:
        raise Inconclusive(NO_TRAFFIC)
    code = output.exit_code(results, strict=strict, fail_on=fail_on)
    sys.exit(2 if code == 3 else code)  # here an error is a file that can't be read
