"""Looking through a workbook's XML before calamine does.

calamine makes room for every cell up to the furthest, whatever that costs. It also gives a broken formula as an empty
cell, and does not say which columns are hidden, or which cells of an `.ods` are merged.
"""

import re

from attrs import Factory, define

from ....events import Refusal, limits
from ...notation.header import located
from ..limits import CELLS, COLUMNS, MB
from ..tables.grid import check_extent, place
from .package import Attributes, Package, is_true, not_a_workbook, walk

_REFERENCE = re.compile(r"([A-Z]{1,7})([0-9]{1,12})")
_MOST_TEXT = 256 * MB
_AN_ERROR = "The cell holds a formula's error, and no value. Mend or clear it."
_NOT_CALCULATED = (
    "The cell holds a formula that was never worked out. "
    "Open the file in a spreadsheet program, recalculate it, and save it again."
)


@define
class Findings:
    """What the survey found in one sheet. Rows and columns count from 1.

    `faults` are by row and then by column. Each of `merges` is a column, its first row and its last.
    """

    faults: dict[int, dict[int, str]] = Factory(dict[int, dict[int, str]])
    hidden_columns: set[int] = Factory(set[int])
    merges: list[tuple[int, int, int]] = Factory(list[tuple[int, int, int]])


def _count(given: Attributes, key: str) -> int:
    return max(1, int(given.get(key, 1)))


class _Survey:
    """Follows the rows and cells of both formats, and refuses at the first that is too far out."""

    def __init__(self, needs_calculating: bool) -> None:
        self.found: dict[str, Findings] = {}
        self._needs_calculating, self._sheet = needs_calculating, Findings()
        self._row = self._column = self._columns_declared = 0
        self._rows_repeated = self._columns_repeated = self._rows_spanned = 1
        self._height = self._width = self._earlier_cells = 0
        self._text = self._longest_text = 0
        self._last_text = ""
        self._has_value = self._has_formula = self._is_error = self._is_a_number = self._has_paragraph = False
        self._zero_formulas: list[tuple[int, int]] = []
        self._has_a_result = False

    def read(self, xml: bytes, sheet: str | None) -> None:
        """`sheet` is the name of the one that this part holds, in an `.xlsx`."""
        self._begin_sheet(sheet)
        walk(xml, self._start, self._end, self._characters)
        # A program that cannot calculate stores 0 for every formula, and asks whoever opens the file to do it.
        for row, column in self._zero_formulas if self._needs_calculating and not self._has_a_result else ():
            self._sheet.faults.setdefault(row, {})[column] = _NOT_CALCULATED
        cells = self._earlier_cells + self._height * self._width
        limits.within(cells * self._longest_text, _MOST_TEXT, "for its cells times the length of its longest text")

    def _begin_sheet(self, name: str | None) -> None:
        self._earlier_cells += self._height * self._width
        self._row = self._height = self._width = self._columns_declared = 0
        self._sheet, self._zero_formulas, self._has_a_result = Findings(), [], False
        if name is not None:
            self.found[name] = self._sheet

    def _characters(self, text: str) -> None:
        self._text += len(text)
        self._last_text = text.strip() or self._last_text

    def _start(self, tag: str, given: Attributes) -> None:
        match tag:
            case "c":
                self._begin_cell(1, False, given.get("t") == "e")
                self._is_a_number = given.get("t", "n") == "n"
                self._move_to(given.get("r", ""))
            case "v" | "is":
                self._has_value, self._text, self._last_text = True, 0, ""
            case "f":
                self._has_formula = True
            case "row":
                self._row, self._column = int(given.get("r", self._row + 1)), 0
            case "col" if is_true(given.get("hidden")):
                self._hide(int(given["min"]), int(given["max"]))
            case "si":
                self._text = 0
            case "sst":
                limits.within(int(given.get("uniqueCount", 0)), CELLS, "cells a file")
            case _:
                self._start_in_ods(tag, given)

    def _start_in_ods(self, tag: str, given: Attributes) -> None:
        match tag:
            case "table-cell" | "covered-table-cell":
                has_value = any(key.startswith("office:") and "value" in key for key in given)
                repeated = _count(given, "table:number-columns-repeated")
                self._begin_cell(repeated, has_value, given.get("calcext:value-type") == "error")
                self._has_formula = "table:formula" in given
                self._rows_spanned = _count(given, "table:number-rows-spanned")
            case "p":
                self._has_paragraph = True
            case "s":
                self._text += _count(given, "text:c")
            case "table-row":
                self._rows_repeated = _count(given, "table:number-rows-repeated")
                self._row, self._column = self._row + self._rows_repeated, 0
            case "table-column":
                first = self._columns_declared + 1
                self._columns_declared += _count(given, "table:number-columns-repeated")
                if given.get("table:visibility", "visible") != "visible":
                    self._hide(first, self._columns_declared)
            case "table":
                self._begin_sheet(given.get("table:name"))
            case _:
                pass

    def _hide(self, first: int, last: int) -> None:
        self._sheet.hidden_columns.update(range(max(1, first), min(last, COLUMNS) + 1))

    def _begin_cell(self, repeated: int, has_value: bool, is_error: bool) -> None:
        self._column, self._columns_repeated, self._text = self._column + repeated, repeated, 0
        self._has_value, self._has_formula, self._is_error = has_value, False, is_error
        self._is_a_number = self._has_paragraph = False

    def _move_to(self, reference: str) -> None:
        if not reference:
            return
        if not (found := _REFERENCE.fullmatch(reference.upper())):
            raise not_a_workbook()
        self._row, self._column = int(found[2]), 0
        for letter in found[1]:
            self._column = self._column * 26 + ord(letter) - ord("A") + 1

    def _end(self, tag: str) -> None:
        if tag == "si":
            self._longest_text = max(self._longest_text, self._text)
        elif tag in ("c", "table-cell", "covered-table-cell") and (
            self._has_value or self._has_formula or self._is_error
        ):
            self._longest_text = max(self._longest_text, self._text)
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            try:
                check_extent(self._height, self._width, self._earlier_cells + self._height * self._width)
            except Refusal:
                with located(place("", self._row, self._column)):
                    raise
            if self._rows_spanned > 1:
                self._sheet.merges.append((self._column, self._row, self._row + self._rows_spanned - 1))
            if self._has_formula or self._is_error:
                self._check_formula()

    def _check_formula(self) -> None:
        """In an `.ods`, a formula whose result is an empty text has a paragraph and no value."""
        if self._is_error:
            self._note_fault(_AN_ERROR)
        elif not (self._has_value or self._has_paragraph) or (self._is_a_number and not self._text):
            self._note_fault(_NOT_CALCULATED)
        elif self._is_a_number and self._last_text == "0":
            self._zero_formulas.append((self._row, self._column))
        else:
            self._has_a_result = True

    def _note_fault(self, fault: str) -> None:
        columns = range(self._column - self._columns_repeated + 1, self._column + 1)
        for row in range(self._row - self._rows_repeated + 1, self._row + 1):
            self._sheet.faults.setdefault(row, {}).update(dict.fromkeys(columns, fault))


def survey(package: Package) -> dict[str, Findings]:
    """Check the limits, and return what was found in each sheet, by its name."""
    surveying = _Survey(package.needs_calculating)
    for name, xml in package.parts.items():
        if name != "mimetype":
            surveying.read(xml, package.sheets.get(name))
    return surveying.found
