"""The offer to throw dice with named faces: some that are known, and some that are drawn blind from a cup."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

from attrs import evolve, field, frozen

from ...events import Entry, RolledNamed, limits
from ..luck import Luck, Rng
from ..wording import dice as dice_in_words
from ..wording import listed
from .base import Chance, Feature, Foul
from .named_dice import NO_KINDS, DieKinds, NamedDice, Names


def _as_dice(dice: Names) -> NamedDice:
    return NamedDice(dice)


@frozen(cache_hash=True)
class Throw(Chance):
    """`dice`, and `draw` more that come blind from the `cup`, as one entry. The rule set's `kinds` are filled in."""

    verb = "roll"
    actor: str
    dice: NamedDice = field(default=NamedDice(), converter=_as_dice)
    draw: int = 0
    cup: NamedDice = field(default=NamedDice(), converter=_as_dice)
    remark: str = ""
    kinds: DieKinds = NO_KINDS

    def __attrs_post_init__(self) -> None:
        if type(self.draw) is not int or not 0 <= self.draw <= len(self.cup):
            raise ValueError(f"a throw cannot draw {self.draw!r:.40} from a cup of {dice_in_words(len(self.cup))}")
        if not 0 < self.count <= limits.DICE:
            raise ValueError(f"a throw takes 1 to {limits.DICE:,} dice, not {self.count}")

    @property
    def count(self) -> int:
        return len(self.dice) + self.draw

    def among(self, kinds: DieKinds) -> "Throw":
        """The same throw in a game with these kinds. Dice that were given as they lay lose their faces."""
        return _among(self, kinds)

    def wanted(self) -> str:
        if not self.kinds.are_several:
            what = dice_in_words(self.count)
        elif not self.dice:
            what = f"{dice_in_words(self.draw)} from the cup"
        else:
            known = [f"{count} {kind}" for kind, count in Counter(self.dice).items()]
            what = listed([*known, f"{self.draw} from the cup"] if self.draw else known)
        return f"{what} ({self.remark})" if self.remark else what

    def _drawn(self, faces: Iterable[str]) -> NamedDice:
        return self.kinds.of(faces) - self.dice

    def has_room_for(self, faces: Iterable[str]) -> bool:
        """Whether these could be among the dice of this throw."""
        drawn = self._drawn(faces)
        return len(drawn) <= self.draw and not drawn - self.cup

    def miscount(self, count: int) -> Foul:
        return Foul(f"{self.actor} rolls {dice_in_words(self.count)} here, not {count}.")

    def check(self, entry: Entry) -> None:
        if type(entry) is not RolledNamed:
            raise Foul(f"{entry.actor} rolls {self.wanted()} here, with named faces.")
        for face in entry.faces:
            if face not in self.kinds.kind_of:
                raise Foul(f'No die shows "{face}".', f"Expected {listed(self.kinds.kind_of, 'or')}.")
        if len(entry.faces) != self.count:
            raise self.miscount(len(entry.faces))
        drawn = self._drawn(entry.faces)
        if len(drawn) != self.draw:
            missing = (self.dice - self.kinds.of(entry.faces))[0]
            raise Foul(f"That roll lacks one {missing} die.", f"Expected: {self.actor} rolls {self.wanted()}.")
        if (extra := drawn - self.cup) and entry.ruling is None:
            why = f"The cup has {self.cup.count(extra[0]) or 'no'} {extra[0]} left, not {drawn.count(extra[0])}."
            raise Foul(why, excuse="it was in the cup")

    def outcome_count(self) -> int:
        return _outcome_count(self)

    def outcomes(self) -> Sequence[tuple[Entry, float]]:
        """The order of the dice does not matter, so the faces of each are sorted."""
        return _outcomes(self)

    def _thrown(self, from_the_cup: Callable[[], float], on_a_die: Callable[[], float]) -> Entry:
        """Each function gives uniform numbers in [0, 1)."""
        cup = list(self.cup)
        drawn = [cup.pop(int(from_the_cup() * len(cup))) for _ in range(self.draw)]
        thrown = (self.kinds.sides[kind] for kind in (*self.dice, *drawn))
        return RolledNamed(self.actor, tuple([sides[int(on_a_die() * len(sides))] for sides in thrown]))

    def sample(self, round_number: int, luck: Luck) -> Entry:
        return self._thrown(
            lambda: luck.chance(round_number, self.actor, "cup"), lambda: luck.chance(round_number, self.actor, "face")
        )

    def cost(self) -> int:
        return 1 + self.count // 8

    def random_entry(self, rng: Rng) -> Entry:
        return self._thrown(rng.random, rng.random)

    def deed(self) -> str:
        return f"roll {self.wanted()}"

    def features(self) -> list[Feature]:
        known: list[Feature] = [("dice", "known", self.dice), ("dice", "cup", self.cup)]
        return [("count", "roll", self.count), *(known if self.kinds.are_several else ())]

    def json(self) -> dict[str, Any]:
        """It is a roll with no numbered sides. The only kind of a game has no name, since that is never said."""
        known, cup = Counter(self.dice), Counter(self.cup)
        kinds = [
            {
                "name": kind if self.kinds.are_several else "",
                "faces": self.kinds.faces(kind),
                "known": known[kind],
                "in_cup": cup[kind],
            }
            for kind in self.kinds.sides
        ]
        roll = {"kind": "roll", "count": self.count, "sides": 0, "pool": False, "only": None}
        return super().json() | roll | {"named": kinds}


