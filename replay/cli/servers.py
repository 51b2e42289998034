"""`template`, `probe` and `bisect`: finding out what a server does with state, and since when."""

import sys
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from replay.cli import options
from replay.errors import InfrastructureError


@click.command()
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@options.fail_on
@options.as_json
def template(paths: tuple[Path, ...], fail_on: str, as_json: bool) -> None:
    """Say what a chat template does with returned reasoning, with no server or weights.

    A PATH is a Jinja file, a tokenizer_config.json, a model's folder or a GGUF file.
    Exactly two templates are also compared.
    """
    from replay.cli import output
    from replay.templates import report
    from replay.templates.judging import judge_templates
    from replay.templates.verdict import compare

    with output.Progress() as progress:
        results = list(progress.count(judge_templates(paths)))
    if as_json:
        click.echo(report.as_json(results, compare(results)))
    else:
        output.show(report.template_report(results, compare(results)))
    verdicts = {each.verdict for each in results}
    if "fail" in verdicts or (fail_on == "warning" and any(each.findings for each in results)):
        sys.exit(1)
    sys.exit(2 if "error" in verdicts else 4 if "inconclusive" in verdicts else 0)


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
    from replay.bisect import as_json as as_document
    from replay.bisect import bisect_versions, bisection_report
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
        click.echo(as_document(bisection))
    else:
        output.show(bisection_report(bisection))
    if len(bisection.results) < 2:
        sys.exit(InfrastructureError.exit_code)
    sys.exit(1 if bisection.change else 0)
