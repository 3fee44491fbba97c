"""What each number of dice can bring in Farkle, by the game's own scoring."""

from collections import Counter
from fractions import Fraction
from math import ceil, gcd

from ..farkle import DICE as DICE
from ..farkle import Farkle, handfuls
from .handfuls import FACES, Dice, ways_to_roll

Keeps = tuple[tuple[int, int], ...]
"""For each keep that could be the best, its points and the number of dice that it leaves to roll."""


def best_keeps(rules: Farkle, dice: Dice) -> dict[int, Dice]:
    """For each number of dice that can be left to roll, find the keep that scores most."""
    counting = sorted(filter(rules.worth, handfuls(dice)), key=rules.worth)
    return {len(dice) - len(kept) or DICE: kept for kept in counting}


class Rolls:
    def __init__(self, rules: Farkle) -> None:
        self.kinds: dict[int, dict[Keeps, float]] = {}
        """By number of dice, the chance of each kind of roll that is no farkle."""
        self.farkles: dict[int, Fraction] = {}
        self.all_count: dict[int, Fraction] = {}
        self.gains: dict[int, Fraction] = {}
        """The average of a roll's best points, with 0 for a farkle."""
        for count in range(1, DICE + 1):
            ways, every = Counter[Keeps](), len(FACES) ** count
            for dice, orders in ways_to_roll(count).items():
                keeps = sorted((rules.worth(kept), left) for left, kept in best_keeps(rules, dice).items())
                ways[tuple(keeps)] += orders
            self.farkles[count] = Fraction(ways.pop(()), every)
            self.kinds[count] = {keeps: orders / every for keeps, orders in ways.items()}
            self.gains[count] = Fraction(sum(keeps[-1][0] * orders for keeps, orders in ways.items()), every)
            whole = (orders for dice, orders in ways_to_roll(count).items() if rules.worth(dice))
            self.all_count[count] = Fraction(sum(whole), every)
        gains = {gain for kinds in self.kinds.values() for keeps in kinds for gain, _ in keeps}
        self.step, self.most = gcd(*gains), max(gains)
        self.always_stop = ceil(max(self.gains[count] / self.farkles[count] for count in self.kinds))
        """With this many points at stake, any roll risks more than it gains. So does any longer plan."""

    def steps(self, points: int) -> int:
        """Convert points to steps, rounding up. The points at stake are always a whole number of steps."""
        return -(-points // self.step)
