"""A Farkle turn, solved: what one more roll is worth, by the dice and the points at stake."""

import numpy as np

from ...analysis import Arrays, Progress
from .farkle_rolls import DICE, Rolls

_SETTLED = 1e-12
_DIGITS = 12


def solve(rolls: Rolls, needed: int, for_points: bool, progress: Progress) -> Arrays:
    """By number of dice, the worth of rolling them with each number of steps at stake.

    A player may stop with `needed` points, which is worth those points, or 1 if it is not `for_points`. Keeping dice
    leaves fewer, unless it uses them all, so each sweep looks one more set of six ahead, until that changes nothing.
    """
    size = rolls.steps(max(needed, rolls.always_stop) if for_points else needed) + 1
    points = np.arange(size + rolls.steps(rolls.most)) * float(rolls.step)
    stopping = np.where(points >= needed, points if for_points else 1.0, 0.0)
    best = {count: stopping.copy() for count in range(1, DICE + 1)}
    rolling: dict[str, object] = {}
    change, digits = 1.0, 0
    while change > _SETTLED:
        digits = max(digits, int(-np.log10(change)))
        progress(digits, _DIGITS)
        before = best[DICE][:size].copy()
        for count, kinds in rolls.kinds.items():
            total = np.zeros(size)
            for keeps, chance in kinds.items():
                worth, *others = (best[left][rolls.steps(gain) :][:size] for gain, left in keeps)
                for other in others:
                    worth = np.maximum(worth, other)
                total += chance * worth
            rolling[str(count)] = total
            best[count][:size] = np.maximum(total, stopping[:size])
        after = best[DICE][:size]
        change = float(((after - before) / np.maximum(after, np.finfo(float).tiny)).max())
    return rolling
