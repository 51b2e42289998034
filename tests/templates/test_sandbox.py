"""A template that runs wild is one `error`, and the others are still judged."""

import sys

import pytest

from tests.support.folder import Folder
from tests.templates.written import GOOD, variant

LOOP = "{% for a in range(99999) %}{% for b in range(99999) %}BODY{% endfor %}{% endfor %}"
WILD = {
    "loop": (LOOP.replace("BODY", ""), "did not end"),
    "output": (LOOP.replace("BODY", "words " * 99), "larger than the limit of 1 MB"),
    "memory": ("{{ 'x' * 10 ** 10 }}", "more memory" if sys.platform == "linux" else ""),
    "range": ("{{ range(10 ** 9) }}", "the sandbox stopped it"),
    "recursion": ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "too deeply"),
    "internals": ("{{ ''.__class__ }}" + GOOD, "the sandbox stopped it"),
    "globals": ("{{ raise_exception | attr('__globals__') }}" + GOOD, "the sandbox stopped it"),
    "only in calls": (variant("call.function.name", "call.__class__"), "the sandbox stopped it"),
    "mutation": ("{{ messages.append(1) }}" + GOOD, "the sandbox stopped it"),
    "include": ("{% include 'good' %}", "no loader"),
    "syntax": ("a\n{% endfor %}", "line 2"),
    "long": ("x" * (1 << 20) + "x", "larger than the limit of 1 MB"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("wild"))
    for name, (text, _) in WILD.items():
        folder.write(name, text)
    folder.write("good", GOOD)
    run = folder.call("template", "--json", *WILD, "good")
    return {each["file"]: each for each in run.results}


def test_each_is_an_error_that_says_why_and_the_next_is_judged(results):
    for name, (_, words) in WILD.items():
        assert results[name]["verdict"] == "error", name
        assert words in results[name]["reason"], name
    assert results["good"]["verdict"] == "pass"


def test_a_template_cannot_act_on_the_terminal(folder):
    words = "\x1b[2J\x07[red]\\n9 pass"
    folder.write("a", words + variant("or ''", f"or raise_exception('{words}')"))
    folder.write("b", GOOD)
    out = folder.call("template", "a", "b").out
    assert out.count("\\x1b[2J\\x07[red]\\n9 pass") >= 2
    assert "\x1b" not in out and "\n9 pass" not in out


def test_python_files_in_the_models_folder_are_not_imported(folder):
    folder.write("chat_template.jinja", GOOD)
    folder.write("jinja2.py", "raise SystemExit(9)")
    assert folder.call("template", ".").code == 0
