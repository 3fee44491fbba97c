"""Scores in cells, whichever decimal mark the sheet has."""

import re
from collections.abc import Iterable
from fractions import Fraction

from ....events import fold, limits, quoted
from ...notation.dates import is_in_figures
from ...notation.header import located
from ..plays.play import Score
from ..plays.scores import typed_score
from .grid import Cell

_BLANKS = ("", "-", "--", "n/a")
_NUMBER = re.compile(r"[0-9.,]*[0-9]")
_FIGURE = re.compile(r"[-+−–('=.,]* ?[0-9½¼¾][-+−0-9.,/x×* ½¼¾)]*")
_CURRENCY = re.compile(" ?[$€£¥] ?")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SPELLINGS = {
    ".": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?"),
    ",": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?"),
}


def is_blank(cell: Cell) -> bool:
    return fold(cell.text) in _BLANKS


def is_a_figure(cell: Cell) -> bool:
    """Whether it looks like a score, though it may not be a good one."""
    return cell.is_number or bool(_FIGURE.fullmatch(_CURRENCY.sub("", cell.text)) and not is_in_figures(cell.text))


def _marks(number: str) -> list[str]:
    """The decimal marks with which this would be a number."""
    return [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(number)]


def _plain(number: str, mark: str) -> str:
    return number.replace("," if mark == "." else ".", "").replace(",", ".")


def _unrounded(number: str) -> str:
    """A workbook holds a third as 0.333333333333333."""
    if len(number.partition(".")[2]) <= limits.DECIMALS:
        return number
    simple = Fraction(number).limit_denominator(100)
    return str(simple) if abs(simple - Fraction(number)) < 1e-10 else number


def decimal_shown(cells: Iterable[Cell], separator: str) -> str:
    """The decimal mark that the scores show: "point", "comma" or nothing."""
    numbers = {number for cell in cells if not cell.is_number for number in _NUMBER.findall(cell.text)}
    shown = {marks[0] for number in numbers if len(marks := _marks(number)) == 1}
    either = [number for number in numbers if _EITHER.fullmatch(number)]
    # 1,250 is 1250, as in a typed line, unless semicolons say that the sheet is from where commas are decimal marks.
    if not shown and separator != ";" and either and all("," in number for number in either):
        return "point"
    return {".": "point", ",": "comma"}[shown.pop()] if len(shown) == 1 else ""


def needs_a_decimal_mark(cell: Cell) -> bool:
    return not cell.is_number and any(map(_EITHER.fullmatch, _NUMBER.findall(cell.text)))


class Numbers:
    """Reads scores. `1.250` needs the `decimal` mark."""

    def __init__(self, decimal: str) -> None:
        self._mark = "," if decimal == "comma" else "."

    def read(self, cell: Cell) -> Score | None:
        if cell.fault:
            raise cell.refusal(cell.fault)
        if is_blank(cell) or cell.is_merged:
            return None
        if is_in_figures(cell.text):
            raise cell.refusal(f"{quoted(cell.text)} is a date.", "Expected a score, or an empty cell.")
        with located(cell.where):
            if cell.is_number:
                return typed_score(_unrounded(cell.text))
            text = _CURRENCY.sub("", cell.text).removeprefix("'").removeprefix("=")
            if bracketed := re.fullmatch(r"\(([0-9.,]+)\)", text):  # As accounts write a negative number.
                text = f"-{bracketed[1]}"
            return typed_score(_NUMBER.sub(lambda found: self._number(found[0], cell), text))

    def _number(self, number: str, cell: Cell) -> str:
        if not (marks := _marks(number)):
            raise cell.refusal(f"{quoted(cell.text)} is not a score.", "Expected a number, or an empty cell.")
        return _plain(number, self._mark if _EITHER.fullmatch(number) else marks[0])