@lru_cache(maxsize=4096)
def _among(throw: Throw, kinds: DieKinds) -> Throw:
    return evolve(throw, dice=kinds.of(throw.dice), cup=kinds.of(throw.cup), kinds=kinds)


@lru_cache(maxsize=4096)
def _outcome_count(throw: Throw) -> int:
    known, cup = Counter(throw.dice), Counter(throw.cup)
    by_drawn = Counter({0: 1})
    for kind in known | cup:
        faces, before, by_drawn = len(set(throw.kinds.sides[kind])), by_drawn, Counter[int]()
        for more in range(min(cup[kind], throw.draw) + 1):
            ways = comb(known[kind] + more + faces - 1, faces - 1)
            by_drawn.update({drawn + more: n * ways for drawn, n in before.items() if drawn + more <= throw.draw})
    return by_drawn[throw.draw]


def _falls(sides: Sequence[str], count: int) -> list[tuple[tuple[str, ...], float]]:
    """Each way that so many dice of one kind can fall, with its probability."""
    weights = Counter(sides)

    def chance(faces: tuple[str, ...]) -> float:
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        return orders * prod(weights[face] for face in faces) / len(sides) ** count

    return [(faces, chance(faces)) for faces in combinations_with_replacement(weights, count)]


@lru_cache(maxsize=1024)
def _outcomes(throw: Throw) -> list[tuple[Entry, float]]:
    known, cup, left = Counter(throw.dice), Counter(throw.cup), len(throw.cup)
    # Kind by kind: the faces so far, how many are still to draw, the ways to have drawn them, and their chance.
    partial: list[tuple[tuple[str, ...], int, int, float]] = [((), throw.draw, 1, 1.0)]
    for kind in known | cup:
        left -= cup[kind]
        partial = [
            (faces + fallen, to_draw - more, ways * comb(cup[kind], more), chance * its_chance)
            for faces, to_draw, ways, chance in partial
            for more in range(max(0, to_draw - left), min(cup[kind], to_draw) + 1)
            for fallen, its_chance in _falls(throw.kinds.sides[kind], known[kind] + more)
        ]
    draws = comb(len(throw.cup), throw.draw)
    return [(RolledNamed(throw.actor, tuple(sorted(faces))), ways / draws * p) for faces, _, ways, p in partial]
