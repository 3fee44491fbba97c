"""Five dice, and what keeping some and rolling the rest is worth. A hand is five dice, and a keep is fewer."""

from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .handfuls import FACES, ways_to_roll

Array = NDArray[Any]
DICE, ROLLS = 5, 3

# Those with the fewest different faces come first, so those with more than so many are one slice.
_BY_SIZE = [sorted(ways_to_roll(size), key=lambda dice: len(set(dice))) for size in range(DICE + 1)]
_PLACE = {dice: place for sized in _BY_SIZE for place, dice in enumerate(sized)}
HANDS = _BY_SIZE[DICE]
KEEPS = [dice for sized in _BY_SIZE[:DICE] for dice in sized]
HAND_NUMBERS = {dice: number for number, dice in enumerate(HANDS)}
KEEP_NUMBERS = {dice: number for number, dice in enumerate(KEEPS)}
ALIKE = slice(0, len(FACES))
"""The hands of five alike."""


@cache
def _with_one_more(size: int) -> Array:
    """For each face and each handful of this size, find the handful with that die added."""
    return np.array([[_PLACE[tuple(sorted((*dice, face)))] for dice in _BY_SIZE[size]] for face in FACES])


@cache
def _with_one_less(size: int) -> list[Array]:
    """The handfuls of this size without their first face, then those with a second face without that, and so on."""
    columns: list[list[int]] = [[] for _ in range(size)]
    for dice in _BY_SIZE[size]:
        for column, face in zip(columns, dict.fromkeys(dice), strict=False):
            place = dice.index(face)
            column.append(_PLACE[dice[:place] + dice[place + 1 :]])
    return [np.array(column) for column in columns]


def averages(hands: Array) -> list[Array]:
    """Find the worth of each keep, by size, from the worth of each hand. Each column is a different card.

    A keep is worth the average of the six with one more die. That takes 1,260 sums, where a matrix takes 52,920.
    """
    keeps = [hands]
    for size in reversed(range(DICE)):
        first, *others = _with_one_more(size)
        total = keeps[0].take(first, axis=0)
        for grown in others:
            total += keeps[0].take(grown, axis=0)
        total /= len(FACES)
        keeps.insert(0, total)
    return keeps[:DICE]


def with_one_more_roll(hands: Array, filling: Array) -> Array:
    """The worth of each hand: the best of `filling` a box now, and of every keep within it."""
    best = [*averages(hands), filling.copy()]
    for size in range(1, DICE + 1):
        for shrunk in _with_one_less(size):
            part = best[size][-len(shrunk) :]
            np.maximum(part, best[size - 1].take(shrunk, axis=0), out=part)
    return best[DICE]


@cache
def chances() -> Array:
    """The chance of each hand after each keep. For a single card, this matrix is quicker than `averages`."""
    return np.concatenate(averages(np.eye(len(HANDS))))


@cache
def keeps_within() -> Array:
    """A column for each hand: its 31 keeps, some of them alike, with the largest first."""
    sizes = range(DICE - 1, -1, -1)
    rows = [[KEEP_NUMBERS[kept] for size in sizes for kept in combinations(hand, size)] for hand in HANDS]
    return np.array(rows).T.copy()
