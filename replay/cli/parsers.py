"""`parsers`: judging a server's parsers and template."""

import sys
from pathlib import Path

import click

from replay.cli import options
from replay.errors import InfrastructureError


@click.command(cls=options.Reporting, context_settings={"allow_interspersed_args": False})
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option("--image", metavar="IMAGE", help="Run this image, with COMMAND as its arguments.")
@click.option(
    "--scenario",
    "scenarios",
    metavar="NAME",
    multiple=True,
    help="Try this scenario, file or folder of your own, in place of the built-in turns.",
)
@click.option("--save", is_flag=True, help="Write the entry and its scenarios, for `run`.")
@options.strict
@options.fail_on
@options.text
@options.junit
@options.markdown
@options.html
@options.as_json
def parsers(
    command: tuple[str, ...],
    image: str | None,
    scenarios: tuple[str, ...],
    save: bool,
    strict: bool,
    fail_on: str,
    text: bool,
    junit: Path | None,
    markdown: Path | None,
    html: Path | None,
    as_json: bool,
) -> None:
    """Judge a server's parsers and chat template, with no GPU and no weights.

    COMMAND is your production line, such as `vllm serve MODEL --tool-call-parser NAME`. Only the
    server's engine is replaced.
    """
    if not command[0]:
        raise click.UsageError("the command is empty")
    from replay.baselines.last_run import StoredResult, write_last_try
    from replay.cli import output
    from replay.commands.parsers import Candidate, files_to_save, judge_parsers, refuse_keys
    from replay.files.cassettes import to_document
    from replay.files.writing import write_atomically
    from replay.report.json import as_json as json_report
    from replay.report.terminal import run_report

    candidate = Candidate(command, image, scenarios)
    if save:  # so that a refusal comes before the server has run
        refuse_keys(candidate)
        files_to_save(candidate.entry(), ())
    with output.Progress() as progress:
        judged = judge_parsers(candidate, progress.say)
    results = [each.result for each in judged]
    stored = (
        StoredResult(
            entry=result.entry,
            stem=result.scenario,
            verdict=result.verdict,
            cassette=recording and to_document(recording),
            reason=result.reason,
            command=result.command,
        )
        for result, recording in judged
    )
    try:
        write_last_try(Path(), stored)
    except InfrastructureError as error:
        output.warn([f"{error}, so `bundle` will not have this run"])
    if as_json:
        click.echo(json_report(results))
    else:
        output.show(run_report(results, text=text))
    if junit or markdown or html:
        from replay.commands.reading import Reading
        from replay.report.ci import write_reports

        readings = [Reading(each) for each in results]
        write_reports(readings, junit, markdown, html, text=text, fail_on=fail_on, strict=strict)
    if save and results[0].exchanges:
        tried = [each.scenario for each in results if each.exchanges and not each.coverage.unjudged]
        facts = results[0].provenance
        texts = files_to_save(candidate.entry(facts["model"], facts["contract"]), tried)
        for path, written in texts.items():
            write_atomically(path.resolve(), written, keep_mode=True)
        said = "wrote the entry and its scenarios" if texts else "the entry exists already"
        output.warn([f"{said}. Go on with `hopreplay run --live`, and then `hopreplay accept`"])
    elif save:
        output.warn(["nothing was saved, since no turn could be tried"])
    sys.exit(output.exit_code(results, strict=strict, fail_on=fail_on))
