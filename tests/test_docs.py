"""The manual's links lead somewhere, and its reference has every command and flag."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import click
import cmarkgfm
import pytest
from click.testing import CliRunner

from replay.cli import hopreplay as command_line
from tests.support.folder import ROOT

README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *MANUAL, *sorted(ROOT.glob("examples/*/README.md"))]


class Page(HTMLParser):
    """As GitHub renders it, so that nothing in a code block counts."""

    def __init__(self, path):
        super().__init__()
        self.links, self.anchors, self._text = [], [], ""
        self.feed(cmarkgfm.github_flavored_markdown_to_html(path.read_text("utf-8")))

    def handle_starttag(self, tag, attrs):
        self.links += (urlsplit(value) for name, value in attrs if name in ("href", "src"))
        if re.fullmatch(r"h\d", tag):
            self._text = ""

    def handle_data(self, data):
        self._text += data

    def handle_endtag(self, tag):
        if re.fullmatch(r"h\d", tag):
            self.anchors.append(re.sub(r"[^\w -]", "", self._text.lower()).replace(" ", "-"))


def targets(path):
    for link in Page(path).links:
        if not link.scheme:
            file = (path.parent / unquote(link.path)).resolve() if link.path else path
            yield file, unquote(link.fragment)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(path):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in targets(path)
        if not file.exists() or (anchor and anchor not in Page(file).anchors)
    ]
    assert broken == []


def test_the_readme_links_every_page():
    assert set(MANUAL) - {file for file, _ in targets(README)} == set()


def test_help_lists_every_command_under_the_readmes_situations():
    shown = CliRunner().invoke(command_line, ["--help"]).output
    situations = re.findall(r"^## (I .*)", README.read_text("utf-8"), re.M)
    assert re.findall(r"^(I .*):$", shown, re.M) == situations
    listed = re.findall(r"^  (\w+)  ", shown.partition(situations[0])[2], re.M)
    assert sorted(listed) == sorted(command_line.commands)


def rows(heading):
    """The cells of docs/commands.md's table whose first column has this heading."""
    text = (ROOT / "docs/commands.md").read_text("utf-8")
    table = text.partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return [line.split("|")[1:] for line in table.splitlines()[2:]]


def test_the_reference_lists_the_commands():
    listed = [re.search(r"`(\w+)", usage)[1] for usage, *_ in rows("command")]
    assert sorted(listed) == sorted(command_line.commands)


def test_the_reference_lists_each_flag_on_its_commands_and_says_which_repeat():
    listed = {
        (command, flag, value.endswith("..."))
        for flags, commands, *_ in rows("flag")
        for flag, value in re.findall(r"`(-[\w-]+)([^`]*)`", flags)
        for command in re.findall(r"`(\w+)`", commands)
    }
    real = {
        (name, flag, option.multiple and flag.startswith("--"))
        for name, command in ({"hopreplay": command_line} | command_line.commands).items()
        for option in command.params
        if isinstance(option, click.Option)
        for flag in (*option.opts, *option.secondary_opts)
    }
    assert listed == real
