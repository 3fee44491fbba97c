"""The score sheet of a game that is recorded hand by hand: its notes, its sides, and the figures still to come."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from attrs import asdict, evolve, frozen

from ...events import Noted, Refusal, RoundBegun
from ...projections import Table
from ...rules import Choose, Figures, RuleSet
from ...rules.offers import Offer
from ...rules.referee import Referee
from ..store.timeline import Timeline
from .sheet import Sheet, SheetRow

_BLANKS_AHEAD = 200


@frozen
class NotedRow(SheetRow):
    """`notes` are the rule set's words for each cell, and `entries` are the positions of the round's entries."""

    notes: dict[str, str]
    entries: tuple[int, ...]


def _rounds(timeline: Timeline, end: int) -> Iterator[tuple[Table, tuple[int, ...]]]:
    """Yield the table at the end of each round, or as it is now, with that round's entries."""
    table, entries = Table(), list[int]()
    for at in range(end + 1):
        if at and not isinstance(entry := timeline.steps[at - 1].entry, Noted):
            table.apply(entry)
            entries.append(at)
        for event in timeline.caused(at):
            if type(event) is RoundBegun and table.turns.has_begun:
                yield table, tuple(entries)
                entries = []
            table.apply(event)
    yield table, tuple(entries)


def by_hand(sheet: Sheet, timeline: Timeline, end: int, rules: RuleSet) -> Sheet:
    """Give partners who share a score one column, and add the rule set's notes. The round in play then has a row."""
    if not (rules.sides_by_name or rules.has_sheet_notes):
        return sheet
    partners = {player for side in rules.sides_by_name.values() for player in side}
    columns = {**rules.sides_by_name, **{player: (player,) for player in rules.players if player not in partners}}
    scored = {row.round: row for row in sheet.rows}
    rows: list[SheetRow] = []
    for table, entries in _rounds(timeline, end):
        number = table.turns.round
        notes = {name: note for name, players in columns.items() if (note := rules.sheet_note(table, players))}
        if number in scored or notes or not table.turns.over:
            row = scored.get(number) or SheetRow(f"Round {number}", number, "", {}, {})
            firsts = {name: players[0] for name, players in columns.items() if players[0] in row.scores}
            row = evolve(
                row,
                scores={name: row.scores[first] for name, first in firsts.items()},
                cells={name: row.cells[first] for name, first in firsts.items()},
            )
            rows.append(NotedRow(**asdict(row, recurse=False), notes=notes, entries=entries))
    return evolve(sheet, rows=tuple(rows), totals={name: sheet.totals[name] for name in columns})


class Blank(NamedTuple):
    """One figure that the scribe will be asked for."""

    round: int
    verb: str
    who: str
    least: int
    most: int


def _numbers_awaited(offers: Sequence[Offer]) -> Choose | None:
    """The offer that a number pad answers. `figureOffer` in the page's entry/figures.js picks the same one."""
    for offer in sorted(offers, key=lambda offer: offer.optional):
        if isinstance(offer, Choose) and offer.choices and all(map(_is_a_number, offer.choices)):
            return offer
    return None


def _is_a_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal()


def _blanks(referee: Referee) -> Iterator[Blank]:
    luck = Random(0)
    while offer := _numbers_awaited(referee.offers):
        numbers, asked = list(map(int, offer.choices)), (offer.actor,)
        if isinstance(offer, Figures):
            asked = offer.players if offer.total is None else offer.players[:-1] or offer.players
        yield from (Blank(referee.table.turns.round, offer.verb, who, min(numbers), max(numbers)) for who in asked)
        referee.take_up(offer.random_entry(luck))


def blanks_ahead(referee: Referee) -> list[Blank]:
    """List the figures that come next, so that a page that is cut off can still ask for each by name.

    They are found by playing on at random, so the real game may outlast them.
    """
    found: list[Blank] = []
    with suppress(Refusal):
        found.extend(islice(_blanks(Referee(referee.position(), rewinds=False)), _BLANKS_AHEAD))
    return found
