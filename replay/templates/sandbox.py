"""The child process in which templates are rendered, in Jinja's sandbox as transformers sets it up.

It reads a `Template` on each line of its input, and answers with a line of JSON: the facts, or
why there are none.
"""

import faulthandler
import gc
import json
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import Any, NoReturn

import jinja2
from jinja2 import ext, nodes, parser, sandbox
from jinja2.exceptions import SecurityError
from jinja2.utils import Namespace

from replay import limits
from replay.dialects import template_trials
from replay.errors import InputError
from replay.model import JSON
from replay.model.template import Rendering, Template, TemplateFacts
from replay.templates.facts import find_facts

_ERROR_LENGTH = 300


class _Generation(ext.Extension):
    """The `generation` tag, which marks text for training and prints it unchanged."""

    tags = {"generation"}

    def parse(self, parser: parser.Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endgeneration",), drop_needle=True)
        return nodes.Scope(body).set_lineno(line)


class _Sandbox(sandbox.ImmutableSandboxedEnvironment):
    def unsafe_undefined(self, obj: Any, attribute: str) -> jinja2.Undefined:
        # Jinja would print Python's internals as nothing, and the attempt would go unseen.
        if attribute.startswith("_") or sandbox.is_internal_attribute(obj, attribute):
            raise SecurityError(f"access to attribute {attribute!r} is unsafe")
        return super().unsafe_undefined(obj, attribute)


class _Namespace(Namespace):
    """A namespace that takes no name with a leading underscore, since transformers' takes none."""

    def __init__(self, /, *pairs: Any, **named: Any) -> None:
        Namespace.__init__(self)
        for name, value in dict(*pairs, **named).items():
            self[name] = value

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(name, str) and name.startswith("_"):
            raise SecurityError(f"transformers refuses {name!r} in a namespace: rename it")
        Namespace.__setitem__(self, name, value)


def _tojson(
    value: JSON,
    ensure_ascii: bool = False,
    indent: int | None = None,
    separators: tuple[str, str] | None = None,
    sort_keys: bool = False,
) -> str:
    return json.dumps(
        value, ensure_ascii=ensure_ascii, indent=indent, separators=separators, sort_keys=sort_keys
    )


def _raise_exception(message: str) -> NoReturn:
    raise jinja2.TemplateError(message)


def environment(now: datetime) -> jinja2.Environment:
    """Return transformers' environment. Its clock stands still, so that prompts can be compared."""
    made = _Sandbox(
        trim_blocks=True, lstrip_blocks=True, extensions=[_Generation, ext.loopcontrols]
    )
    made.optimized = False  # folding constants takes longer than it saves in a few renderings
    made.filters["tojson"] = _tojson
    made.globals |= {
        "namespace": _Namespace,
        "raise_exception": _raise_exception,
        "strftime_now": lambda format: now.strftime(format),
    }
    return made


def render(
    template: jinja2.Template,
    tokens: dict[str, str],
    messages: list[JSON],
    tools: list[JSON] | None,
) -> Rendering:
    """Return the prompt with thinking on. What no template may do raises `InputError`."""
    given = {"messages": messages, "tools": tools, "documents": None, "add_generation_prompt": True}
    pieces, size = [], 0
    try:
        for piece in template.generate(tokens | template_trials.THINKING_ON | given):
            pieces.append(piece)
            if (size := size + len(piece)) > limits.TEMPLATE:
                raise InputError(limits.too_large("its prompt", limits.TEMPLATE))
    except (InputError, MemoryError, RecursionError):
        raise
    except (SecurityError, OverflowError) as error:
        raise InputError(f"the sandbox stopped it: {_described(error)}") from None
    except Exception as error:
        return Rendering(error=_described(error), refused=type(error) is jinja2.TemplateError)
    return Rendering("".join(pieces))


def _described(error: Exception) -> str:
    """Return the error's words, after the template's line if that is known."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == "<template>"]
    if isinstance(error, jinja2.TemplateSyntaxError):
        lines = [error.lineno]
    words = str(getattr(error, "message", None) or error)[:_ERROR_LENGTH] or type(error).__name__
    return f"line {lines[-1]}: {words}" if lines else words


def _words(tree: nodes.Template) -> Iterator[str]:
    """Yield the texts and attribute names in a template. Its comments are not among them."""
    for node in tree.find_all((nodes.Const, nodes.TemplateData, nodes.Getattr)):
        yield from (value for _, value in node.iter_fields() if isinstance(value, str))


def _examine(made: jinja2.Environment, template: Template) -> TemplateFacts | str:
    """Return what the template does, or why that can't be found out."""
    try:
        tree = made.parse(template.text)
        words = set(_words(tree))
        return find_facts(partial(render, made.from_string(tree), template.tokens), words)
    except InputError as error:
        return str(error)
    except MemoryError:
        return f"it needs more memory than the limit of {limits.TEMPLATE_MEMORY >> 20} MB"
    except RecursionError:
        return "it nests or calls itself too deeply"
    except Exception as error:
        return f"Jinja can't read it: {_described(error)}"


def main() -> None:
    with suppress(ImportError, ValueError):  # Windows and macOS have no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limits.TEMPLATE_MEMORY, limits.TEMPLATE_MEMORY))
    gc.set_threshold(100_000, 50, 50)
    made = environment(datetime.fromisoformat(sys.argv[1]))
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for line in sys.stdin:
        # This timer is a thread in C. It ends the process even within one huge multiplication,
        # and even if the parent has been killed.
        faulthandler.dump_traceback_later(limits.TEMPLATE_SECONDS, exit=True, file=nowhere)
        found = _examine(made, Template(**json.loads(line)))
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(found if isinstance(found, str) else asdict(found)), flush=True)


if __name__ == "__main__":
    main()
