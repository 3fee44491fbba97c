"""Things that stand in order, such as traps."""

from collections import Counter
from typing import NamedTuple

from ..events import Placed, Taken, fold

_RUN = 256


class Item(NamedTuple):
    owner: str
    name: str


class _Index:
    """A track's folded names in runs, each with a count of what it holds, so that a search skips whole runs."""

    def __init__(self, keys: list[str]) -> None:
        self._runs = [keys[first : first + _RUN] for first in range(0, len(keys), _RUN)] or [[]]
        self._counts = [Counter(run) for run in self._runs]

    def find(self, key: str) -> int | None:
        before = 0
        for run, counts in zip(self._runs, self._counts, strict=True):
            if counts.get(key):
                return before + run.index(key)
            before += len(run)
        return None

    def _locate(self, index: int) -> tuple[int, int]:
        """Which run holds a place, and where in that run it is. The end of the track is in the last run."""
        for number, run in enumerate(self._runs[:-1]):
            if index < len(run):
                return number, index
            index -= len(run)
        return len(self._runs) - 1, index

    def insert(self, index: int, key: str) -> None:
        number, offset = self._locate(index)
        run = self._runs[number]
        run.insert(offset, key)
        self._counts[number][key] += 1
        if len(run) > 2 * _RUN:
            halves = run[:_RUN], run[_RUN:]
            self._runs[number : number + 1] = halves
            self._counts[number : number + 1] = map(Counter, halves)

    def delete(self, index: int) -> None:
        number, offset = self._locate(index)
        self._counts[number][self._runs[number].pop(offset)] -= 1


class Tracks(dict[str, list[Item]]):
    """A track is indexed from the first time that it is searched."""

    def __init__(self) -> None:
        self._indexes: dict[str, _Index] = {}

    def copy(self) -> "Tracks":
        other = Tracks()
        for track, items in self.items():
            other[track] = items.copy()
        return other

    def place_of(self, track: str, name: str) -> int | None:
        """The place of the first item with this name, in any spelling."""
        if track not in self._indexes:
            self._indexes[track] = _Index([fold(item.name) for item in self.get(track, ())])
        index = self._indexes[track].find(fold(name))
        return None if index is None else index + 1

    def place(self, event: Placed) -> None:
        self.setdefault(event.track, []).insert(event.place - 1, Item(event.who, event.item))
        if index := self._indexes.get(event.track):
            index.insert(event.place - 1, fold(event.item))

    def take(self, event: Taken) -> None:
        del self.setdefault(event.track, [])[event.place - 1 : event.place]
        if index := self._indexes.get(event.track):
            index.delete(event.place - 1)
