"""A spreadsheet's cells, each of which knows its place."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....events import Refusal, limits
from ..limits import CELLS, COLUMNS, ROWS

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}


def letters_of(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def place(tab: str, row: int, column: int = 0) -> str:
    parts = [tab and f'sheet "{tab}"', f"row {row}", f"column {letters_of(column)}" if column else ""]
    return ", ".join(filter(None, parts))


class Cell(NamedTuple):
    """`is_number` says that a workbook held a number, so that its text has one reading.

    A cell that `is_merged` lies under the one above it, and repeats its text. One with a `fault` has no usable value,
    which matters only if it is read.
    """

    text: str
    row: int
    column: int
    tab: str = ""
    is_number: bool = False
    is_merged: bool = False
    fault: str = ""

    @property
    def where(self) -> str:
        return place(self.tab, self.row, self.column)

    @property
    def row_place(self) -> str:
        return place(self.tab, self.row)

    def refusal(self, why: str, *advice: str, ambiguous: bool = False) -> Refusal:
        refusal = Refusal("ambiguous" if ambiguous else "unreadable", why, *advice)
        refusal.where = self.where
        return refusal


Line = Sequence[Cell]


class Grid(NamedTuple):
    """Lines of one length, with no empty row or column. A workbook has no `separator`."""

    lines: list[Line]
    tab: str = ""
    separator: str = ""
    too_long: Refusal | None = None


def check_extent(rows: int, columns: int, cells: int) -> None:
    limits.within(rows, ROWS, "rows a sheet")
    limits.within(columns, COLUMNS, "columns a sheet")
    limits.within(cells, CELLS, "cells a file, empty ones among the others included")


def grid_of(cells: Iterable[Cell], tab: str = "", separator: str = "") -> Grid:
    filled = {(cell.row, cell.column): cell for cell in cells if cell.text}
    rows, columns = sorted({row for row, _ in filled}), sorted({column for _, column in filled})
    check_extent(len(rows), len(columns), len(rows) * len(columns))
    lines: list[Line] = [
        [filled.get((row, column)) or Cell("", row, column, tab) for column in columns] for row in rows
    ]
    return Grid(lines, tab, separator)
