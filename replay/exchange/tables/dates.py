"""A column of dates, in which one date can settle how the others are read."""

import re
from collections.abc import Iterable
from datetime import date

from ....events import Refusal, quoted
from ...notation.dates import read_date
from ...notation.header import located
from .grid import Cell

_TIME = r"(?:[ T,]+[0-9]{1,2}:[0-9]{2}.*)?"
_ISO = re.compile(rf"([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_TIME}")
_YEAR_LAST = re.compile(rf"([0-9]{{1,2}})[-/.] ?([0-9]{{1,2}})[-/.] ?([0-9]{{4}}|[0-9]{{2}}){_TIME}")
_EXPECTED = "Expected a date such as 2026-03-06."


def is_date(text: str) -> bool:
    return bool(_ISO.fullmatch(text) or _YEAR_LAST.fullmatch(text))


def _day(year: str, month: str, day: str) -> str | None:
    if len(year) == 2:
        year = f"20{year}" if int(year) < 69 else f"19{year}"
    try:
        return date(int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None


def _readings(text: str) -> dict[str, str]:
    """The days that a date in figures could be, by what comes first in it."""
    if not (found := _YEAR_LAST.fullmatch(text)):
        return {}
    first, second, last = found.groups()
    days = {"day": _day(last, second, first), "month": _day(last, first, second)}
    if len(first) == len(last) == 2 and "-" in text:
        days["year"] = _day(first, second, last)
    return {order: day for order, day in days.items() if day}


class Dates:
    def __init__(self, column: Iterable[Cell]) -> None:
        possible = [set(readings) for cell in column if (readings := _readings(cell.text))]
        self._orders = {"day", "month", "year"}.intersection(*possible)
        self.order = next(iter(self._orders)) if len(self._orders) == 1 else ""
        """What comes first, if the column shows it."""

    def read(self, cell: Cell) -> str:
        if not cell.text:
            raise cell.refusal("The date is missing.", _EXPECTED)
        if (found := _ISO.fullmatch(cell.text)) and (day := _day(*found.groups())):
            return day
        if readings := _readings(cell.text):
            days = sorted({day for order, day in readings.items() if order in (self._orders or readings)})
            if len(days) > 1:
                why = f"{quoted(cell.text)} could be {' or '.join(days)}, and the other dates do not settle it."
                raise cell.refusal(why, "Write the dates with the year first, as in 2026-03-06.", ambiguous=True)
            return days[0]
        if is_date(cell.text) or re.fullmatch("[0-9.,]{1,7}", cell.text):
            raise cell.refusal(f"{quoted(cell.text)} is not a date.", _EXPECTED)
        with located(cell.where):
            return read_date(cell.text)


def date_or_nothing(cell: Cell) -> str:
    """For a line above a table, which is kept as it is written if it is not one certain date."""
    try:
        return Dates([cell]).read(cell) if is_date(cell.text) or len(cell.text.split()) in (3, 4) else ""
    except Refusal:
        return ""
