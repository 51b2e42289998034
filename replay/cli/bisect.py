import sys
from pathlib import Path

import click

from replay.cli import options
from replay.errors import InfrastructureError


@click.command()
@click.argument("versions", metavar="VERSION VERSION...", nargs=-1, callback=options.versions)
@click.option("--entry", "-e", metavar="NAME", required=True, help="The entry to run.")
@click.option(
    "--scenario", "-s", "names", metavar="NAME", multiple=True, help="Only this scenario."
)
@options.proof
@options.as_json
@options.config
def bisect(
    versions: list[str],
    entry: str,
    names: tuple[str, ...],
    proof: bool | None,
    as_json: bool,
    config: Path | None,
) -> None:
    """Find the server version at which a result changes.

    List image tags or process versions, oldest first. Always live, and nothing is recorded.
    """
    from replay.bisect import report
    from replay.bisect.search import bisect_versions
    from replay.cli import output
    from replay.config.project import load_project
    from replay.runner.options import Options

    if len(versions) < 2:
        raise click.UsageError("give two versions or more, oldest first")
    project = load_project(config)
    scenarios, target = project.scenarios(names), project.select_one(entry)
    with output.Progress() as progress:
        how = Options(live=True, proof=proof, notify=progress.say)
        bisection = bisect_versions(project, scenarios, target, versions, how)
    if as_json:
        click.echo(report.as_json(bisection))
    else:
        output.show(report.bisection_report(bisection))
    if len(bisection.results) < 2:
        sys.exit(InfrastructureError.exit_code)
    sys.exit(1 if bisection.change else 0)
