"""Two-player Pig, solved: for each pair of scores, the chance that the player who begins a turn wins."""

import numpy as np

from ...analysis import Arrays, Progress

_SETTLED = 1e-13


def solve(goal: int, progress: Progress) -> Arrays:
    """A bank raises the sum of the scores, so the sums are solved from the highest down.

    Within one sum, a turn depends only on the turn that follows a 1, and is linear in that while its choices stay
    the same. Each round finds the best choices and then solves the pair of lines, as in Newton's method.
    """
    starts = np.zeros((goal, 2 * goal + 6))  # Whoever faces a rival at the goal has lost.
    guesses = np.full(goal, 0.5)
    sixths = np.full(6, 1 / 6, complex)
    for done, both in enumerate(range(2 * goal - 2, -1, -1)):
        progress(done, 2 * goal - 1)
        own = np.arange(max(0, both - goal + 1), min(goal, both + 1))
        most = goal - int(own[0])
        # The imaginary part is the slope against the worth of a 1. `maximum` goes by the real part and carries it.
        stops = (1 - starts[both - own, own + np.arange(most + 6)[:, None]]).astype(complex)
        chances, change = guesses[own], 1.0
        while change > _SETTLED:
            after_a_one = 1 - chances[::-1]
            worth = stops.copy()
            for points in range(most - 1, -1, -1):
                best = worth[points + 1].copy()
                worth[points + 1] = after_a_one + 1j
                rolled = sixths.dot(worth[points + 1 : points + 7])
                worth[points + 1] = best
                worth[points] = np.maximum(rolled, stops[points]) if points else rolled
            slope = worth[0].imag
            top = worth[0].real + slope * chances[::-1]
            found = (top - slope * top[::-1]) / (1 - slope * slope[::-1])
            chances, change = found, float(np.abs(found - chances).max())
        starts[own, both - own] = guesses[own] = chances
    return {"starts": starts[:, :goal].copy()}
