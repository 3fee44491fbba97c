"""Which parts of the table a game's rules read. Two tables that agree on those are one position.

So a game that never looks at the round has positions that recur, and a turn that never looks at a rival's score
is worked out once, whatever that score is.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple, cast

from ...events import Event
from ...projections import Deck, Table
from ...projections.pools import Pools
from ..offers import NamedDice


class Read(NamedTuple):
    """A part of the table that was read: one `item` of a projection, one `attribute` of it, or else all of it."""

    part: str
    item: Hashable = None
    attribute: str = ""


ROLLS, SHOWN, CARDS = (Read("turns", attribute=name) for name in ("rolls", "shown", "cards"))
_PILE = "pile"
_PLAIN = frozenset((int, str, bool, type(None), NamedDice))


def frozen(value: Any) -> Hashable:
    """Return a hashable copy of a value."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, dict):
        return frozenset([(key, frozen(item)) for key, item in cast("dict[Any, Any]", value).items()])
    if isinstance(value, list | tuple):
        return tuple(map(frozen, cast("list[Any]", value)))
    if isinstance(value, set):
        return frozenset(cast("set[Any]", value))
    if isinstance(value, Deck):
        return value.size, tuple(value.drawn), frozenset(value.seen)
    return (frozen(value.held), tuple(value.loans)) if isinstance(value, Pools) else value


def signature(table: Table, reads: Iterable[Read]) -> tuple[Hashable, ...]:
    found: list[Hashable] = []
    for part, item, attribute in reads:
        if part == _PILE:
            value: Any = sorted(table.drawn(cast(str, item)))
        elif attribute:
            value = getattr(getattr(table, part), attribute)
        else:
            value = getattr(table, part) if item is None else getattr(table, part).get(item) or None
        found.append(value if type(value) in _PLAIN else frozen(value))
    return tuple(found)


def minds_the_order_of_cards(reads: Iterable[Read]) -> bool:
    return any(read == CARDS or read.part == "decks" for read in reads)


class _Fields:
    """A proxy for the turns or the roster, which notes each attribute that is read."""

    __slots__ = ("_part", "_reads", "_real")

    def __init__(self, part: str, real: Any, reads: dict[Any, None]) -> None:
        self._part, self._real, self._reads = part, real, reads

    def __getattr__(self, name: str) -> Any:
        if name != "next_round":  # The rules use it only to number the round that begins.
            self._reads[self._part, None, name] = None
        return getattr(self._real, name)


class _Items:
    """A proxy for a projection that is looked up by key. Any other use counts as reading all of it."""

    __slots__ = ("_part", "_reads", "_real")

    def __init__(self, part: str, real: Any, reads: dict[Any, None]) -> None:
        self._part, self._real, self._reads = part, real, reads

    def _whole(self) -> Any:
        self._reads[self._part, None, ""] = None
        return self._real

    def __getitem__(self, item: Hashable) -> Any:
        self._reads[self._part, item, ""] = None
        return self._real[item]

    def get(self, item: Hashable, default: Any = None) -> Any:
        self._reads[self._part, None if default else item, ""] = None
        return self._real.get(item, default)

    def whole(self, who: str) -> int:
        return int(self[who])

    def __getattr__(self, name: str) -> Any:
        return getattr(self._whole(), name)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._whole())

    def __len__(self) -> int:
        return len(self._whole())

    def __contains__(self, item: object) -> bool:
        return item in self._whole()

    def __eq__(self, other: object) -> bool:
        return self._whole() == other

    def __or__(self, other: object) -> Any:
        return self._whole() | other

    def __ror__(self, other: Any) -> Any:
        return other | self._whole()

    def __repr__(self) -> str:
        return repr(self._whole())


class _Watched:
    def __init__(self, real: Table, reads: dict[Any, None]) -> None:
        self.real, self.reads = real, reads
        self.turns = _Fields("turns", real.turns, reads)

    def __getattr__(self, part: str) -> Any:
        made = (_Fields if part == "roster" else _Items)(part, getattr(self.real, part), self.reads)
        setattr(self, part, made)
        return made

    def apply(self, event: Event) -> None:
        self.real.apply(event)

    def copy(self) -> "_Watched":
        return _Watched(self.real.copy(), self.reads)

    def drawn(self, deck: str) -> list[str]:
        self.reads[_PILE, deck, ""] = None
        return self.real.drawn(deck)


class Watch:
    """A record of what is read from the tables that `over` returns, and from their copies."""

    def __init__(self) -> None:
        self._reads: dict[Any, None] = {}

    def over(self, table: Table) -> Table:
        return cast(Table, _Watched(table, self._reads))

    @property
    def reads(self) -> tuple[Read, ...]:
        return tuple(Read(*read) for read in self._reads)

    def __len__(self) -> int:
        return len(self._reads)

    def note(self, reads: Iterable[Read]) -> None:
        self._reads.update(dict.fromkeys(reads))


def unwatched(table: Table) -> Table:
    return cast(_Watched, table).real
