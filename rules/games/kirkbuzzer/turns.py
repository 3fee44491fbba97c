"""Every way that a turn can go, counted exactly by putting each die to the rule set's own functions."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import inf

from ...analysis import Odd
from .church import MOST_DICE, PRIEST_DICE, Church, Outcome, doubled, points_for, search_is_over

FACES = range(1, 7)
ALL = 6**12
"""Escapes are weighed in whole parts of this, which no series of dice is long enough to split further."""

Dice = tuple[int, ...]
Ending = tuple[Outcome, int]
"""An outcome, and the points that it costs whatever the loot."""


class Escapes:
    """`nerve` is what getting away is worth beside what a catch costs. A thief gives up when it does not pay."""

    def __init__(self, rules: Church) -> None:
        self.rules = rules
        self.priests = Counter(map(sum, product(FACES, repeat=PRIEST_DICE * rules.priest_rolls)))
        self.rolling_on = cache(self._rolling_on)
        self.endings = cache(self._endings)

    def _rolling_on(self, dice: Dice, priest: int, nerve: float) -> Counter[Ending]:
        weights = Counter[Ending]()
        for rolled in ((*dice, face) for face in FACES):
            if outcome := self.rules.judge(rolled, priest):
                weights[outcome, points_for(outcome, 0, rolled)] += ALL // 6
            else:
                for ending, weight in self._from(tuple(sorted(rolled)), priest, nerve).items():
                    weights[ending] += weight // 6
        return weights

    def _from(self, dice: Dice, priest: int, nerve: float) -> Counter[Ending]:
        if self.gives_up(dice, priest, nerve):
            return Counter({(Outcome.GIVES_UP, 0): ALL})
        return self.rolling_on(dice, priest, nerve)

    def gives_up(self, dice: Dice, priest: int, nerve: float) -> bool:
        if nerve == inf or not self.rules.may_give_up:
            return False
        weights = self.rolling_on(dice, priest, nerve)
        return nerve * weights[Outcome.GETS_AWAY, 0] <= weights[Outcome.CAUGHT, 0]

    def one_look(self, nerve: float) -> Counter[Ending]:
        weights = Counter[Ending]()
        for priest, ways in self.priests.items():
            weights.update({ending: ways * weight for ending, weight in self._from((), priest, nerve).items()})
        return weights

    def _endings(self, nerve: float) -> dict[Ending, Fraction]:
        """How an escape ends at last. Being spotted only starts it again, so it drops out."""
        weights = self.one_look(nerve)
        del weights[Outcome.SPOTTED, 0]
        return {ending: Fraction(weight, weights.total()) for ending, weight in weights.items()}

    def longest(self) -> int:
        @cache
        def after(dice: Dice, priest: int) -> int:
            open_series = [(*dice, face) for face in FACES if not self.rules.judge((*dice, face), priest)]
            return 1 + max((after(tuple(sorted(series)), priest) for series in open_series), default=0)

        return max(after((), priest) for priest in self.priests)


@cache
def _searches() -> dict[Dice, list[tuple[Dice, bool, bool]]]:
    """Each search that can go on, longest first, with what each face makes of it: dice, double, over."""
    level, found = [tuple[int, ...]()], dict[Dice, list[tuple[Dice, bool, bool]]]()
    while level:
        for dice in level:
            rolled = [tuple(sorted((*dice, face))) for face in FACES]
            found[dice] = [(longer, doubled(longer), search_is_over(longer)) for longer in rolled]
        level = sorted({longer for dice in level for longer, _, over in found[dice] if not over})
    return dict(reversed(found.items()))


def best_search(
    banked: Callable[[int], float], woken: Callable[[int], float], bold: Callable[[int], bool] = lambda _: False
) -> tuple[float, set[Dice]]:
    """A search's worth, given that of banking a sum and of waking the priest, and the searches to roll on.

    Where rolling and stopping are worth the same, a sum that is `bold` rolls on.
    """
    worth: dict[Dice, float] = {}
    rolls: set[Dice] = set()
    for dice, faces in _searches().items():
        rolling = (
            sum(woken(sum(d)) if double else banked(sum(d)) if over else worth[d] for d, double, over in faces) / 6
        )
        gain = rolling - banked(sum(dice))
        if not dice or gain > 1e-12 or (gain > -1e-12 and bold(sum(dice))):
            rolls.add(dice)
        worth[dice] = rolling if dice in rolls else banked(sum(dice))
    return worth[()], rolls


def search_ends(rolls: set[Dice]) -> Counter[tuple[int, bool]]:
    """How a search ends, as its sum and whether it doubled, in whole parts of `ALL`."""
    reached, ends = Counter[Dice]({(): ALL}), Counter[tuple[int, bool]]()
    for dice, faces in reversed(_searches().items()):
        for longer, double, over in faces if dice in reached else ():
            if over or longer not in rolls:
                ends[sum(longer), double] += reached[dice] // 6
            else:
                reached[longer] += reached[dice] // 6
    return ends


_WAYS_OUT = {
    Outcome.ESCAPES: "Escapes with nothing",
    Outcome.GETS_AWAY: "Gets away with the loot",
    Outcome.LIES_LOW: "Misses the next turn",
    Outcome.DROPS_LOOT: "Drops loot",
    Outcome.FALLS_SHORT: "Falls short",
    Outcome.CAUGHT: "Caught",
}


def odds(escapes: Escapes) -> Iterator[Odd]:
    for held in range(1, MOST_DICE):
        doubles = [double for dice, faces in _searches().items() if len(dice) == held for _, double, _ in faces]
        yield Odd("The search", f"A double on die {held + 1}", Fraction(sum(doubles), len(doubles)))
    _, rolls = best_search(float, lambda _: 0.0)
    section = "Stopping best, counting a double as 0"
    points = sum(loot * weight for (loot, double), weight in search_ends(rolls).items() if not double)
    yield Odd(section, "Points from one search", Fraction(points, ALL), "number")
    for held in range(1, MOST_DICE):
        stops = min(sum(dice) for dice in _searches() if len(dice) == held and dice not in rolls) if held > 1 else None
        highest = max((sum(dice) for dice in rolls if len(dice) == held), default=0)
        assert stops is None or highest < stops, "the best rule is a threshold"
        question = f"With {held} {'dice' if held > 1 else 'die'} showing, roll on up to a sum of"
        if not highest:
            question += " (never)"
        yield Odd(section, question, Fraction(highest), "number")
    section = "Once the priest wakes"
    if escapes.rules.may_give_up:
        section += ", never giving up"
    for outcome, question in _WAYS_OUT.items():
        if chance := sum(p for (other, _), p in escapes.endings(inf).items() if other is outcome):
            yield Odd(section, question, Fraction(chance))
    look = escapes.one_look(inf)
    if spotted := look[Outcome.SPOTTED, 0]:
        yield Odd(section, "Spotted, each time the priest rolls", Fraction(spotted, look.total()))
    yield Odd(section, "Most dice that one escape takes", Fraction(escapes.longest()), "number")
