"""The fact that has a number for each player, such as the tricks that each took."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...events import Chose, Entry, limits
from ..luck import Rng
from ..wording import listed
from .base import ANYONE, Decks, Foul, Offer
from .choose import Fact


class Figures(Fact):
    """A fact with one number for each of `players`, in that order. Each is in `bounds`.

    They must add up to `total`, if there is one. They may add up to `not_total` only by a ruling.
    """

    __slots__ = ("bounds", "not_total", "players", "total")
    players: tuple[str, ...]
    bounds: range
    total: int | None
    not_total: int | None

    def __init__(
        self,
        actor: str,
        verb: str,
        players: Iterable[str],
        bounds: range,
        total: int | None = None,
        not_total: int | None = None,
    ) -> None:
        names = limits.as_tuple(players)
        if not (names and type(bounds) is range and bounds and bounds.step == 1):
            raise ValueError(f'"{verb}" needs some players, and bounds such as range(14) for 0 to 13')
        super().__init__(actor, verb, bounds)
        least, most = len(names) * bounds[0], len(names) * bounds[-1]
        if total is not None and not (type(total) is int and least <= total <= most):
            raise ValueError(f'the figures of "{verb}" add up to between {least} and {most}, and never to {total!r}')
        if not_total is not None and (type(not_total) is not int or not_total == total or least == not_total == most):
            raise ValueError(f'the figures of "{verb}" cannot avoid a total of {not_total!r}')
        for name, value in (("players", names), ("bounds", bounds), ("total", total), ("not_total", not_total)):
            object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return Figures, (self.actor, self.verb, self.players, self.bounds, self.total, self.not_total)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figures) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())

    def check(self, entry: Entry) -> None:
        words = entry.words if type(entry) is Chose and not entry.players else ()
        each = f"Expected a number from {self.bounds[0]} to {self.bounds[-1]} for each of {listed(self.players)}."
        if len(words) != len(self.players):
            raise Foul(f'"{self.verb}" needs {len(self.players)} numbers, not {len(words)}.', each)
        for player, word in zip(self.players, words, strict=True):
            if word not in self.choices:
                raise Foul(f'"{self.verb}" cannot be {word} for {player}.', each)
        found, written = sum(map(int, words)), " + ".join(words)
        if self.total not in (None, found):
            raise Foul(f'"{self.verb}" must add up to {self.total}, but {written} is {found}.')
        if found == self.not_total and entry.ruling is None:
            raise Foul(f'"{self.verb}" may not add up to {found}, as {written} does.', excuse="allowed")

    def _random_numbers(self, rng: Rng) -> list[int]:
        if self.total is None:
            return [rng.choice(self.bounds) for _ in self.players]
        numbers, left = list[int](), self.total
        for to_come in reversed(range(len(self.players))):
            least, most = left - to_come * self.bounds[-1], left - to_come * self.bounds[0]
            numbers.append(rng.choice(range(max(least, self.bounds[0]), min(most, self.bounds[-1]) + 1)))
            left -= numbers[-1]
        return rng.sample(numbers, len(numbers))

    def random_entry(self, rng: Rng) -> Entry:
        while sum(numbers := self._random_numbers(rng)) == self.not_total:
            pass
        return Chose(self.actor, self.verb, tuple(map(str, numbers)))

    def completions(self) -> Iterable[str]:
        return [self.verb]

    def json(self) -> dict[str, Any]:
        bounds = {"least": self.bounds[0], "most": self.bounds[-1], "total": self.total, "not_total": self.not_total}
        return Offer.json(self) | {"kind": "figures", "players": list(self.players), **bounds}

    def widest(self, seen: Sequence[Any], decks: Decks) -> Offer:
        bounds = range(min(offer.bounds.start for offer in seen), max(offer.bounds.stop for offer in seen))
        totals = {offer.total for offer in seen}
        return Figures(ANYONE, self.verb, self.players, bounds, self.total if len(totals) == 1 else None)
