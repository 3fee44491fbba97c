"""How fair the real dice look."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal

from attrs import frozen

from ...events import Handful, Rolled, Threw, fold
from ...rules.dice import FUDGE, DiceKind, kind_of
from ..logbook import Logbook
from ..report import Report
from ..store.store import Location
from .chi_square import LEVEL, chi_square_tail, enough_rolls, holm
from .main_branches import main_branches

_LEAST_A_FACE = 5  # With fewer expected, the chi-square distribution is no guide.
_MOST_SIDES = 100
_MOST_TOTALS = 200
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
class TotalsTest(Report):
    """`counts` has each total from the `lowest` up, and `expected` what fair dice would give on average."""

    who: str
    dice: str
    rolls: int
    lowest: int
    counts: tuple[int, ...]
    expected: tuple[float, ...]
    chi_square: float
    p: float
    p_adjusted: float
    verdict: Literal["looks fair", "looks biased", "too few rolls to tell"]


@frozen
class Dice(Report):
    games: int
    dice: tuple[DiceTest, ...]
    totals: tuple[TotalsTest, ...] = ()


def _seen_dice(location: Location) -> Iterator[tuple[str, Handful]]:
    """Who rolled what at the table, in the rolls of which every die was seen."""
    for step in location.timeline.steps[: location.at]:
        roll = step.entry
        if step.source == "simulated":
            continue
        if isinstance(roll, Rolled) and not roll.short:
            yield roll.actor, Handful(f"d{roll.sides}", len(roll.faces), roll.faces, None)
        elif isinstance(roll, Threw) and not any(None in handful.faces for handful in roll.dice):
            yield from ((roll.actor, handful) for handful in roll.dice)


def _totals(seen: Sequence[tuple[str, Handful]], usual: DiceKind | None) -> Iterator[tuple[str, DiceKind, int]]:
    """Collect the totals that matter in a game: of its usual dice, of Fudge dice, and of any noted only as a total."""
    summed = {kind_of(handful) for _, handful in seen if handful.total is not None or handful.die == FUDGE}
    if usual and usual.number > 1:
        summed.add(usual)
    summed = {kind for kind in summed if 1 < len(kind.totals) <= _MOST_TOTALS}
    for who, handful in seen if summed else ():
        if (kind := kind_of(handful)) in summed:
            yield who, kind, sum(filter(None, handful.faces)) if handful.total is None else handful.total


def _chances(kind: DiceKind) -> list[float]:
    """Return the chance of each total, lowest first."""
    ways, sides = [1], len(kind.faces)
    for _ in range(kind.number):
        below = [0, *accumulate([*ways, *[0] * (sides - 1)])]
        ways = [below[end] - below[max(0, end - sides)] for end in range(1, len(below))]
    return [count / sides**kind.number for count in ways]


def _totals_tests(groups: Sequence[tuple[str, DiceKind, Counter[int]]]) -> Iterator[TotalsTest]:
    """There is a verdict once even the rarest total is expected often enough."""
    counts = [tuple(seen[total] for total in kind.totals) for _, kind, seen in groups]
    fair = [tuple(chance * seen.total() for chance in _chances(kind)) for _, kind, seen in groups]
    values = [sum((n - e) ** 2 / e for n, e in zip(*pair, strict=True)) for pair in zip(counts, fair, strict=True)]
    tails = [chi_square_tail(value, len(seen) - 1) for value, seen in zip(values, counts, strict=True)]
    for (who, kind, _), seen, expected, *test in zip(groups, counts, fair, values, tails, holm(tails), strict=True):
        value, p, adjusted = test
        verdict = "looks biased" if adjusted < LEVEL else "looks fair"
        if min(expected) < _LEAST_A_FACE:
            verdict = "too few rolls to tell"
        yield TotalsTest(who, str(kind), sum(seen), kind.totals[0], seen, expected, value, p, adjusted, verdict)


def dice(log: Logbook, *games: str) -> Dice:
    """Test the dice on main, overall and by roller: in these games, or in all that are not archived."""
    names = list({fold(name): name for name in games}.values()) or [
        g.name for g in log.games() if not (g.problem or g.simulated)
    ]
    overall: dict[int, Counter[int]] = {}
    by_roller: dict[tuple[int, str], tuple[str, Counter[int]]] = {}
    totals: dict[tuple[DiceKind, str], tuple[str, Counter[int]]] = {}
    for location in main_branches(log, names):
        rolled = list(_seen_dice(location))
        for who, handful in rolled:
            if handful.faces and handful.die != FUDGE and 1 < (sides := int(handful.die[1:])) <= _MOST_SIDES:
                faces = [face for face in handful.faces if face is not None]
                overall.setdefault(sides, Counter()).update(faces)
                by_roller.setdefault((sides, fold(who)), (who, Counter()))[1].update(faces)
        for who, kind, total in _totals(rolled, location.timeline.rules.usual_dice):
            for key, name in (("", _ALL), (fold(who), who)):
                totals.setdefault((kind, key), (name, Counter()))[1][total] += 1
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
    summed = sorted(((who, kind, seen) for (kind, _), (who, seen) in totals.items()), key=lambda group: group[1])
    return Dice(len(names), tuple(tests), tuple(_totals_tests(summed)))
