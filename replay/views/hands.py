"""The score sheet of a game that is recorded hand by hand: its notes, its sides, and the figures still to come."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from attrs import asdict, evolve, frozen

from ...events import Noted, Refusal, RoundBegun
from ...projections import Table
from ...rules import Choose, Fact, RuleSet
from ...rules.offers import Offer
from ...rules.referee import Referee
from ..store.timeline import Timeline
from .sheet import Sheet, SheetRow

_ENTRIES_AHEAD = 150
_NUMBER = re.compile("-?[0-9]+")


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


def _numbers_awaited(offers: Sequence[Offer]) -> Choose | None:
    """The offer that a number pad answers. `numbersOffer` in the page's record/hands.js picks the same one."""
    for offer in sorted(offers, key=lambda offer: offer.optional):
        if isinstance(offer, Choose) and offer.choices and all(map(_NUMBER.fullmatch, offer.choices)):
            return offer
    return None


def _played_on(referee: Referee) -> Iterator[tuple[int, Choose]]:
    luck = Random(0)
    while offer := _numbers_awaited(referee.offers):
        yield referee.table.turns.round, offer
        referee.take_up(offer.random_entry(luck))


def offers_ahead(referee: Referee) -> list[dict[str, Any]]:
    """List the offers of numbers that come next, so that a page that is cut off can still ask for each by name.

    They are found by playing on at random, so the real game may outlast them. For the same reason, each choice is
    given with every number that is offered in that round.
    """
    found: list[tuple[int, Choose]] = []
    with suppress(Refusal):
        found.extend(islice(_played_on(Referee(referee.position(), rewinds=False)), _ENTRIES_AHEAD))
    alike: dict[int, set[str]] = {}
    for number, offer in found:
        alike.setdefault(number, set()).update(offer.choices)
    widened = (
        (number, Choose(offer.actor, offer.verb, sorted(alike[number], key=int)))
        if not isinstance(offer, Fact)
        else (number, offer)
        for number, offer in found
    )
    return [{"round": number, "offer": offer.json()} for number, offer in widened]
