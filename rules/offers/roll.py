"""Offers of dice: to roll them, or to show how they ended."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

from attrs import frozen

from ...events import Chose, Entry, Rolled, Threw, limits
from ..dice import kind_of
from ..luck import Luck, Rng
from ..wording import dice
from .base import ANYONE, Chance, Decks, Feature, Foul, Offer

ANY_NUMBER = 0
MISCOUNTED = "miscounted"


def _check_throw(throw: Threw) -> None:
    limits.within(sum(handful.count for handful in throw.dice), limits.DICE, "dice a roll")
    for handful in throw.dice:
        kind, total = kind_of(handful), handful.total
        if not kind.faces or handful.count < 1 or len(handful.faces) != (handful.count if total is None else 0):
            raise Foul(f"{kind} cannot be rolled.", "Expected dice with a total, or with a face each.")
        if total is not None and total not in kind.totals:
            advice = f"Expected {kind.totals[0]} to {kind.totals[-1]}, or faces with spaces between them."
            raise Foul(f"{kind} cannot total {total}.", advice)
        for face in handful.faces:
            if face is not None and face not in kind.faces:
                raise Foul(f"A {kind.die} has no {face}.", f"Expected faces from {kind.faces[0]} to {kind.faces[-1]}.")


@lru_cache(maxsize=256)
def _outcomes(actor: str, count: int, sides: int) -> list[tuple[Entry, float]]:
    def chance(faces: tuple[int, ...]) -> float:
        return factorial(count) // prod(map(factorial, Counter(faces).values())) / sides**count

    every = combinations_with_replacement(range(1, sides + 1), count)
    return [(Rolled(actor, faces, sides), chance(faces)) for faces in every]


@frozen
class Roll(Chance):
    """So many dice in one entry.

    A `loose` roll can use any number of dice, so `!` waives its count. So can the roll of a whole `pool`, which may
    also be written short. Any other roll always has `count` dice. If only one face matters, `only` names it.
    With no referee, `ANYONE` may roll `ANY_NUMBER` of dice of any size, and with `any_kind` a `Threw` too.
    """

    verb = "roll"
    actor: str
    count: int = 1
    sides: int = 6
    pool: bool = False
    only: int = 0
    remark: str = ""
    loose: bool = False
    any_kind: bool = False

    def __attrs_post_init__(self) -> None:
        if self.actor != ANYONE and not (type(self.count) is int and 0 < self.count <= limits.DICE and self.sides > 1):
            raise ValueError(
                f"a roll takes 1 to {limits.DICE:,} dice of 2 sides or more, not {self.count!r}d{self.sides}"
            )

    def wanted(self) -> str:
        if self.sides == 6:
            what = dice(self.count) if self.count else "any dice"
        else:
            what = f"{self.count}d{self.sides}" if self.count > 1 else f"a d{self.sides}"
        return f"{what} ({self.remark})" if self.remark else what

    def check(self, entry: Entry) -> None:
        if type(entry) is not Rolled or (self.count and entry.sides != self.sides):
            if type(entry) is Threw and self.any_kind:
                return _check_throw(entry)
            raise Foul(f"{entry.actor} rolls {self.wanted()} here.")
        for face in entry.faces:
            if not 0 < face <= entry.sides:
                raise Foul(f"A d{entry.sides} has no {face}.", f"Expected faces from 1 to {entry.sides}.")
        count = len(entry.faces)
        if count != self.count or entry.short:
            self._check_count(entry, count)
        return None

    def _check_count(self, entry: Rolled, count: int) -> None:
        limits.within(count, limits.DICE, "dice a roll")
        if entry.short and not self.pool:
            raise Foul('This roll cannot be written short with "...".', "Expected every face.")
        if not (count or entry.short):
            raise Foul("The roll has no faces.", f"Expected: {entry.actor} rolls {self.wanted()}.")
        if self.count == ANY_NUMBER or (entry.short and count <= self.count):
            return
        why = f"{entry.actor} rolls {self.wanted()} here, not {count}."
        if not (self.pool or self.loose):
            missing = f"The game cannot go on with fewer: roll {dice(self.count - count)} more, and enter them all."
            raise Foul(why, *([missing] if count < self.count and entry.ruling is not None else []))
        if entry.ruling is None:
            raise Foul(why, excuse=MISCOUNTED, pool=entry.actor if self.pool else "")

    def outcome_count(self) -> int:
        return comb(self.count + self.sides - 1, self.count)

    def outcomes(self) -> Sequence[tuple[Entry, float]]:
        """The order of the dice does not matter, so the faces of each are sorted."""
        return _outcomes(self.actor, self.count, self.sides)

    def sample(self, round_number: int, luck: Luck) -> Entry:
        return Rolled(self.actor, luck.dice(round_number, self.actor, self.count, self.sides), self.sides)

    def cost(self) -> int:
        return 1 + self.count // 32

    def random_entry(self, rng: Rng) -> Entry:
        return Rolled(self.actor, tuple(1 + int(rng.random() * self.sides) for _ in range(self.count)), self.sides)

    def deed(self) -> str:
        return f"roll {self.wanted()}"

    def features(self) -> list[Feature]:
        return [("count", "roll", self.count)]

    def json(self) -> dict[str, Any]:
        fields = super().json() | {"kind": "roll", "count": self.count or None, "sides": self.sides}
        return fields | {"pool": self.pool, "only": self.only or None} | ({"loose": True} if self.loose else {})

    def widest(self, seen: Sequence[Any], decks: Decks) -> Offer:
        count, sides = max(roll.count for roll in seen), max(roll.sides for roll in seen)
        return Roll(ANYONE, count, sides, loose=all(roll.loose for roll in seen))


@frozen
class Show(Offer):
    """The dice that a turn ended with, in place of its rolls. It is no roll, and no choice."""

    verb = "shows"
    optional = True
    is_play = False
    actor: str
    count: int
    sides: int = 6

    def check(self, entry: Entry) -> None:
        faces = [str(face) for face in range(1, self.sides + 1)]
        words = entry.words if type(entry) is Chose and not entry.players else ()
        if len(words) != self.count:
            raise Foul(f"{self.actor} shows {dice(self.count)} here, not {len(words)}.")
        for word in words:
            if word not in faces:
                raise Foul(f"A d{self.sides} has no {word}.", f"Expected faces from 1 to {self.sides}.")

    def faces_of(self, entry: Chose) -> tuple[int, ...]:
        return tuple(map(int, entry.words))

    def random_entry(self, rng: Rng) -> Entry:
        return Chose(self.actor, self.verb, tuple(str(rng.choice(range(1, self.sides + 1))) for _ in range(self.count)))

    def deed(self) -> str:
        return f"show the last {dice(self.count)}"

    def json(self) -> dict[str, Any]:
        return super().json() | {"kind": "show", "count": self.count, "sides": self.sides}
