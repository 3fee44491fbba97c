"""The cells of an `.xlsx` or `.ods` file."""

import io
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal

from ...notation.header import located
from ..tables.grid import Cell, Grid, place
from .delimited import cell_text
from .length import check_length, grid_within_limits
from .package import not_a_workbook, survey, top_of, unpack


def _cell(value: object, row: int, column: int, tab: str) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A spreadsheet shows 15 digits. What is beyond them is the noise of binary fractions.
        return Cell(format(Decimal(f"{value:.15g}"), "f"), row, column, tab, True)
    if isinstance(value, date):
        return Cell((value.date() if isinstance(value, datetime) else value).isoformat(), row, column, tab)
    with located(place(tab, row, column)):
        return Cell(cell_text(str(value)), row, column, tab)


def _cells(rows: Sequence[Sequence[object]], tab: str) -> Iterator[Cell]:
    for row, values in enumerate(rows, 1):
        yield from (_cell(value, row, column, tab) for column, value in enumerate(values, 1) if value != "")


def read_workbook(raw: bytes) -> tuple[list[Grid], list[str]]:
    """A grid for each sheet that has cells, and the names of the hidden sheets, which are not read."""
    parts = unpack(raw)
    if shortened := top_of(parts):
        top, rows = shortened
        for grid in _read(top, unpack(top))[0]:
            check_length(grid, rows)
    return _read(raw, parts)


def _read(raw: bytes, parts: dict[str, bytes]) -> tuple[list[Grid], list[str]]:
    survey(parts)
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]
            shown = [book.get_sheet_by_name(sheet.name) for sheet in sheets if sheet.name not in hidden]
            tabs = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in shown if sheet.height}
    except (CalamineError, ValueError, OverflowError) as error:
        raise not_a_workbook() from error
    named = [(name if len(tabs) > 1 else "", rows) for name, rows in tabs.items()]
    grids = [grid_within_limits(_cells(rows, tab), sum(map(any, rows)), tab) for tab, rows in named]
    return [grid for grid in grids if grid.lines], hidden
