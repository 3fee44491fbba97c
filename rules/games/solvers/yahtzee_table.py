"""Yahtzee and Yatzy, solved: the points still to come at the start of a turn, for every card."""

from itertools import pairwise

import numpy as np

from ...analysis import Arrays, Progress
from .yahtzee_hands import ALIKE, ROLLS, Array, averages, with_one_more_roll
from .yahtzee_layout import Layout

_STEPS_A_POINT = 2**16
"""A stored table is rounded to this many steps a point, which is about as fine as the solving is exact."""


def solve(layout: Layout, progress: Progress) -> Arrays:
    """A fill leads to a later row or to a fuller column, so columns that are equally full are solved together."""
    progress(0, len(layout.rows))
    # glibc keeps freed memory only after it has seen a large block freed. Without this, half the time is page faults.
    np.empty(16 << 20, np.uint8)
    jokers = layout.joker_fills()
    to_come = np.zeros((layout.row_count + 1, len(layout.filled) + 1))
    to_come[-1] = to_come[:, -1] = -np.inf
    counts = [int(filled).bit_count() for filled in layout.filled]
    edges = [*sorted(map(counts.index, set(counts))), len(counts)]
    for done, row in enumerate(reversed(layout.rows)):
        progress(done, len(layout.rows))
        for first, end in pairwise(edges):
            if not layout.is_full((row, first)):
                to_come[row, first:end] = _turns(layout, to_come, jokers, row, slice(first, end))
    return {"packed": _packed(to_come), "jokers": jokers}


def _packed(to_come: Array) -> Array:
    """A form that compresses to half the size, because most of its bytes are zeros that stand side by side.

    Each cell is rounded to whole steps, and holds the difference from its neighbours, with the sign in the lowest bit.
    The cells' first bytes come first, then their second bytes, and so on.
    """
    steps = np.rint(to_come[:-1, :-1] * _STEPS_A_POINT).astype(np.int64)
    differences = np.diff(np.diff(steps, axis=0, prepend=0), axis=1, prepend=0)
    cells = np.abs(differences) << 1 | (differences < 0)
    return np.array([(cells >> shift).astype(np.uint8) for shift in range(0, int(cells.max()).bit_length(), 8)])


def unpacked(packed: Array) -> Array:
    """The points to come, by row and column."""
    cells = np.zeros(packed.shape[1:], np.int64)
    for layer in packed[::-1]:
        cells <<= 8
        cells |= layer
    differences = np.where(cells & 1, -(cells >> 1), cells >> 1)
    steps = differences.cumsum(axis=0).cumsum(axis=1)
    return np.pad(steps / _STEPS_A_POINT, (0, 1), constant_values=-np.inf)


def _turns(layout: Layout, to_come: Array, jokers: Array, row: int, columns: slice) -> Array:
    worths = layout.fill_worths(to_come, row, columns)
    # Differences from the best fill are small, so single precision holds them, and it is twice as quick.
    base = worths.max(axis=0)
    worths = (worths - base).astype(np.float32)

    filled = row << len(layout.upper)
    first, *others = (fills for bit, fills in enumerate(layout.fills_of) if not filled >> bit & 1)
    filling = worths.take(first, axis=0)
    for fills in others:
        np.maximum(filling, worths.take(fills, axis=0), out=filling)
    if row & layout.joker_bit:
        legal = jokers[row & layout.full_row, layout.filled[columns]].T
        filling[ALIKE] = worths[legal, np.arange(len(base))].max(axis=0) + layout.extra_in(row)

    hands = filling
    for _ in range(ROLLS - 1):
        hands = with_one_more_roll(hands, filling)
    return base + averages(hands)[0][0]
