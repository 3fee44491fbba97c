"""Dice with named faces: the kinds that a game has, and some dice to count.

A die that was thrown is a text: its face, as in "brain", or in a game with several kinds, "green brain".
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, cast

from attrs import field, frozen

from ...events import fold, limits
from ...events.names import UNPRINTABLE
from ..wording import listed

_NAME = re.compile(r"[^\s#!,:]{1,30}")
_RESERVED = ("all", "none", "roll", "draw", "note")
_MOST_KINDS, _MOST_FACES = 20, 100

Names = Iterable[object] | Mapping[str, int]
"""A list with repeats, or how many there are of each."""


class NamedDice(tuple[str, ...]):
    """Some dice, as the faces that they show or as their kinds. They are always sorted, since order never matters."""

    __slots__ = ()

    def __new__(cls, dice: Names = ()) -> "NamedDice":
        if isinstance(dice, NamedDice):
            return dice
        if isinstance(dice, str) or not isinstance(cast(object, dice), Iterable):
            raise TypeError(f"dice must be a list of names, or a dict of how many there are of each, not {dice!r:.40}")
        if isinstance(dice, Mapping):
            dice = chain.from_iterable(repeat(*each) for each in cast("Mapping[str, int]", dice).items())
        return super().__new__(cls, sorted(map(str, limits.as_tuple(dice))))

    def only(self, *names: object) -> "NamedDice":
        """Those with any of these faces, or of any of these kinds."""
        return _only(self, tuple(map(str, names)))

    def count(self, name: object, /) -> int:
        return len(self.only(name))

    def __contains__(self, name: object, /) -> bool:
        return self.count(name) > 0

    def kinds(self) -> "NamedDice":
        """The same dice without their faces, in a game with several kinds."""
        return _kinds(self)

    def __add__(self, other: Any, /) -> "NamedDice":  # pyright: ignore[reportIncompatibleMethodOverride]
        return _plus(self, NamedDice(other))

    __radd__ = __add__

    def __sub__(self, other: Names, /) -> "NamedDice":
        return _minus(self, NamedDice(other))

    def __rsub__(self, other: Names, /) -> "NamedDice":
        return NamedDice(other) - self


# A simulation does the same few sums over and over.
@lru_cache(maxsize=4096)
def _only(dice: NamedDice, names: tuple[str, ...]) -> NamedDice:
    wanted = set(names)
    return NamedDice([die for die in dice if die in wanted or not wanted.isdisjoint(die.split())])


@lru_cache(maxsize=4096)
def _kinds(dice: NamedDice) -> NamedDice:
    return NamedDice([die.partition(" ")[0] for die in dice])


@lru_cache(maxsize=4096)
def _plus(dice: NamedDice, others: NamedDice) -> NamedDice:
    return NamedDice((*dice, *others))


@lru_cache(maxsize=4096)
def _minus(dice: NamedDice, others: NamedDice) -> NamedDice:
    return NamedDice((Counter(dice) - Counter(others)).elements())


@frozen(eq=False)
class DieKinds:
    """A rule set's `named_dice`, ready to use."""

    sides: Mapping[str, tuple[str, ...]]
    """By kind, what a die shows on each of its sides."""
    kind_of: Mapping[str, str] = field(init=False)
    """The kind of each different thing that a die can show, in the order of the rules."""

    @kind_of.default  # pyright: ignore
    def _kind_of(self) -> Mapping[str, str]:
        return {side: kind for kind, sides in self.sides.items() for side in sides}

    @property
    def are_several(self) -> bool:
        return len(self.sides) > 1

    def faces(self, kind: str) -> list[str]:
        """The names of a kind's different faces."""
        return [face_of(side) for side in dict.fromkeys(self.sides[kind])]

    def of(self, dice: Iterable[str]) -> NamedDice:
        """The kinds of these dice, which may have been thrown already."""
        kinds = NamedDice([self.kind_of.get(die, die) for die in dice])
        for kind in kinds:
            if kind not in self.sides:
                known = f": expected {listed(self.sides, 'or')}" if self.sides else ""
                raise ValueError(f'there is no die "{kind}" in the named_dice of the rule set{known}')
        return kinds


NO_KINDS = DieKinds({})


def face_of(die: str) -> str:
    return die.rpartition(" ")[2]


def _check_names(kinds: Iterable[str], faces: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in (*kinds, *dict.fromkeys(faces)):
        if not _NAME.fullmatch(name) or not _NAME.fullmatch(fold(name)) or UNPRINTABLE.search(name):
            advice = 'expected one word of at most 30 letters, such as "death-ray", with none of "#!,:" in it'
            raise ValueError(f"{name!r:.40} cannot name a die or a face: {advice}")
        if fold(name) in _RESERVED:
            raise ValueError(
                f'"{name}" cannot name a die or a face: expected a name other than {listed(_RESERVED, "or")}'
            )
        if fold(name) in seen:
            raise ValueError(f'"{seen[fold(name)]}" and "{name}" in named_dice would be typed alike: rename one')
        seen[fold(name)] = name


def kinds_of(declared: object) -> DieKinds:
    """Read a rule set's `named_dice`. A kind's faces are a list, or one text with spaces between them."""
    if not isinstance(declared, Mapping):
        raise TypeError('named_dice must be a dict of each kind\'s faces, as in {"coin": "heads tails"}')
    faces = {
        str(kind): tuple(names.split() if isinstance(names, str) else map(str, limits.as_tuple(names)))
        for kind, names in cast("Mapping[object, Iterable[object]]", declared).items()
    }
    limits.within(len(faces), _MOST_KINDS, "kinds of dice")
    for kind, names in faces.items():
        if not 1 < len(names) <= _MOST_FACES:
            raise ValueError(f'the die "{kind}" needs 2 to {_MOST_FACES} faces, not {len(names)}')
    if len(faces) == 1:  # Its kind is never typed, so it may be named like one of its faces.
        _check_names((), chain(*faces.values()))
        return DieKinds(faces)
    _check_names(faces, chain(*faces.values()))
    return DieKinds({kind: tuple(f"{kind} {name}" for name in names) for kind, names in faces.items()})
