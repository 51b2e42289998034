import sys
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from replay.cli import options
from replay.errors import InfrastructureError

if TYPE_CHECKING:
    from replay.contracts import Contract
    from replay.model.survey import Survey


@click.command()
@click.option("--entry", "-e", metavar="NAME", required=True, help="The endpoint to measure.")
@click.option(
    "--at",
    "versions",
    metavar="VERSION",
    multiple=True,
    callback=options.versions,
    help="Measure this server version. Repeat it to compare versions.",
)
@options.settings
@click.option("--save", type=options.FILE, help="Write what was measured as a contract.")
@options.proof
@options.as_json
@options.config
def probe(
    entry: str,
    versions: list[str],
    settings: tuple[str, ...],
    save: Path | None,
    proof: bool | None,
    as_json: bool,
    config: Path | None,
) -> None:
    """Measure what an endpoint emits, accepts, refuses and silently ignores.

    Always live. It sends 23 small requests a version, and about 5 more for the proofs.
    """
    from replay.cli import output
    from replay.config.yamlfile import SUFFIXES
    from replay.files.writing import refuse_to_overwrite
    from replay.probing import report
    from replay.probing.measuring import survey_endpoint
    from replay.runner.options import Options
    from replay.runner.settings import project_with

    if save and len(versions) > 1:
        raise click.UsageError("a contract describes one version: give --save at most one --at")
    if save and save.suffix.lower() not in SUFFIXES:
        raise click.UsageError("`contract:` loads only .yaml files, so give --save such a name")
    if save:
        refuse_to_overwrite(save, "measured contract")
    project = project_with(config, settings, [entry])
    target = project.select_one(entry)
    with output.Progress(len(versions) or 1) as progress:
        runs = [Options(True, each, proof, progress.say) for each in versions or (None,)]
        surveys = list(progress.count(survey_endpoint(project, target, how) for how in runs))
    if as_json:
        click.echo(report.as_json(surveys))
    else:
        output.show(report.survey_report(surveys))
    if save:
        _save(save, surveys[0], target.contract)
    if any(each.broken for survey in surveys for each in survey.departures):
        sys.exit(1)
    sys.exit(0 if all(each.complete for each in surveys) else InfrastructureError.exit_code)


def _save(path: Path, survey: "Survey", declared: "Contract") -> None:
    from replay.probing.contract import departures, measured_contract, write_contract

    if not survey.complete:
        raise InfrastructureError(f"{path} was not written, since not every trial got an answer")
    contract = measured_contract(survey, declared, path.stem, date.today().isoformat())
    write_contract(path, contract)
    click.echo(f"Wrote {path}. An entry takes it as its `contract`.", err=True)
    if beyond := dict.fromkeys(each.trial for each in departures(survey, contract) if each.broken):
        click.echo(f"No rule can say what happens with: {', '.join(beyond)}.", err=True)
