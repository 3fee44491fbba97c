"""Every position of several lines of play, as what changes from one to the next. A row is drawn only once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...events import Consequence, Ended, RoundBegun, Teamed
from ...projections import Table
from ...rules import Panel, RuleSet
from ...rules.faults import RuleFault
from ..store.store import Location
from ..store.timeline import Boundary, Count, count_on
from .seats import Seat, panels_of, seat_names, seats_of
from .secrets import table_from
from .story import Told, told, turn_title


class Moment(NamedTuple):
    round: int
    turn: str | None
    over: bool
    winners: tuple[str, ...]


class Heading(NamedTuple):
    """A turn or a round that begins at the position `at`. Its `first` entry may not have been made yet."""

    at: int
    first: int
    round: int
    number: int
    title: str


class Still(NamedTuple):
    """One row. `before` is the index of the still that it follows, and `seats` are those that may have changed."""

    before: int | None
    told: Told | None
    moment: Moment
    seats: tuple[Seat, ...]
    panels: tuple[Panel, ...]
    headings: tuple[Heading, ...]


def _touched(events: Iterable[Consequence], names: dict[str, None]) -> Iterator[str]:
    for event in events:
        if isinstance(event, RoundBegun | Ended | Teamed):
            yield from names
        for field in ("who", "source", "target"):
            if (name := getattr(event, field, None)) in names:
                yield name


def _heading(boundary: Boundary, rules: RuleSet) -> Heading:
    first = rules.first_entry_of_turn(boundary.at)
    return Heading(boundary.at, first, boundary.round, boundary.number, turn_title(boundary, rules))


class Reel:
    def __init__(self) -> None:
        self.stills: list[Still] = []
        self._drawn: dict[int, tuple[int, Count]] = {}
        """By seq, the index of a row's still, and the count of turns after it."""

    def add(self, location: Location) -> int:
        """Draw those of a line's rows that no earlier line had, and return the index of its last."""
        timeline, rules, seqs = location.timeline, location.timeline.rules, location.timeline.seqs
        first = location.at + 1
        while first and seqs[first - 1] not in self._drawn:
            first -= 1
        table = timeline.table(max(0, first - 1))
        for at in range(first, location.at + 1):
            before, count, changed = None, Count(), seat_names(table, rules)
            if at:
                before, count = self._drawn[seqs[at - 1]]
                step = timeline.steps[at - 1]
                table.apply_all((step.entry, *step.consequences))
                # A seat shows what the last entry did to it, so the entry after that changes it too.
                names = dict.fromkeys(seat_names(table, rules))
                changed = dict.fromkeys(_touched((*timeline.caused(at - 1), *step.consequences), names))
            boundaries: list[Boundary] = []
            self._drawn[seqs[at]] = len(self.stills), count_on(count, at, timeline.caused(at), boundaries)
            revealed = table_from(timeline, at, table, None)
            seats, panels = _picture(revealed, rules, timeline.caused(at) if at else (), changed)
            moment = Moment(table.turns.round, table.turns.actor or None, table.turns.over, table.turns.winners)
            headings = tuple(_heading(boundary, rules) for boundary in boundaries)
            self.stills.append(Still(before, told(location, at) if at else None, moment, seats, panels, headings))
        return self._drawn[seqs[location.at]][0]


def _picture(
    table: Table, rules: RuleSet, just_caused: Iterable[Consequence], names: Iterable[str]
) -> tuple[tuple[Seat, ...], tuple[Panel, ...]]:
    try:
        return seats_of(table, rules, just_caused, names), panels_of(table, rules)
    except (LookupError, ValueError, RuleFault):  # A tampered table can lack what its rule set looks for.
        return (), ()
