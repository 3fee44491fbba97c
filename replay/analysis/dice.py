"""How fair the real dice look."""

from collections import Counter
from typing import Literal

from attrs import frozen

from ...events import Rolled, fold
from ..logbook import Logbook
from ..report import Report
from .chi_square import LEVEL, chi_square_tail, enough_rolls, holm
from .mains import Progress, mains

_LEAST_A_FACE = 5  # With fewer expected, the chi-square distribution is no guide.
_MOST_SIDES = 100
_ALL = "all"


@frozen
class DiceTest(Report):
    """`p_adjusted` allows for all the tests made at once, by Holm's method. The verdict goes by it."""

    who: str
    sides: int
    rolls: int
    counts: tuple[int, ...]
    chi_square: float
    p: float
    p_adjusted: float
    verdict: Literal["looks fair", "looks biased", "too few rolls to tell"]


@frozen
class Dice(Report):
    games: int
    dice: tuple[DiceTest, ...]


def dice(log: Logbook, *games: str, progress: Progress = None) -> Dice:
    """Test the dice on main, overall and by roller: in these games, or in all that are not archived."""
    names = list({fold(name): name for name in games}.values()) or [g.name for g in log.games() if not g.problem]
    overall: dict[int, Counter[int]] = {}
    by_roller: dict[tuple[int, str], tuple[str, Counter[int]]] = {}
    for spot in mains(log, names, progress):
        for roll in (step.entry for step in spot.timeline.steps[: spot.at] if step.source != "simulated"):
            if isinstance(roll, Rolled) and not roll.short and 1 < roll.sides <= _MOST_SIDES:
                overall.setdefault(roll.sides, Counter()).update(roll.faces)
                by_roller.setdefault((roll.sides, fold(roll.actor)), (roll.actor, Counter()))[1].update(roll.faces)
    groups = [(_ALL, sides, faces) for sides, faces in overall.items()]
    groups += [(who, sides, faces) for (sides, _), (who, faces) in by_roller.items()]
    groups.sort(key=lambda group: (group[1] != 6, group[1]))
    counts = [tuple(faces[face] for face in range(1, sides + 1)) for _, sides, faces in groups]
    values = [sum((len(seen) * n - sum(seen)) ** 2 for n in seen) / max(1, len(seen) * sum(seen)) for seen in counts]
    tails = [chi_square_tail(value, len(seen) - 1) for value, seen in zip(values, counts, strict=True)]
    tests: list[DiceTest] = []
    for (who, sides, _), seen, value, p, adjusted in zip(groups, counts, values, tails, holm(tails), strict=True):
        rolls = sum(seen)
        is_biased = adjusted < LEVEL and rolls >= _LEAST_A_FACE * sides
        is_enough = rolls >= enough_rolls(sides, len(groups))
        verdict = "looks biased" if is_biased else "looks fair" if is_enough else "too few rolls to tell"
        tests.append(DiceTest(who, sides, rolls, seen, value, p, adjusted, verdict))
    return Dice(len(names), tuple(tests))
