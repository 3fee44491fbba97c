"""Refusing a table that is far too long from its first rows, before the rest are made into cells."""

from collections.abc import Iterator
from itertools import chain, islice

from ....events import Refusal, limits
from ..limits import PLAYS, SHEET_ROWS
from ..tables.grid import Cell, Grid, grid_of
from ..tables.headings import column_meaning, is_a_seat
from ..tables.layout import layout_of
from ..tables.numbers import is_a_figure

_FIRST_CELLS = 5_000


def check_length(top: Grid, rows: int) -> None:
    """`top` is the start of a grid with at least so many rows. A close call is left to the reader of the whole."""
    try:
        layout = layout_of(top)
    except Refusal:
        return
    # Over figures, a heading such as "Player 1" is a player's name.
    kinds = ["" if is_a_seat(cell.text) else column_meaning(cell.text) for cell in layout.lines[0]]
    below = rows - (len(top.lines) - len(layout.lines)) - 1
    if len(kinds) < 3 or not set(kinds) <= {"", "date", "game", "round", "note", "winner"}:
        return  # A wider row further down would make these rows a title, and a player's column would group them.
    if any(
        not cell.text or not is_a_figure(cell) for kind, cell in zip(kinds, layout.lines[-1], strict=True) if not kind
    ):
        return
    if not {"date", "game"} & set(kinds):
        limits.within(below, SHEET_ROWS, "rows a score sheet")
    elif "round" not in kinds:
        limits.within(below * 4 // 5, PLAYS, "plays a file")  # Some rows may be totals, or headings again.


def grid_within_limits(cells: Iterator[Cell], rows: int, tab: str = "", separator: str = "") -> Grid:
    """Of a table that is too long, only the top, with its refusal."""
    first = list(islice(cells, _FIRST_CELLS)) if rows > SHEET_ROWS else []
    top = grid_of(first, tab, separator)
    try:
        check_length(top, rows)
    except Refusal as refusal:
        return top._replace(too_long=refusal)
    return grid_of(chain(first, cells), tab, separator)
