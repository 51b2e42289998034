"""`template`: judge chat templates, with no server and no weights."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from replay.analysis.templates.verdict import judge
from replay.errors import InputError
from replay.model.template import TemplateResult
from replay.processes.template_renderer import TemplateRenderer
from replay.readers.templates import read_template, template_paths


def judge_templates(paths: Iterable[Path]) -> Iterator[TemplateResult]:
    """Yield a result for each template. One that can't be read or rendered is an `error`."""
    with TemplateRenderer() as renderer:
        for path in (each for given in paths for each in template_paths(given)):
            template = None
            try:
                template = read_template(path)
                yield judge(str(path), template, renderer.examine(template))
            except (InputError, OSError) as error:
                yield TemplateResult(str(path), "error", template, reason=str(error))
