"""Every way that a turn can go, counted exactly by putting each die to the rule set's own functions."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from math import inf

from ...analysis import Odd
from .church import Church, Outcome, doubled, points_for, search_is_over

FACES = range(1, 7)
ALL = 6**12
"""Searches are weighed in whole parts of this, which none is long enough to split further."""

Dice = tuple[int, ...]
Ending = tuple[Outcome, int]
"""An outcome, and the points that it costs whatever the loot."""


class Escapes:
    """Works out how escapes end.

    `nerve` is what getting away gains, divided by what a catch costs. A thief gives up when going on does not pay.
    """

    def __init__(self, rules: Church) -> None:
        self.rules = rules
        self.priests = Counter(map(sum, product(FACES, repeat=rules.priest_dice)))
        self._steps = cache(self._next_die)
        self.rolling_on = cache(self._rolling_on)
        self.endings = cache(self._endings)

    @cached_property
    def longest(self) -> int:
        @cache
        def after(dice: Dice, priest: int) -> int:
            return 1 + max((after(series, priest) for series in self._steps(dice, priest)[1]), default=0)

        return max(after((), priest) for priest in self.priests)

    @cached_property
    def _whole(self) -> int:
        """The common denominator of the chances of all escapes."""
        return 6**self.longest

    def _next_die(self, dice: Dice, priest: int) -> tuple[list[Ending], list[Dice]]:
        """What the six faces lead to: the endings, and the series that go on."""
        endings: list[Ending] = []
        series: list[Dice] = []
        for rolled in ((*dice, face) for face in FACES):
            if outcome := self.rules.judge(rolled, priest):
                endings.append((outcome, points_for(outcome, 0, rolled)))
            else:
                series.append(tuple(sorted(rolled)))
        return endings, series

    def _rolling_on(self, dice: Dice, priest: int, nerve: float) -> dict[Ending, int]:
        endings, series = self._steps(dice, priest)
        weights: dict[Ending, int] = {}
        for ending in endings:
            weights[ending] = weights.get(ending, 0) + self._whole // 6
        for longer in series:
            for ending, weight in self._from(longer, priest, nerve).items():
                weights[ending] = weights.get(ending, 0) + weight // 6
        return weights

    def _from(self, dice: Dice, priest: int, nerve: float) -> dict[Ending, int]:
        if self.gives_up(dice, priest, nerve):
            return {(Outcome.GIVES_UP, 0): self._whole}
        return self.rolling_on(dice, priest, nerve)

    def gives_up(self, dice: Dice, priest: int, nerve: float) -> bool:
        if nerve == inf or not self.rules.may_give_up:
            return False
        weights = self.rolling_on(dice, priest, nerve)
        return nerve * weights.get((Outcome.GETS_AWAY, 0), 0) <= weights.get((Outcome.CAUGHT, 0), 0)

    def one_look(self, nerve: float) -> Counter[Ending]:
        weights = Counter[Ending]()
        for priest, ways in self.priests.items():
            weights.update({ending: ways * weight for ending, weight in self._from((), priest, nerve).items()})
        return weights

    def _endings(self, nerve: float) -> dict[Ending, Fraction]:
        """Work out how an escape finally ends. Being spotted only restarts the escape, so it is not an ending."""
        weights = self.one_look(nerve)
        del weights[Outcome.SPOTTED, 0]
        return {ending: Fraction(weight, weights.total()) for ending, weight in weights.items()}


@cache
def _searches(most: int) -> dict[Dice, list[tuple[Dice, bool, bool]]]:
    """List each search that can go on, longest first.

    For each next face, give the dice, whether they hold a double, and whether the search is over.
    """
    level, found = [tuple[int, ...]()], dict[Dice, list[tuple[Dice, bool, bool]]]()
    while level:
        for dice in level:
            rolled = [tuple(sorted((*dice, face))) for face in FACES]
            found[dice] = [(longer, doubled(longer), search_is_over(longer, most)) for longer in rolled]
        level = sorted({longer for dice in level for longer, _, over in found[dice] if not over})
    return dict(reversed(found.items()))


def best_search(
    most: int,
    banked: Callable[[int], float],
    woken: Callable[[int], float],
    bold: Callable[[int], bool] = lambda _: False,
) -> tuple[float, set[Dice]]:
    """Return what a search is worth under best play, and the dice on which to roll again.

    The caller says what it is worth to bank a sum, and to wake the priest. Where rolling and stopping are worth the
    same, a sum that is `bold` rolls again.
    """
    worth: dict[Dice, float] = {}
    rolls: set[Dice] = set()
    for dice, faces in _searches(most).items():
        rolling = (
            sum(woken(sum(d)) if double else banked(sum(d)) if over else worth[d] for d, double, over in faces) / 6
        )
        gain = rolling - banked(sum(dice))
        if not dice or gain > 1e-12 or (gain > -1e-12 and bold(sum(dice))):
            rolls.add(dice)
        worth[dice] = rolling if dice in rolls else banked(sum(dice))
    return worth[()], rolls


def search_ends(most: int, rolls: set[Dice]) -> Counter[tuple[int, bool]]:
    """How a search ends, as its sum and whether it doubled, in whole parts of `ALL`."""
    reached, ends = Counter[Dice]({(): ALL}), Counter[tuple[int, bool]]()
    for dice, faces in reversed(_searches(most).items()):
        for longer, double, over in faces if dice in reached else ():
            if over or longer not in rolls:
                ends[sum(longer), double] += reached[dice] // 6
            else:
                reached[longer] += reached[dice] // 6
    return ends


_WAYS_OUT = {
    Outcome.ESCAPES: "Escapes with nothing",
    Outcome.GETS_AWAY: "Gets away with the loot",
    Outcome.LIES_LOW: "Lies low",
    Outcome.DROPS_LOOT: "Drops loot",
    Outcome.FALLS_SHORT: "Falls short",
    Outcome.CAUGHT: "Caught",
}


def _stopping(escapes: Escapes) -> Iterator[Odd]:
    """Find the stopping rule that gives a turn the most points.

    If a thief can get away, a double is worth the loot times the chance of getting away.
    """
    most, kept = escapes.rules.search_dice, escapes.endings(inf).get((Outcome.GETS_AWAY, 0), Fraction(0))
    section = "Stopping best, counting a double as 0"
    if escapes.rules.may_give_up:
        section = "Stopping best, never giving up, and counting a catch as 0 for the turn"
    _, rolls = best_search(most, float, lambda loot: float(kept * loot))
    ends = search_ends(most, rolls).items()
    points = sum(loot * weight * (kept if double else 1) for (loot, double), weight in ends)
    yield Odd(section, "Points from one search", Fraction(points, ALL), "number")
    for held in range(1, min(most, len(FACES) + 1)):
        highest = max((sum(dice) for dice in rolls if len(dice) == held), default=0)
        if any(len(dice) == held and sum(dice) <= highest and dice not in rolls for dice in _searches(most)):
            continue  # The sum alone does not settle it.
        question = f"With {held} {'dice' if held > 1 else 'die'} showing, roll on up to a sum of"
        yield Odd(section, question if highest else f"{question} (never)", Fraction(highest), "number")


def odds(escapes: Escapes) -> Iterator[Odd]:
    searches = _searches(escapes.rules.search_dice)
    for held in sorted({len(dice) for dice in searches if dice}):
        doubles = [double for dice, faces in searches.items() if len(dice) == held for _, double, _ in faces]
        yield Odd("The search", f"A double on die {held + 1}", Fraction(sum(doubles), len(doubles)))
    yield from _stopping(escapes)
    section = "Once the priest wakes"
    if escapes.rules.may_give_up:
        section += ", never giving up"
    missed = escapes.rules.missed_turns
    lying_low = {0: "Lies low", 1: "Misses the next turn"}.get(missed, f"Misses the next {missed} turns")
    for outcome, question in (_WAYS_OUT | {Outcome.LIES_LOW: lying_low}).items():
        if chance := sum(p for (other, _), p in escapes.endings(inf).items() if other is outcome):
            yield Odd(section, question, Fraction(chance))
    look = escapes.one_look(inf)
    if spotted := look[Outcome.SPOTTED, 0]:
        yield Odd(section, "Spotted, each time the priest rolls", Fraction(spotted, look.total()))
    yield Odd(section, "Most dice that one escape takes", Fraction(escapes.longest), "number")
