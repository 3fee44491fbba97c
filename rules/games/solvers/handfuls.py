from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import cast

Dice = tuple[int, ...]
"""The faces of some dice, lowest first."""
Stage = tuple[Dice, int]
"""The dice that show or are kept, and the rolls that are left."""
FACES = range(1, 7)


@cache
def ways_to_roll(count: int) -> dict[Dice, int]:
    """Each different roll of so many dice, with the number of orders that it can come in."""
    every = combinations_with_replacement(FACES, count)
    return {dice: factorial(count) // prod(map(factorial, Counter(dice).values())) for dice in every}


def stage_of(key: object) -> Stage:
    """Read the stage from the key that `roll_and_keep` gives the referee."""
    dice, left, _ = cast("tuple[Dice, int, object]", key)
    return dice, left
