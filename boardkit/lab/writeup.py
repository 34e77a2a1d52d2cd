"""How each of the lab's results shows: its answer in one sentence, then tables, then notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .plots import Plot

RULE = "1px solid rgba(128,128,128,.35)"
"""Lines and tints are see-through, and text keeps its colour, to suit light and dark pages."""
CAUTION = "border-left:4px solid #c2640f;background:rgba(194,100,15,.12);padding:.4em .7em"
ROW, COLUMN = ' scope="row"', ' scope="col"'
SMALL = "white-space:nowrap;font-weight:400"


class Cell(NamedTuple):
    """A figure, with its interval in `small` print."""

    text: str
    small: str = ""
    strong: bool = False

    def __str__(self) -> str:
        return f"{self.text} ({self.small})" if self.small else self.text


@dataclass(frozen=True)
class Tabulation:
    """A table. Each row begins with its label. A `stacked` one has its small print underneath."""

    head: Sequence[str | Cell]
    rows: Sequence[Sequence[str | Cell]]
    caption: str = ""
    stacked: bool = False

    def text(self) -> str:
        lines = [[str(cell) for cell in row] for row in (self.head, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        ruled = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join(filter(None, [self.caption, *ruled]))

    def html(self) -> str:
        titles = [title if isinstance(title, Cell) else Cell(title) for title in self.head]
        head = "".join(self._cell("th", t._replace(strong=True), COLUMN) for t in titles)
        rows = "".join(
            f'<tr style="background:none">{self._cell("th", label, ROW)}'
            f"{''.join(self._cell('td', cell) for cell in cells)}</tr>"
            for label, *cells in self.rows
        )
        caption = f'<p style="margin:.8em 0 0">{escape(self.caption)}</p>' * bool(self.caption)
        return (
            f'{caption}<div style="overflow-x:auto"><table style="border-collapse:collapse;'
            f'table-layout:auto;margin:.4em 0 .8em;font-size:inherit">'
            f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>"
        )

    def _cell(self, tag: str, cell: str | Cell, scope: str = "") -> str:
        text, small, strong = cell if isinstance(cell, Cell) else Cell(cell)
        small = small and f'<small style="{SMALL}">({escape(small)})</small>'
        style = (
            f"text-align:left;vertical-align:top;padding:.25em 1.1em .25em 0;border-bottom:{RULE};"
            f"font-weight:{700 if strong else 400}"
        )
        gap = ("<br>" if self.stacked else " ") * bool(small)
        return f'<{tag}{scope} style="{style}">{escape(text)}{gap}{small}</{tag}>'


@dataclass(frozen=True)
class Writeup:
    """`cautions` stand right under the answer, and `notes` are the small print."""

    answer: str
    tables: Sequence[Tabulation] = ()
    cautions: Sequence[str] = ()
    notes: Sequence[str] = ()

    def text(self) -> str:
        parts = [
            "\n".join([self.answer, *self.cautions]),
            *(table.text() for table in self.tables if table.rows),
            "\n".join(self.notes),
        ]
        return "\n\n".join(filter(None, parts))

    def html(self) -> str:
        """It needs no script and no style sheet, and all its words are escaped."""
        parts = [
            f'<p style="font-size:1.15em;margin:.3em 0 .6em"><b>{escape(self.answer)}</b></p>',
            *(f'<p style="{CAUTION};margin:.4em 0">{escape(c)}</p>' for c in self.cautions),
            *(table.html() for table in self.tables if table.rows),
            *(f'<p style="font-size:.9em;margin:.25em 0">{escape(n)}</p>' for n in self.notes),
        ]
        return f'<div class="bk-writeup" style="overflow-wrap:break-word">{"".join(parts)}</div>'


class Shown:
    """A result that prints as its write-up, and shows in a notebook with its plot."""

    def _writeup(self) -> Writeup:
        raise NotImplementedError

    def plot(self) -> "Plot":
        raise NotImplementedError

    @property
    def _has_plot(self) -> bool:
        return True

    def __repr__(self) -> str:
        return self._writeup().text()

    def _repr_html_(self) -> str:
        return self._writeup().html()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        show: Any = display
        writeup = self._writeup()
        show({"text/plain": writeup.text(), "text/html": writeup.html()}, raw=True)
        if self._has_plot:
            show(self.plot())
