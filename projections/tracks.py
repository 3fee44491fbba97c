"""Things that stand in order, such as traps."""

from typing import NamedTuple

from ..events import Placed, Taken


class Item(NamedTuple):
    owner: str
    name: str


class Tracks(dict[str, list[Item]]):
    def copy(self) -> "Tracks":
        return Tracks({track: items.copy() for track, items in self.items()})

    def place(self, event: Placed) -> None:
        self.setdefault(event.track, []).insert(event.place - 1, Item(event.who, event.item))

    def take(self, event: Taken) -> None:
        del self.setdefault(event.track, [])[event.place - 1 : event.place]
