"""Which games of two logs are copies of one game, whatever has happened to each since."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from ....events import MAIN, Refusal, fold
from ....events.log import Log
from ....events.name_history import in_use, names_by_game
from ....events.other_log import first_heads
from ...store.journal import Journal
from ..plays.marks import all_marks
from .versions import Versions

_AT_ONCE = timedelta(milliseconds=10)


class Side:
    """What is asked of a whole log at once."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.names, self.marks, self.firsts = names_by_game(log), all_marks(log), first_heads(log)

    def journal(self, game: int) -> Journal:
        return Journal(self.log, game, self.names[game].name).refresh(decode_all=True)

    def counting(self, copies: list[int]) -> list[int]:
        """The copy in use, and then any others that are not archived."""
        first = in_use(copies, self.names)
        return [first, *(game for game in copies if game != first and not self.names[game].archived)]

    def files(self) -> dict[int, str]:
        """The first name of each game that came from a `.tlog` file."""
        games = (game for game, first in self.firsts.items() if first.why == "import" and game not in self.marks)
        return {game: fold(self.names[game].rows[0].name) for game in games if game in self.names}

    def _was_started_here(self, game: int) -> bool:
        with suppress(ValueError, TypeError):
            named, started = map(datetime.fromisoformat, (self.names[game].began, self.firsts[game].time))
            return named - started < _AT_ONCE
        return False

    def signs(self, other: "Side") -> Iterator[tuple[int, object]]:
        """Games that share a sign are copies: they have one first write, or came from one play or file."""
        twins = Counter[str]()  # A program can start two games alike within a millisecond.
        for game in sorted(self.names.keys() & self.firsts.keys(), key=lambda game: (self.names[game].began, game)):
            first, is_original = self.firsts[game].hash, self._was_started_here(game)
            yield game, (first, twins[first] if is_original else 0)
            twins[first] += is_original
            for mark in self.marks.get(game, ()):
                yield game, mark.identity
        theirs = set(other.files().values())
        for game, name in self.files().items():
            if name in theirs:
                with suppress(Refusal):  # A damaged game is reported when it is merged.
                    yield game, (name, Versions(self.journal(game)).of(MAIN)[0].state)


class Copies(NamedTuple):
    """One game's numbers in each log. A log has several if an earlier merge, or an import, doubled it."""

    ours: list[int]
    theirs: list[int]


def match(ours: Side, theirs: Side) -> list[Copies]:
    """Every game of the other log, in its order."""
    leaders: dict[object, object] = {}

    def leader(member: object) -> object:
        while member in leaders:
            member = leaders[member]
        return member

    for side, other in ((ours, theirs), (theirs, ours)):
        for game, sign in side.signs(other):
            if (one := leader((side, game))) != (another := leader(sign)):
                leaders[one] = another
    found: dict[object, Copies] = {}
    for game in theirs.names:
        found.setdefault(leader((theirs, game)), Copies([], [])).theirs.append(game)
    for game in ours.names:
        if copies := found.get(leader((ours, game))):
            copies.ours.append(game)
    return list(found.values())
