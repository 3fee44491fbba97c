"""Best play for points within a turn of Yahtzee or Yatzy, from the solved table."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...analysis import Arrays, Luck
from ...search.node import Node, payoffs
from .handfuls import Dice, Stage, stage_of
from .yahtzee_hands import ALIKE, DICE, HAND_NUMBERS, KEEP_NUMBERS, KEEPS, ROLLS, Array, chances, keeps_within
from .yahtzee_layout import Card, Layout, Place
from .yahtzee_table import unpacked

_EQUAL = 1e-9


class Turn:
    """One turn on one score card. Every worth here is the points still to come."""

    def __init__(self, layout: Layout, to_come: Array, jokers: Array, place: Place) -> None:
        row, column = place
        self._fill_worths = layout.fill_worths(to_come, row, slice(column, column + 1))[:, 0]
        self._fills_of, self._jokers = layout.fills_of, None
        self._filling = self._fill_worths.take(layout.fills_of).max(axis=0)
        if row & layout.joker_bit:
            self._jokers = jokers[row & layout.full_row, layout.filled[column]]
            self._filling[ALIKE] = self._fill_worths.take(self._jokers).max(axis=1) + layout.extra_in(row)
        self._keeping: dict[int, Array] = {}

    def _keeps(self, left: int) -> Array:
        """The worth of each keep, with so many rolls left."""
        if left not in self._keeping:
            hands = self._filling
            if left > 1:
                hands = np.maximum(hands, self._keeps(left - 1).take(keeps_within()).max(axis=0))
            self._keeping[left] = chances().dot(hands)
        return self._keeping[left]

    def worth(self, dice: Dice, left: int) -> float:
        kept = dice if len(dice) < DICE else self.best_keep(dice, left)
        if kept is None:
            return self._filling.item(HAND_NUMBERS[dice])
        return self._keeps(left).item(KEEP_NUMBERS[kept])

    def best_keep(self, dice: Dice, left: int) -> Dice | None:
        """Return the dice to keep, or None if filling a box now is as good."""
        if not left:
            return None
        hand, worths = HAND_NUMBERS[dice], self._keeps(left)
        within = keeps_within()[:, hand]
        own = worths.take(within)
        # The first of equal keeps is taken, and not the one that this machine's rounding happens to favour.
        best: int = within.item((own > own.item(own.argmax()) - _EQUAL).argmax())
        return KEEPS[best] if worths.item(best) > self._filling.item(hand) + _EQUAL else None

    def best_fill(self, dice: Dice) -> int:
        hand = HAND_NUMBERS[dice]
        fills = self._jokers[hand] if self._jokers is not None and hand < ALIKE.stop else self._fills_of[:, hand]
        return fills.item(self._fill_worths.take(fills).argmax())


class YahtzeeSolution:
    """Nobody's play for points depends on anyone else's, so one table serves every seat."""

    def __init__(self, layout: Layout, arrays: Arrays) -> None:
        self.layout, self.rules = layout, layout.rules
        self._to_come, self._jokers = unpacked(arrays["packed"]), arrays["jokers"]
        self._turn = lru_cache(maxsize=2_000)(self._new_turn)

    def _new_turn(self, place: Place) -> Turn:
        return Turn(self.layout, self._to_come, self._jokers, place)

    def to_come(self, card: Card, stage: Stage = ((), ROLLS)) -> float:
        place = self.layout.place(card)
        return self._to_come.item(place) if stage[1] == ROLLS else self._turn(place).worth(*stage)

    def worth(self, node: Node) -> Sequence[float]:
        """Each seat's expected final score. A ruling can change a score or the order of turns, but not a card."""
        rules, table = self.rules, node.referee.table
        worths = payoffs(table, rules, "points")
        for player in rules.playing(table) if node.offers else ():
            stage = stage_of(node.referee.key) if player == node.who else ((), ROLLS)
            worths[rules.players.index(player)] += self.to_come(rules.card(table, player), stage)
        return worths

    def best(self, card: Card, stage: Stage) -> Dice | str:
        """The dice to keep, or the box to fill."""
        turn = self._turn(self.layout.place(card))
        kept = turn.best_keep(*stage)
        return self.layout.fills[turn.best_fill(stage[0])][0] if kept is None else kept

    def play_out(self, card: Card, player: str, round_number: int, luck: Luck) -> int:
        """The points that fill the rest of a card, from this round on, with the dice that the referee would roll."""
        layout, place, total = self.layout, self.layout.place(card), 0
        while not layout.is_full(place):
            turn, dice, left = self._turn(place), (), ROLLS
            kept: Dice | None = ()
            while kept is not None:
                dice, left = tuple(sorted(kept + luck.dice(round_number, player, DICE - len(kept)))), left - 1
                kept = turn.best_keep(dice, left)
            extra = layout.extra_in(place[0]) if len(set(dice)) == 1 else 0
            place, points = layout.after(place, turn.best_fill(dice))
            total, round_number = total + points + extra, round_number + 1
        return total
