"""How fair the real dice look."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, Generic, Literal, TypeVar

from attrs import frozen

from ...events import Entry, Handful, Rolled, RolledNamed, Threw, fold
from ...rules.dice import FUDGE, DiceKind, kind_of
from ...rules.offers import face_of
from ..logbook import Logbook
from ..report import Report
from ..store.store import Location
from .chi_square import LEVEL, enough_rolls, fits
from .main_branches import main_branches

_LEAST_A_FACE = 5  # With fewer expected, the chi-square distribution is no guide.
_MOST_SIDES = 100
_MOST_TOTALS = 200
_ALL = "all"

Verdict = Literal["looks fair", "looks biased", "too few rolls to tell"]
_Die = TypeVar("_Die")
_Result = TypeVar("_Result")
_NamedDie = tuple[str, tuple[str, ...]]
"""Its kind, and the face on each of its sides."""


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
    verdict: Verdict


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
    verdict: Verdict


@frozen
class NamedDieTest(Report):
    """`counts` and `expected` have a figure for each of the `faces`. A face may be on several sides."""

    who: str
    die: str
    rolls: int
    faces: tuple[str, ...]
    counts: tuple[int, ...]
    expected: tuple[float, ...]
    chi_square: float
    p: float
    p_adjusted: float
    verdict: Verdict


@frozen
class Dice(Report):
    """`untrusted` names the games whose named dice are left out, since only their rules know their sides."""

    games: int
    dice: tuple[DiceTest, ...]
    totals: tuple[TotalsTest, ...] = ()
    named: tuple[NamedDieTest, ...] = ()
    untrusted: tuple[str, ...] = ()


class _Tally(Generic[_Die, _Result]):
    """How often each die gave each result, overall and by roller."""

    def __init__(self) -> None:
        self._seen: dict[tuple[_Die, str], tuple[str, Counter[_Result]]] = {}

    def add(self, who: str, die: _Die, results: Sequence[_Result]) -> None:
        for key, name in (("", _ALL), (fold(who), who)):
            self._seen.setdefault((die, key), (name, Counter()))[1].update(results)

    def groups(self, order: Callable[[_Die], Any]) -> list[tuple[str, _Die, Counter[_Result]]]:
        return sorted(((who, die, seen) for (die, _), (who, seen) in self._seen.items()), key=lambda g: order(g[1]))


def _real_entries(location: Location) -> Iterator[Entry]:
    return (step.entry for step in location.timeline.steps[: location.at] if step.source != "simulated")


def _seen_dice(location: Location) -> Iterator[tuple[str, Handful]]:
    """Who rolled what at the table, in the rolls of which every die was seen."""
    for roll in _real_entries(location):
        if isinstance(roll, Rolled) and not roll.short:
            yield roll.actor, Handful(f"d{roll.sides}", len(roll.faces), roll.faces, None)
        elif isinstance(roll, Threw) and not any(None in handful.faces for handful in roll.dice):
            yield from ((roll.actor, handful) for handful in roll.dice)


def _named_faces(location: Location) -> Iterator[tuple[str, _NamedDie, str]]:
    """Who threw which face."""
    kinds = location.timeline.rules.die_kinds
    dice = {kind: (kind, tuple(map(face_of, sides))) for kind, sides in kinds.sides.items() if len(set(sides)) > 1}
    for throw in _real_entries(location):
        if isinstance(throw, RolledNamed):
            for thrown in throw.faces:
                if die := dice.get(kinds.kind_of.get(thrown, "")):
                    yield throw.actor, die, face_of(thrown)


def _has_unknown_dice(location: Location) -> bool:
    throws = (entry for entry in _real_entries(location) if isinstance(entry, RolledNamed))
    return not location.timeline.rules.die_kinds.sides and any(throws)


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


def _verdict(adjusted: float, rolls: int, sides: int, tests: int) -> Verdict:
    if adjusted < LEVEL and rolls >= _LEAST_A_FACE * sides:
        return "looks biased"
    return "looks fair" if rolls >= enough_rolls(sides, tests) else "too few rolls to tell"


def _numbered_tests(tally: _Tally[int, int]) -> Iterator[DiceTest]:
    groups = tally.groups(lambda sides: (sides != 6, sides))
    counts = [tuple(seen[face] for face in range(1, sides + 1)) for _, sides, seen in groups]
    fair = [[sum(seen) / len(seen)] * len(seen) for seen in counts]
    for (who, sides, _), seen, fit in zip(groups, counts, fits(counts, fair), strict=True):
        yield DiceTest(who, sides, sum(seen), seen, *fit, _verdict(fit.p_adjusted, sum(seen), sides, len(groups)))


def _named_tests(tally: _Tally[_NamedDie, str]) -> Iterator[NamedDieTest]:
    """A die needs no more rolls than a numbered one with as many sides, since no face of it is any rarer."""
    groups = tally.groups(lambda die: die)
    counts = [tuple(seen[face] for face in Counter(sides)) for _, (_, sides), seen in groups]
    fair = [tuple(seen.total() * n / len(sides) for n in Counter(sides).values()) for _, (_, sides), seen in groups]
    for (who, (kind, sides), _), seen, expected, fit in zip(groups, counts, fair, fits(counts, fair), strict=True):
        verdict = _verdict(fit.p_adjusted, sum(seen), len(sides), len(groups))
        yield NamedDieTest(who, kind, sum(seen), tuple(Counter(sides)), seen, expected, *fit, verdict)


def _totals_tests(tally: _Tally[DiceKind, int]) -> Iterator[TotalsTest]:
    """There is a verdict once even the rarest total is expected often enough."""
    groups = tally.groups(lambda kind: kind)
    counts = [tuple(seen[total] for total in kind.totals) for _, kind, seen in groups]
    fair = [tuple(chance * seen.total() for chance in _chances(kind)) for _, kind, seen in groups]
    for (who, kind, _), seen, expected, fit in zip(groups, counts, fair, fits(counts, fair), strict=True):
        verdict = "looks biased" if fit.p_adjusted < LEVEL else "looks fair"
        if min(expected) < _LEAST_A_FACE:
            verdict = "too few rolls to tell"
        yield TotalsTest(who, str(kind), sum(seen), kind.totals[0], seen, expected, *fit, verdict)


def dice(log: Logbook, *games: str) -> Dice:
    """Test the dice on main, overall and by roller: in these games, or in all that are not archived."""
    names = list({fold(name): name for name in games}.values()) or [
        g.name for g in log.games() if not (g.problem or g.simulated)
    ]
    numbered, totals, named = _Tally[int, int](), _Tally[DiceKind, int](), _Tally[_NamedDie, str]()
    untrusted = list[str]()
    for name, location in zip(names, main_branches(log, names), strict=True):
        rolled = list(_seen_dice(location))
        for who, handful in rolled:
            if handful.faces and handful.die != FUDGE and 1 < (sides := int(handful.die[1:])) <= _MOST_SIDES:
                numbered.add(who, sides, [face for face in handful.faces if face is not None])
        for who, kind, total in _totals(rolled, location.timeline.rules.usual_dice):
            totals.add(who, kind, [total])
        for who, die, face in _named_faces(location):
            named.add(who, die, [face])
        if _has_unknown_dice(location):
            untrusted.append(name)
    tests = tuple(_numbered_tests(numbered)), tuple(_totals_tests(totals)), tuple(_named_tests(named))
    return Dice(len(names), *tests, tuple(untrusted))
