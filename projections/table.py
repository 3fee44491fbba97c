"""The whole table: every projection, fed from one stream of events."""

from collections.abc import Callable, Iterable
from typing import Any

from .. import events
from ..events import Event
from .decks import Decks
from .marks import Counters, Marks
from .pools import Pools
from .scores import Scores
from .tracks import Tracks
from .turns import Turns


def _draw(table: "Table", event: events.Drew | events.Dealt) -> None:
    table.decks.draw(event)
    table.turns.draw(event)


_FOLDS: dict[type, Callable[["Table", Any], None]] = {
    events.Rolled: lambda table, event: table.turns.roll(event),
    events.Drew: _draw,
    events.Dealt: _draw,
    events.DeckSized: lambda table, event: table.decks.size(event),
    events.Shuffled: lambda table, event: table.decks.shuffle(event),
    events.Moved: lambda table, event: table.pools.apply(event),
    events.Scored: lambda table, event: table.scores.apply(event),
    events.Counted: lambda table, event: table.counters.apply(event),
    events.Marked: lambda table, event: table.marks.apply(event),
    events.Placed: lambda table, event: table.tracks.place(event),
    events.Taken: lambda table, event: table.tracks.take(event),
    events.RoundBegun: lambda table, event: table.turns.begin_round(event),
    events.TurnBegun: lambda table, event: table.turns.begin_turn(event),
    events.Ended: lambda table, event: table.turns.end(event),
}


class Table:
    """It folds in place, for speed. Take a `copy` to keep a moment."""

    __slots__ = ("counters", "decks", "marks", "pools", "scores", "tracks", "turns")

    def __init__(self) -> None:
        self.pools = Pools()
        self.scores = Scores()
        self.tracks = Tracks()
        self.decks = Decks()
        self.counters = Counters()
        self.marks = Marks()
        self.turns = Turns()

    def apply(self, event: Event) -> None:
        if fold := _FOLDS.get(type(event)):
            fold(self, event)

    def fold(self, stream: Iterable[Event]) -> "Table":
        for event in stream:
            self.apply(event)
        return self

    def copy(self) -> "Table":
        other = Table.__new__(Table)
        other.pools = self.pools.copy()
        other.scores = Scores(self.scores)
        other.tracks = self.tracks.copy()
        other.decks = self.decks.copy()
        other.counters = Counters(self.counters)
        other.marks = self.marks.copy()
        other.turns = self.turns.copy()
        return other
