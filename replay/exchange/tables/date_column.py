"""A column of dates, in which one date can settle how the others are read."""

import re
from collections.abc import Iterable

from ....events import Refusal, quoted
from ...notation.dates import EXPECTED, is_in_figures, orders_of, read_date
from ...notation.header import located
from .grid import Cell


class Dates:
    def __init__(self, column: Iterable[Cell]) -> None:
        self._orders = orders_of(cell.text for cell in column)
        self.order = next(iter(self._orders)) if len(self._orders) == 1 else ""
        """What comes first, if the column shows it."""

    def read(self, cell: Cell) -> str:
        if not cell.text:
            raise cell.refusal("The date is missing.", EXPECTED)
        if re.fullmatch("[0-9.,]{1,7}", cell.text) and not is_in_figures(cell.text):
            raise cell.refusal(f"{quoted(cell.text)} is not a date.", EXPECTED)
        with located(cell.where):
            return read_date(cell.text, self._orders)


def date_or_nothing(cell: Cell) -> str:
    """For a line above a table, which is kept as it is written if it is not one certain date."""
    try:
        return Dates([cell]).read(cell) if is_in_figures(cell.text) or len(cell.text.split()) in (3, 4) else ""
    except Refusal:
        return ""
