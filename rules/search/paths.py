"""Paths through one turn, and a test of whether two paths that share a key really go on alike."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from ...events import Called, Chose, Counted, Drew, Entry, Event, Marked, Rolled, RolledNamed, Scored, Shown, Shuffled
from ..luck import Rng
from ..offers import Chance, Offer
from ..referee import Position, Referee
from .effort import OPENING, POSITION, Effort, dice_work, step_work
from .node import outcomes
from .watching import ROLLS, SHOWN, Read, Watch, frozen, minds_the_order_of_cards

_LONGEST_TRIAL = 30


class Detail(NamedTuple):
    """Most games only write these parts of the table. Each is true once the rules have been seen to read it."""

    rolls: bool = False
    shown: bool = False
    order_of_cards: bool = False

    @classmethod
    def of(cls, reads: Sequence[Read]) -> "Detail":
        return cls(ROLLS in reads, SHOWN in reads, minds_the_order_of_cards(reads))

    def keeps(self, event: Event) -> bool:
        kind = type(event)
        return (
            self.rolls if kind is Rolled else self.shown if kind is Shown else kind not in (Called, Chose, RolledNamed)
        )

    def net(self, events: tuple[Event, ...]) -> Hashable:
        """Return a key that is equal for two series of events that have the same effect on any table."""
        if not events:
            return None
        sums, marks, rest = Counter[object](), dict[object, str](), list[Event]()
        may_sort = not (self.order_of_cards or any(type(event) is Shuffled for event in events))
        for event in events:
            if type(event) is Scored:
                sums[event.who] += event.points
            elif type(event) is Counted:
                sums[event.counter, event.who] += event.by
            elif type(event) is Marked:
                marks[event.mark, event.who] = event.value
            elif type(event) is Drew and may_sort:
                sums[event] += 1
            else:
                rest.append(event)
        return frozenset(sums.items()), frozenset(marks.items()), tuple(rest)


class Path(NamedTuple):
    """Some entries of a turn, what they have done to the table, and the work of playing them again."""

    entries: tuple[Entry, ...]
    events: tuple[Event, ...]
    work: int


class Paths:
    """This plays one turn again and again from one position, since a turn that has begun cannot be copied."""

    def __init__(self, start: Position, detail: Detail, effort: Effort) -> None:
        assert start.boundary is not None
        self.detail, self.effort, self.watch, self.step = detail, effort, Watch(), step_work(start.rules)
        self.start = Position(start.rules, self.watch.over(start.boundary), start.entries)

    def _kept(self, events: Sequence[Event]) -> tuple[Event, ...]:
        return tuple(filter(self.detail.keeps, events))

    def root(self) -> tuple[Path, Referee]:
        entries = self.start.entries
        path = Path((), (), OPENING + sum(2 * self.step + dice_work(entry) for entry in entries))
        referee = self.referee_at(path)
        return path if entries else path._replace(events=self._kept(referee.opening)), referee

    def referee_at(self, path: Path) -> Referee:
        self.effort.spend(path.work)
        referee = Referee(self.start, rewinds=False, one_turn=True)
        for entry in path.entries:
            referee.take_up(entry)
        return referee

    def extend(self, path: Path, referee: Referee, entry: Entry) -> Path:
        """Make an entry with the referee that is at the path's end."""
        self.effort.spend(work := self.step + dice_work(entry))
        caused = self._kept((entry, *referee.take_up(entry)))
        return Path((*path.entries, entry), path.events + caused, path.work + work)

    def after(self, path: Path, entry: Entry) -> tuple[Path, Referee]:
        referee = self.referee_at(path)
        return self.extend(path, referee, entry), referee

    def identity(self, path: Path, referee: Referee) -> Hashable:
        """Paths that agree on this are one position, if the rules gave a key."""
        return frozen(referee.key), tuple(referee.offers), self.detail.net(path.events)


class Parting(NamedTuple):
    """Two paths that had one key, and then `shared` entries alike, and that `differ` now.

    Effects that differ may do no harm, as in Pig, where it does not matter by how much the goal is passed.
    """

    one: Path
    other: Path
    shared: int
    differ: Literal["offers", "keys", "effects"]


class _Wait(NamedTuple):
    """What a turn waits for at the end of a path. The offers are in JSON, since that lists the legal handfuls."""

    path: Path
    offers: object
    key: Hashable


class KeyTest:
    """It carries the first path to a position on at random, and gives the same entries to another path."""

    def __init__(self, paths: Paths, luck: Rng, is_thorough: bool = False) -> None:
        """Unless it `is_thorough`, the paths to one position share a few trials."""
        self._paths, self._luck, self._is_thorough = paths, luck, is_thorough
        self._trials: dict[int, list[list[_Wait]]] = {}
        self._counts = Counter[int]()

    def _wait(self, path: Path, referee: Referee) -> _Wait:
        self._paths.effort.spend(POSITION)
        return _Wait(path, [offer.json() for offer in referee.offers], frozen(referee.key) if referee.offers else None)

    def _any_entry(self, offer: Offer) -> Entry:
        """A rare roll is as likely here as a common one."""
        listed = outcomes(offer) if isinstance(offer, Chance) else None
        return self._luck.choice(listed)[0] if listed else offer.random_entry(self._luck)

    def _trial(self, path: Path) -> list[_Wait]:
        referee = self._paths.referee_at(path)
        waits = [self._wait(path, referee)]
        while len(waits) < _LONGEST_TRIAL and (offers := [offer for offer in referee.offers if offer.is_play]):
            path = self._paths.extend(path, referee, self._any_entry(self._luck.choice(offers)))
            waits.append(self._wait(path, referee))
        return waits

    def parting(self, place: int, first: Path, other: Path, referee: Referee) -> Parting | None:
        """`place` numbers the position that both paths reached. The referee is the other's, and is used up."""
        self._counts[place] = count = self._counts[place] + 1
        trials = self._trials.setdefault(place, [])
        if self._is_thorough:
            trials.clear()
        if not trials or count.bit_count() == 1:
            trials.append(self._trial(first))
        trial = trials[-1 if count.bit_count() == 1 else count % len(trials)]
        for shared, expected in enumerate(trial):
            if shared:
                other = self._paths.extend(other, referee, expected.path.entries[-1])
            found = self._wait(other, referee)
            if found[1:] != expected[1:]:
                return Parting(expected.path, other, shared, "keys" if found.offers == expected.offers else "offers")
        one, net = trial[-1].path, self._paths.detail.net
        if referee.offers or one.events == other.events or net(one.events) == net(other.events):
            return None
        return Parting(one, other, len(trial) - 1, "effects")
