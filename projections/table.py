"""The whole table: every projection, fed from one stream of events."""

from collections.abc import Callable, Iterable
from typing import Any

from .. import events
from ..events import Event
from .decks import Decks
from .hands import Hands
from .marks import Counters, Marks
from .pools import Pools
from .roster import Roster
from .scores import Scores
from .tracks import Tracks
from .turns import Turns

# For each kind of event, the projections that take it in, and how.
_TAKERS: dict[type, list[tuple[str, Callable[[Any, Any], None]]]] = {
    events.Rolled: [("turns", Turns.roll)],
    events.RolledNamed: [("turns", Turns.roll_named)],
    events.Threw: [("turns", Turns.throw)],
    events.Drew: [("decks", Decks.draw), ("turns", Turns.draw)],
    events.Dealt: [("decks", Decks.draw), ("turns", Turns.draw)],
    events.DeckSized: [("decks", Decks.size)],
    events.Shuffled: [("decks", Decks.shuffle)],
    events.Passed: [("hands", Hands.apply), ("decks", Decks.pass_on)],
    events.Laid: [("hands", Hands.apply), ("decks", Decks.lay)],
    events.Seen: [("hands", Hands.apply)],
    events.Lacked: [("hands", Hands.apply)],
    events.Gathered: [("hands", Hands.gather), ("decks", Decks.gather)],
    events.Moved: [("pools", Pools.apply)],
    events.Scored: [("scores", Scores.apply)],
    events.ScoredFraction: [("scores", Scores.apply)],
    events.Joined: [("roster", Roster.join)],
    events.Teamed: [("roster", Roster.team)],
    events.Counted: [("counters", Counters.apply)],
    events.Marked: [("marks", Marks.apply)],
    events.Placed: [("tracks", Tracks.place)],
    events.Taken: [("tracks", Tracks.take)],
    events.Chose: [("turns", Turns.choose)],
    events.Shown: [("turns", Turns.show)],
    events.RoundBegun: [("turns", Turns.begin_round)],
    events.TurnBegun: [("turns", Turns.begin_turn)],
    events.Ended: [("turns", Turns.end)],
}


class Table:
    """It changes in place, for speed. Take a `copy` to keep a moment."""

    __slots__ = ("counters", "decks", "hands", "marks", "pools", "roster", "scores", "tracks", "turns")

    def __init__(self) -> None:
        self.pools = Pools()
        self.roster = Roster()
        self.scores = Scores()
        self.tracks = Tracks()
        self.decks = Decks()
        self.hands = Hands()
        self.counters = Counters()
        self.marks = Marks()
        self.turns = Turns()

    def apply(self, event: Event) -> None:
        for projection, take_in in _TAKERS.get(type(event), ()):
            take_in(getattr(self, projection), event)

    def apply_all(self, stream: Iterable[Event]) -> "Table":
        for event in stream:
            self.apply(event)
        return self

    def drawn(self, deck: str) -> list[str]:
        """The cards that are out of a deck."""
        return self.decks[deck].drawn

    def copy(self) -> "Table":
        other = Table.__new__(Table)
        other.pools = self.pools.copy()
        other.roster = Roster(self.roster.late, self.roster.teams)
        other.scores = self.scores.copy()
        other.tracks = self.tracks.copy()
        other.decks = self.decks.copy()
        other.hands = self.hands.copy()
        other.counters = Counters(self.counters)
        other.marks = self.marks.copy()
        other.turns = self.turns.copy()
        return other

    def seen_by(self, viewer: str | None) -> "Table":
        """A copy with only what one player knows of the hands, or with None what everyone does."""
        other = self.copy()
        if self.hands.history:
            other.hands, other.turns.choices = self.hands.seen_by(viewer), ()  # A choice can name a secret card.
        return other
