"""A line of play told in words, a turn at a time."""

from collections.abc import Mapping

from attrs import evolve, frozen

from ...events import Chose, Consequence, Laid, Moved, Placed, Rolled, Seen, Taken, TurnBegun
from ...events.points import Points, points_number, points_text
from ...projections import Table
from ...projections.decks import UNSEEN
from ...rules import RuleSet
from ...rules.hands.dealing import DISPROVED
from ..notation.canonical import entry_text
from ..notation.sentences import sentences
from ..report import Report
from ..store.store import Location
from ..store.timeline import Boundary
from .secrets import Finding, findings_known, is_hidden_from

_ITEMS_SHOWN = 8
_STEPS_REMEMBERED = 50  # So that an answer costs no more in a long game.


@frozen
class Told(Report):
    """One entry in canonical form, and what it caused in words."""

    at: int
    entry: str
    says: tuple[str, ...]
    ruling: str | None
    simulated: bool
    time: str


@frozen
class Turn(Report):
    """`number` is 0 for a phase that is everyone's. `standing` and `table` are as the turn ends."""

    round: int
    number: int
    who: str
    title: str
    entries: tuple[Told, ...]
    standing: dict[str, int | float]
    table: str


@frozen
class Story(Report):
    """It `shows_hands` once any card of a secret hand has been played or noted."""

    game: str
    branch: str
    opening: tuple[str, ...]
    turns: tuple[Turn, ...]
    over: bool
    winners: tuple[str, ...]
    findings: tuple[Finding, ...]
    shows_hands: bool


def told(location: Location, at: int, seat: str | None = None) -> Told:
    """With a `seat`, a card that it did not see is told as `?`."""
    step, rules = location.timeline.steps[at - 1], location.timeline.rules
    entry, before = step.entry, location.timeline.steps[max(0, at - 1 - _STEPS_REMEMBERED) : at - 1]
    try:
        says = sentences(rules.retold(step, before, lambda: location.timeline.table(at)), rules)
    except (LookupError, AttributeError, ValueError, TypeError):  # A tampered event.
        says = sentences(step.consequences, rules)
    if isinstance(entry, Chose) and is_hidden_from(seat, step):
        entry = evolve(entry, words=(UNSEEN,) * len(entry.words))
        says = sentences((event for event in step.consequences if event.rule != DISPROVED), rules)
    if isinstance(entry, Rolled) and entry.short:
        says = (rules.short_roll, *says)
    if hint := rules.hint(entry, before):
        says = (*says, hint)
    simulated = step.source == "simulated"
    return Told(at, entry_text(entry, rules), says, entry.ruling, simulated, location.journal.time_of(step))


def standing(table: Table, rules: RuleSet) -> dict[str, int | float]:
    """The numbers that a table keeps an eye on: scores, or in a game without them, pools."""
    if rules.scored:
        return {player: points_number(table.scores[player]) for player in rules.seated(table)}
    return {pool: table.pools.size(pool) for pool in rules.pools()}


def standing_text(numbers: Mapping[str, Points | float]) -> str:
    return ", ".join(f"{who} {points_text(number)}" for who, number in numbers.items())


def _table_text(table: Table, rules: RuleSet, numbers: dict[str, int | float], caused: list[Consequence]) -> str:
    """The standing, and any other pool or track that the turn touched."""
    moved = [pool for event in caused if isinstance(event, Moved) for pool in (event.source, event.target)]
    pools = {pool: table.pools.held[pool] for pool in moved if pool in table.pools.held}
    parts = [standing_text(numbers)]
    if teams := rules.teams(table):
        parts.append(f"teams: {standing_text({team: rules.total(table, team) for team in teams})}")
    if any(numbers.get(pool) != size for pool, size in pools.items()):
        parts.append(f"pools: {standing_text(pools)}")
    for track in dict.fromkeys(event.track for event in caused if isinstance(event, Placed | Taken)):
        items = [f"{item.owner} {item.name}" for item in table.tracks[track][: _ITEMS_SHOWN + 1]]
        if len(items) > _ITEMS_SHOWN:
            items[-1] = "..."
        parts.append(f"{track}: {', '.join(items) or 'none'}")
    return "; ".join(parts)


def turn_starts(location: Location) -> dict[int, Boundary | None]:
    """For each entry that opens a turn, the boundary that it comes under."""
    starts: dict[int, Boundary | None] = {1: None}
    for boundary in location.timeline.boundaries:
        starts[location.timeline.rules.first_entry_of_turn(boundary.at)] = boundary
    return {at: boundary for at, boundary in starts.items() if 0 < at <= location.at}


def turn_title(boundary: Boundary | None, rules: RuleSet) -> str:
    if boundary is None or not isinstance(event := boundary.event, TurnBegun):
        return "The table"
    return rules.wording.get(event.rule) or event.who or event.rule


def tell(location: Location, seat: str | None = None) -> Story:
    timeline, rules = location.timeline, location.timeline.rules
    table = timeline.table(0)
    starts = turn_starts(location)
    firsts = sorted(starts)
    turns: list[Turn] = []
    for first, following in zip(firsts, [*firsts[1:], location.at + 1], strict=False):
        steps = timeline.steps[first - 1 : following - 1]
        for step in steps:
            table.apply_all((step.entry, *step.consequences))
        boundary, numbers = starts[first], standing(table, rules)
        event = boundary.event if boundary and isinstance(boundary.event, TurnBegun) else None
        turns.append(
            Turn(
                round=boundary.round if boundary else 0,
                number=boundary.number if boundary else 0,
                who=event.who if event else "",
                title=turn_title(boundary, rules),
                entries=tuple(told(location, at, seat) for at in range(first, following)),
                standing=numbers,
                table=_table_text(table, rules, numbers, [event for step in steps for event in step.consequences]),
            )
        )
    opening = sentences(timeline.start.consequences, rules)
    caused = (event for step in timeline.steps[: location.at] for event in step.consequences)
    shows_hands = any(isinstance(event, Laid | Seen) for event in caused)
    ending = (table.turns.over, table.turns.winners, findings_known(location, seat), shows_hands)
    return Story(location.journal.name, location.head.branch, opening, tuple(turns), *ending)
