"""What a column holds, as far as its heading and its cells show."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from math import isclose

from ....events import fold
from .date_column import is_a_date
from .grid import Cell, letters_of
from .headings import column_meaning, meaning, place_in, round_number
from .layout import Layout
from .numbers import is_a_figure, is_blank
from .winners import is_mark, names_in

_SAMPLED = 500  # Rows. A proposal needs no more.
_NOT_PLAY = ("total", "subtotal", "winner", "place", "aside", "note")


class Column:
    """`cells` are those of the first rows of play, without totals or repeated headings."""

    def __init__(self, index: int, head: Cell, cells: Sequence[Cell], is_unique: bool) -> None:
        self.index, self.head, self.cells = index, head, cells
        self.key = head.text if head.text and is_unique else letters_of(head.column)
        self.meaning = column_meaning(head.text)
        self.filled = [cell for cell in cells if not is_blank(cell) and not cell.fault]
        self.texts = [fold(cell.text) for cell in self.filled]

    def _mostly(self, count: int) -> bool:
        return count > 0 and 2 * count >= len(self.filled)

    @cached_property
    def has_figures(self) -> bool:
        """A mark for a player who took part counts as one, and so does a formula that gave no value."""
        broken = not self.filled and any(cell.fault for cell in self.cells)
        return broken or self._mostly(sum(is_a_figure(cell) or is_mark(cell) for cell in self.filled))

    @cached_property
    def has_dates(self) -> bool:
        return 2 * sum(map(is_a_date, self.filled)) > len(self.filled)

    @cached_property
    def has_results(self) -> bool:
        """Whether it has places in words, such as `2nd`, or `W` and `L`."""
        return bool(self.filled) and not self.has_figures and all(map(place_in, self.texts))

    @cached_property
    def names(self) -> set[str]:
        return {name for text in self.texts for name in names_in(text)}

    @property
    def has_words(self) -> bool:
        return bool(self.filled) and not (self.has_figures or self.has_dates)

    @cached_property
    def counts_up(self) -> bool:
        """Whether it numbers things: each number is the one before, one more, or 1 again."""
        numbers = [round_number(text) for text in self.texts]
        if not numbers or None in numbers or len(set(numbers)) < 2:
            return False
        return all(after in (before, (before or 0) + 1, 1) for before, after in pairwise(numbers))

    @property
    def numbers_the_rows(self) -> bool:
        return self.counts_up and self.texts[0] in ("0", "1") and len(set(self.texts)) == len(self.cells)

    @cached_property
    def values(self) -> list[float]:
        """Rough, and 0 where there is no plain number."""
        return [_rough(cell.text) for cell in self.cells]


def _rough(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return 0


def has_a_total_row(layout: Layout) -> bool:
    return any(meaning(line[0].text) == "total" for line in layout.lines[1:])


def columns_of(layout: Layout) -> list[Column]:
    head = layout.lines[0]
    headings = [fold(cell.text) for cell in head]
    lines = [line for line in layout.lines[1:] if [fold(cell.text) for cell in line] != headings]
    of_play = [line for line in lines if meaning(next((cell.text for cell in line if cell.text), "")) not in _NOT_PLAY]
    lines = of_play or lines
    columns = [
        Column(index, cell, [line[index] for line in lines[:_SAMPLED]], headings.count(headings[index]) == 1)
        for index, cell in enumerate(head)
    ]
    for column in columns:  # A player who joins late has nothing in the first rows.
        if not column.filled and len(lines) > _SAMPLED:
            column.filled = [line[column.index] for line in lines if not is_blank(line[column.index])][:_SAMPLED]
    return columns


def share_that_adds_up(parts: Sequence[Column], total: Column) -> float:
    """Of the rows, those in which the parts add up to the total."""
    rows = list(zip(total.values, *(part.values for part in parts), strict=True))
    return sum(isclose(sum(values), whole, abs_tol=1e-6) for whole, *values in rows) / len(rows)


def is_derived(column: Column, others: Sequence[Column]) -> bool:
    """Whether it seems to be worked out from the other columns, and so is no player's."""
    if len(set(column.values)) < 2 or not others:
        return False
    rows = list(zip(*(other.values for other in others), strict=True))
    if len(others) > 1 and all(abs(sum(row)) < 1e-6 for row in rows) and any(map(any, rows)):
        return True  # The others' scores cancel out without it.
    formulas = [list(map(sum, rows))] if len(others) > 1 else []
    if len(rows) > 2:
        formulas += [list(accumulate(other.values)) for other in others]
    if len(set(column.values)) > 3 and len(others) > 1:
        formulas += [
            [max(row) for row in rows],
            [max(row) - min(row) for row in rows],
            [row[0] - row[1] for row in rows],
        ]
        formulas += [[sum(row) / len(row) for row in rows]]
    return any(all(isclose(a, b, abs_tol=0.051) for a, b in zip(column.values, each, strict=True)) for each in formulas)
