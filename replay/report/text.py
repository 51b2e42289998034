"""Aligned lines of styled text, in which nothing from outside can act on the terminal."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from rich.text import Text

_CONTROLS = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def inert(text: str) -> str:
    """Return the text with its control characters escaped. Only line feeds stay."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def styled(text: str, style: str = "") -> Text:
    """Return the text on one line, so that no recorded name can pose as a line of the report."""
    return Text(inert(text).replace("\n", "\\n"), style)


def indented(text: str, style: str = "") -> Text:
    """Return a text of several lines, such as a program's output, with each line indented."""
    return Text(textwrap.indent(inert(text), "  "), style)


def columns(rows: Sequence[Sequence[Text]], indent: str = "") -> Iterator[Text]:
    """Yield the rows, aligned. None is wrapped or cut, so a pipe gets what a terminal does."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        line = Text(indent)
        for cell, width in zip(row, widths, strict=True):
            line += cell + " " * (width - cell.cell_len + 2 * bool(width))
        line.rstrip()
        yield line


def side_by_side(*parts: Text) -> Text:
    """Return the parts of a heading on one line, without those that are empty."""
    return Text("    ").join(filter(None, parts))
