"""`template`: judge chat templates, with no server and no weights."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from replay.analysis.templates.verdict import judge
from replay.errors import InputError
from replay.model.template import Template, TemplateResult
from replay.processes.template_renderer import examine
from replay.readers.templates import read_template, template_paths


def judge_templates(paths: Iterable[Path]) -> Iterator[TemplateResult]:
    """Yield a result for each template. One that can't be read or rendered is an `error`."""
    found = [(str(path), _read(path)) for given in paths for path in template_paths(given)]
    with closing(examine([each for _, each in found if isinstance(each, Template)])) as answers:
        for file, template in found:
            if isinstance(template, str):
                yield TemplateResult(file, "error", reason=template)
            elif isinstance(facts := next(answers), str):
                yield TemplateResult(file, "error", template, reason=facts)
            else:
                yield judge(file, template, facts)


def _read(path: Path) -> Template | str:
    """Return the template, or why it can't be read."""
    try:
        return read_template(path)
    except (InputError, OSError) as error:
        return str(error)
