import sys
from pathlib import Path

import click

from replay.cli import options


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
