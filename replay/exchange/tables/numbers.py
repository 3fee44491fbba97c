"""Scores in cells, whichever decimal mark the sheet has."""

import re
from collections.abc import Iterable
from fractions import Fraction

from ....events import fold, limits, quoted
from ....events.points import points_text
from ...notation.dates import is_in_figures
from ...notation.header import located
from ..plays.play import Score
from ..plays.scores import typed_score
from .grid import Cell

_BLANKS = ("", "-", "--", "n/a")
_NUMBER = re.compile(r"[0-9.,]*[0-9]")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SPELLINGS = {
    ".": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?"),
    ",": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?"),
}


def is_blank(cell: Cell) -> bool:
    return fold(cell.text) in _BLANKS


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


class Numbers:
    """Reads `1.250` by what the sheet's other scores show of its decimal mark."""

    def __init__(self, cells: Iterable[Cell], separator: str) -> None:
        typed = {cell.text for cell in cells if not cell.is_number}
        shown = {marks[0] for text in typed for number in _NUMBER.findall(text) if len(marks := _marks(number)) == 1}
        self.mark = next(iter(shown)) if len(shown) == 1 else ""
        # As in a typed line, unless the sheet comes from where commas are decimal marks.
        self._commas_group = not shown and separator != ";"

    def read(self, cell: Cell) -> Score | None:
        if is_blank(cell):
            return None
        if is_in_figures(cell.text):
            raise cell.refusal(f"{quoted(cell.text)} is a date.", "Expected a score, or an empty cell.")
        with located(cell.where):
            if cell.is_number:
                return typed_score(_unrounded(cell.text))
            text = cell.text.removeprefix("'").removeprefix("=")
            return typed_score(_NUMBER.sub(lambda found: self._number(found[0], cell), text))

    def _number(self, number: str, cell: Cell) -> str:
        if not (marks := _marks(number)):
            raise cell.refusal(f"{quoted(cell.text)} is not a score.", "Expected a number, or an empty cell.")
        if not _EITHER.fullmatch(number):
            return _plain(number, marks[0])
        if self.mark or (self._commas_group and "," in number):
            return _plain(number, self.mark or ".")
        small, large = sorted(Fraction(_plain(number, mark)) for mark in marks)
        why = f"{quoted(cell.text)} could be {large} or {points_text(small)}, and the other scores do not settle it."
        raise cell.refusal(why, "Write thousands with no mark, and decimals with other than 3 places.", ambiguous=True)
