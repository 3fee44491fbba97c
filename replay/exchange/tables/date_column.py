"""Dates in cells."""

import re
from collections.abc import Iterable

from ....events import Refusal, quoted
from ...notation.dates import EXPECTED, is_in_figures, orders_of, read_date
from ...notation.header import located
from .grid import Cell

_TIME_ZONE = re.compile(r" (?:GMT|UTC)[-+].*")
_IN_WORDS = re.compile(r"(?i)(?=.*[0-9]{2}).*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*")


def is_a_date(cell: Cell) -> bool:
    """Whether it looks like one, though it may not be a good one."""
    return is_in_figures(cell.text) or (len(cell.text) < 80 and bool(_IN_WORDS.fullmatch(cell.text)))


def date_orders(column: Iterable[Cell]) -> list[str]:
    """The orders in which all of a column's dates can be read, as in "day-first"."""
    return [f"{order}-first" for order in sorted(orders_of(cell.text for cell in column))]


def date_in(cell: Cell, order: str = "") -> str:
    if cell.fault or not cell.text:
        raise cell.refusal(cell.fault or "The date is missing.", EXPECTED)
    if re.fullmatch("[0-9.,]{1,7}", cell.text) and not is_in_figures(cell.text):
        raise cell.refusal(f"{quoted(cell.text)} is not a date.", EXPECTED)
    with located(cell.where):
        return read_date(_TIME_ZONE.sub("", cell.text), [order.removesuffix("-first")])


def date_or_nothing(cell: Cell) -> str:
    """For a line above a table, which is kept as it is written if it is not one certain date."""
    try:
        return date_in(cell) if is_in_figures(cell.text) or len(cell.text.split()) in (3, 4) else ""
    except Refusal:
        return ""
