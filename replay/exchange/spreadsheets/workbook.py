"""The cells of an `.xlsx` or `.ods` file."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal

from ....events import limits, quoted
from ...notation.header import located
from ..limits import CELLS
from ..tables.grid import Cell, Grid, letters_of, place
from .delimited import cell_text
from .length import check_length, grid_within_limits
from .package import Package, not_a_workbook, top_of, unpack
from .survey import Findings, survey

Rows = Sequence[Sequence[object]]
_NO_VALUE = "#ERROR"


def _cell(value: object, row: int, column: int, tab: str) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A spreadsheet shows 15 digits. What is beyond them is the noise of binary fractions.
        return Cell(format(Decimal(f"{value:.15g}"), "f"), row, column, tab, True)
    if isinstance(value, date):
        return Cell((value.date() if isinstance(value, datetime) else value).isoformat(), row, column, tab)
    with located(place(tab, row, column)):
        return Cell(cell_text(str(value)), row, column, tab)


def _covered(merges: Sequence[tuple[int, int, int]], height: int) -> dict[int, set[int]]:
    """By row, the columns whose cells are merged with the one above."""
    spans = [(column, range(first + 1, min(last, height) + 1)) for column, first, last in merges]
    limits.within(sum(len(rows) for _, rows in spans), CELLS, "merged cells a sheet")
    covered: dict[int, set[int]] = {}
    for column, rows in spans:
        for row in rows:
            covered.setdefault(row, set()).add(column)
    return covered


def _cells(rows: Rows, found: Findings, tab: str) -> Iterator[Cell]:
    """A row that has nothing but the lower parts of merged cells is empty."""
    height, above = max([len(rows), *found.faults]), dict[int, Cell]()
    covered = _covered(found.merges, height)
    for row in range(1, height + 1):
        under, values = covered.get(row, set()), rows[row - 1] if row <= len(rows) else ()
        unseen = found.hidden_columns | under
        own = {
            column: _cell(value, row, column, tab)
            for column, value in enumerate(values, 1)
            if value != "" and column not in unseen
        }
        for column, fault in found.faults.get(row, {}).items():
            if column not in unseen:
                own[column] = Cell(_NO_VALUE, row, column, tab, fault=fault)
        above = own | {column: above[column]._replace(row=row, is_merged=True) for column in under & above.keys()}
        if any(cell.text for cell in own.values()):
            yield from above.values()


def _hidden_columns(rows: Rows, found: Findings, tab: str) -> Iterator[str]:
    """A sentence for each that has something in it."""
    for column in sorted(found.hidden_columns):
        if first := next((str(row[column - 1]) for row in rows if column <= len(row) and row[column - 1] != ""), ""):
            of_sheet = f" of {quoted(tab)}" if tab else ""
            yield f"The hidden column {letters_of(column)}{of_sheet}, which starts {quoted(first)}, is left out."


def read_workbook(raw: bytes) -> tuple[list[Grid], list[str]]:
    """Return a grid for each visible sheet that has cells, and a sentence for each hidden sheet or column."""
    package = unpack(raw)
    if shortened := top_of(package):
        top, rows = shortened
        for grid in _read(top)[0]:
            check_length(grid, rows)
    return _read(package)


def _read(package: Package) -> tuple[list[Grid], list[str]]:
    findings, tabs = survey(package), list[tuple[str, Rows, Findings]]()
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(package.zipped()) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]
            for name in (sheet.name for sheet in sheets if sheet.name not in hidden):
                sheet = book.get_sheet_by_name(name, load_merged_cells=not package.is_ods)
                found = findings.get(name, Findings())
                merged = () if package.is_ods else sheet.merged_cell_ranges  # The survey finds those of an .ods.
                found.merges += [(left + 1, top + 1, bottom + 1) for (top, left), (bottom, _) in merged]
                if sheet.height:
                    tabs.append((name, sheet.to_python(skip_empty_area=False), found))
    except (CalamineError, ValueError, OverflowError) as error:
        raise not_a_workbook() from error
    grids, left_out = list[Grid](), [f"The hidden sheet {quoted(name)} is left out." for name in hidden]
    for name, rows, found in tabs:
        tab = name if len(tabs) > 1 else ""
        grids.append(grid_within_limits(_cells(rows, found, tab), sum(map(any, rows)), tab))
        left_out += _hidden_columns(rows, found, tab)
    return [grid for grid in grids if grid.lines], left_out
