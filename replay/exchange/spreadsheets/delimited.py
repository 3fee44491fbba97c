"""The cells of a `.csv` or `.tsv` file, whichever separator it has."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ....events import Refusal
from ...notation.header import located
from ...notation.text import clean
from ..tables.grid import SEPARATORS, Cell, Grid, check_extent, place
from .length import grid_within_limits

_DECLARED = re.compile(r'"?sep=([\t;|,])"?[ \t;,]*(?=[\r\n])', re.IGNORECASE)
_GROUPING_SPACE = re.compile("(?<=[0-9])[\xa0\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_ROWS_SAMPLED = 50


def cell_text(text: str) -> str:
    """A no-break space before three digits is a spreadsheet's mark for thousands, and no gap that somebody typed."""
    return " ".join(clean(_GROUPING_SPACE.sub("", text)).split())


def _records(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _evenness(text: str, separator: str) -> int:
    """How many of the first rows it cuts into the same number of cells, two or more."""
    try:
        widths = Counter(len(row) for row in islice(_records(text, separator, False), _ROWS_SAMPLED) if len(row) > 1)
    except csv.Error:
        return 0
    return max(widths.values(), default=0)


def _filled_rows(text: str, separator: str) -> int:
    """Counting is cheap, so the limits are checked before any cell is made."""
    number = cells = rows = 0
    try:
        for number, record in enumerate(_records(text, separator, True), 1):
            filled = [column for column, raw in enumerate(record, 1) if raw.strip()]
            cells, rows = cells + len(filled), rows + bool(filled)
            with located(place("", number)):
                check_extent(number, filled[-1] if filled else 0, cells)
    except csv.Error as error:
        with located(place("", number + 1)):
            why = "A quoted cell is not closed where it should be, or a cell is far too long."
            raise Refusal("unreadable", why, "Save the file from the spreadsheet again.") from error
    return rows


def _cells(text: str, separator: str) -> Iterator[Cell]:
    for number, record in enumerate(_records(text, separator, True), 1):
        with located(place("", number)):
            row = [Cell(cell_text(raw), number, column) for column, raw in enumerate(record, 1) if raw.strip()]
        yield from row


def read_delimited(text: str) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        start = text[:100_000]
        separator = max(SEPARATORS, key=lambda separator: _evenness(start, separator))
    text = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text)  # Spaces after a closing quote are no fault.
    return grid_within_limits(_cells(text, separator), _filled_rows(text, separator), separator=separator)
