"""The report files that `run` and `try` write beside what they print."""

from collections.abc import Sequence
from pathlib import Path

from replay.commands.reading import Reading
from replay.files.writing import write_atomically
from replay.report.ci import as_junit, as_markdown
from replay.report.commands import without_conversation


def write_reports(
    readings: Sequence[Reading],
    junit: Path | None,
    markdown: Path | None,
    html: Path | None,
    *,
    text: bool,
    fail_on: str,
    strict: bool = False,
) -> None:
    results = [without_conversation(each).result for each in readings]
    if junit:
        write_atomically(junit, as_junit(results, strict=strict, fail_on=fail_on))
    if markdown:
        write_atomically(markdown, as_markdown(results))
    if html:
        from replay.report.html import as_html

        write_atomically(html, as_html("run", readings, text=text))
