"""Where each score card is in a solved table, and where filling a box takes it.

A row is the lower boxes that are filled, as bits, and one more bit once five alike earn a bonus. A column is the upper
boxes that are filled, with their sum. A sum that can no longer earn the upper bonus is as good as one that has earned
it, so they share a column. The last row and the last column stand for a box that may not be filled.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from .. import yahtzee, yatzy
from .yahtzee_hands import ALIKE, HANDS, Array

Card = dict[str, int]
Place = tuple[int, int]
"""A row and a column."""
_BARRED = -1


class Layout:
    """A fill is a box with the points written in it. Only the fills for five alike depend on the rest of the card."""

    def __init__(self, rules: yahtzee.Yahtzee | yatzy.Yatzy) -> None:
        game = yahtzee if isinstance(rules, yahtzee.Yahtzee) else yatzy
        self.rules, self.boxes, self.goal = rules, game.BOXES, game.UPPER_GOAL
        self.upper, self.lower = game.UPPER, game.BOXES[len(game.UPPER) :]
        scored = [rules.choices({}, hand) for hand in HANDS]
        self._points = {box: sorted({0, *(points[box] for points in scored)}) for box in self.boxes}
        self.fills = [(box, points) for box in self.boxes for points in self._points[box]]
        self._numbers = {fill: number for number, fill in enumerate(self.fills)}
        self.fills_of = np.array([[self._numbers[box, points[box]] for points in scored] for box in self.boxes])
        """The number of the fill for each box and each hand."""

        self.full_row, self.bonus_bit = (1 << len(self.lower)) - 1, 1 << len(self.lower)
        self.joker_bit, self.extra = 0, 0
        if isinstance(rules, yahtzee.Yahtzee):
            self.joker_bit = 1 << self.lower.index("yahtzee")
            self.extra = rules.extra({"yahtzee": scored[0]["yahtzee"]}, HANDS[0])
        self.row_count = self.bonus_bit * (2 if self.extra else 1)
        self.rows = [row for row in range(self.row_count) if row & self.joker_bit or not row & self.bonus_bit]
        """The rows that a real card can be in."""
        self._lay_out_rows()
        self._lay_out_columns(game.UPPER_BONUS)

    def _lay_out_rows(self) -> None:
        fills = [(box, points) for box, points in self.fills if box in self.lower]
        bits = np.array([self._row({box: points}) for box, points in fills])
        rows = np.arange(self.row_count)[:, None]
        after = np.where(rows & bits, _BARRED, rows | bits)
        self._rows_after = np.column_stack([after, np.full(self.row_count, _BARRED)])
        self._lower_gains = np.array([*(points for _, points in fills), 0.0])[:, None]

    def _lay_out_columns(self, bonus: int) -> None:
        columns = sorted(self._upper_halves(), key=lambda half: -half[0].bit_count())
        self.filled, sums = np.array(columns).T
        """For each column, `filled` has a bit for each filled upper box. The fullest columns come first."""
        self._columns = np.zeros((1 << len(self.upper), self.goal + 1), int)
        settled = np.flatnonzero(sums == self.goal)
        self._columns[self.filled[settled]] = settled[:, None]
        self._columns[self.filled, sums] = np.arange(len(columns))

        fills = [(1 << self.upper.index(box), points) for box, points in self.fills if box in self.upper]
        bits, points = np.array(fills).T[:, :, None]
        after = np.minimum(sums + points, self.goal)
        self._columns_after = np.where(self.filled & bits, _BARRED, self._columns[self.filled | bits, after])
        self._upper_gains = points + float(bonus) * ((sums < self.goal) & (after == self.goal))

    def _upper_halves(self) -> Iterator[tuple[int, int]]:
        """Each set of upper boxes, with each sum that they can have and that leaves the bonus in doubt."""
        sums = [{0}]
        for box in self.upper:
            sums += [{total + points for total in before for points in self._points[box]} for before in sums]
        for filled, totals in enumerate(sums):
            most = max(sums[-1 - filled])
            yield from ((filled, total) for total in sorted(totals) if self.goal - most <= total < self.goal)
            yield filled, self.goal

    def _row(self, card: Card) -> int:
        row = sum(1 << bit for bit, box in enumerate(self.lower) if box in card)
        return row | self.bonus_bit if self.extra and card.get("yahtzee") else row

    def place(self, card: Card) -> Place:
        filled = sum(1 << bit for bit, box in enumerate(self.upper) if box in card)
        total = sum(card.get(box, 0) for box in self.upper)
        return self._row(card), self._columns.item(filled, min(total, self.goal))

    def after(self, place: Place, fill: int) -> tuple[Place, int]:
        """The next place, and the points with any upper bonus."""
        row, column = place
        if (lower := fill - len(self._upper_gains)) >= 0:
            return (self._rows_after.item(row, lower), column), self.fills[fill][1]
        return (row, self._columns_after.item(fill, column)), int(self._upper_gains.item(fill, column))

    def is_full(self, place: Place) -> bool:
        return place[0] & self.full_row == self.full_row and place[1] == 0

    def extra_in(self, row: int) -> int:
        """What five alike earn besides their box."""
        return self.extra if row & self.bonus_bit else 0

    def fill_worths(self, to_come: Array, row: int, columns: slice) -> Array:
        """For each fill and column, return its points plus all later ones.

        An extra last fill stands for a barred box.
        """
        upper = to_come[row].take(self._columns_after[:, columns]) + self._upper_gains[:, columns]
        lower = to_come[self._rows_after[row], columns] + self._lower_gains
        return np.concatenate([upper, lower])

    def joker_fills(self) -> Array:
        """The fills of five alike once their own box is filled: by lower boxes, upper boxes, face and box."""
        shape = (self.full_row + 1 if self.joker_bit else 0, len(self._columns), ALIKE.stop, len(self.boxes))
        fills = np.full(shape, len(self.fills), np.uint8)
        for row, filled in product(self.rows, range(shape[1])):
            if row & self.joker_bit and row <= self.full_row:
                bits = row << len(self.upper) | filled
                card = {box: 0 for bit, box in enumerate(self.boxes) if bits >> bit & 1}
                for face, hand in enumerate(HANDS[ALIKE]):
                    legal = [self._numbers[fill] for fill in self.rules.choices(card, hand).items()]
                    fills[row, filled, face, : len(legal)] = legal
        return fills
