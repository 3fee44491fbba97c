"""Secret hands as a game's story reveals them: what one seat knew, what play showed later, and who broke a rule."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from random import Random
from typing import Any

from attrs import frozen

from ...events import TABLE, Chose, Consequence, Drew, Gathered, Lacked, Laid, Passed, Seen, Shuffled, Step
from ...projections import Table
from ...projections.hands import HandEvent, Hands
from ...rules.hands.dealing import DISPROVED, finding_in_words
from ...rules.hands.stock import HOLDS, PEEK
from ...rules.hands.worlds import in_hindsight
from ..notation.header import find_seat
from ..report import Report
from ..store.store import Location
from ..store.timeline import Timeline

_GUESSES, _MOST_VIEWS = 30, 4


@frozen
class Finding(Report):
    """Entry `at` broke a rule, as entry `shown_at` proved."""

    at: int
    who: str
    rule: str
    shown_at: int
    why: str


def findings_of(timeline: Timeline) -> Iterator[Finding]:
    hands, claimed_at = Hands(), dict[int, int]()
    for at in range(timeline.end + 1):
        for event in timeline.caused(at):
            if isinstance(event, Gathered):
                hands.gather(event)
            elif isinstance(event, Passed | Laid | Seen | Lacked):
                claimed_at[len(hands.history)], before = at, len(hands.broken)
                hands.apply(event)
                for broken in hands.broken[before:]:
                    number, claim = broken.claim
                    yield Finding(claimed_at[number], claim.who, claim.rule, at, f"{finding_in_words(broken)}.")


def findings_known(location: Location, seat: str | None) -> tuple[Finding, ...]:
    """Those that had come to light by a position, in entries that the seat saw."""
    timeline = location.timeline
    found = takewhile(lambda finding: finding.shown_at <= location.at, findings_of(timeline))
    seen = (each for each in found if not (each.shown_at and is_hidden_from(seat, timeline.steps[each.shown_at - 1])))
    return tuple(seen) if timeline.rules.secret_stock else ()


def new_findings(location: Location, seat: str | None) -> list[dict[str, Any]]:
    """Those that the entry at a position brought to light. Most entries bring none, and cost no walk."""
    if not any(event.rule == DISPROVED for event in location.timeline.caused(location.at)):
        return []
    return [finding.json() for finding in findings_known(location, seat) if finding.shown_at == location.at]


def _ends_hindsight(event: Consequence, deck: str) -> bool:
    """Once a card has gone back to the deck, seeing it again says nothing of where it was."""
    is_shuffled = isinstance(event, Shuffled) and event.deck == deck
    return is_shuffled or isinstance(event, Gathered) or (isinstance(event, Passed) and not event.target)


def _later(timeline: Timeline, at: int) -> tuple[list[HandEvent], list[str]]:
    """What befell the hands after a position, and the cards that came out face up meanwhile."""
    events, drawn, deck = list[HandEvent](), list[str](), timeline.rules.secret_deck
    for step in timeline.steps[at:]:
        if isinstance(step.entry, Drew) and step.entry.deck == deck:
            drawn.append(step.entry.card)
        for event in step.consequences:
            if _ends_hindsight(event, deck):
                return events, drawn
            if isinstance(event, Passed | Laid | Seen | Lacked):
                events.append(event)
                drawn += event.cards if isinstance(event, Laid) else ()
    return events, drawn


def _surely_held(who: str, later: Sequence[HandEvent]) -> list[str]:
    """The cards that later events show a holder to have, up to the next card that they got."""
    gone, shown = list[str](), list[list[str]]()
    for event in later:
        if isinstance(event, Passed) and event.target == who:
            break
        if isinstance(event, Seen) and event.who == who:
            shown.append([*gone, *event.cards])
        elif who == (event.source if isinstance(event, Passed) else event.who) and isinstance(event, Laid | Passed):
            gone += event.cards
    cards = {card for each in (gone, *shown) for card in each}
    return [card for card in cards for _ in range(max(each.count(card) for each in (gone, *shown)))]


def hands_as_revealed(timeline: Timeline, at: int, table: Table) -> Hands:
    """The hands at a position, with every card that later entries prove was in them."""
    hands, (later, _) = table.hands.copy(), _later(timeline, at)
    for who in table.hands.held:
        if cards := _surely_held(who, later):
            hands.apply(Seen(who, who, tuple(sorted(cards)), HOLDS))
    return hands


def seat_named(location: Location, typed: str | None) -> str | None:
    return None if typed is None else find_seat((*location.timeline.rules.players, TABLE), typed)


def viewer_of(seat: str) -> str | None:
    """The table as a whole is a seat too, which has no cards."""
    return None if seat == TABLE else seat


def table_from(timeline: Timeline, at: int, table: Table, seat: str | None) -> Table:
    """The table with the hands as play revealed them, or with only what one seat knew of those."""
    if not table.hands.history:
        return table
    revealed = table.copy()
    revealed.hands = hands_as_revealed(timeline, at, table)
    return revealed if seat is None else revealed.seen_by(viewer_of(seat))


def is_hidden_from(seat: str | None, step: Step) -> bool:
    """Whether an entry names cards that a seat did not see. Its first consequence is what became of them."""
    viewer, first = seat and viewer_of(seat), next(iter(step.consequences), None)
    if seat is None or not (isinstance(step.entry, Chose) and isinstance(first, Seen | Passed)):
        return False
    witnesses = (first.who, first.by or viewer) if isinstance(first, Seen) else (first.source, first.target)
    return first.cards == step.entry.words != () and viewer not in witnesses


def _is_only_dealt(hands: Hands, later: Sequence[HandEvent]) -> bool:
    """Whether every card was dealt at the start and stayed with its holder, and nobody looked at another's hand."""
    since = dropwhile(lambda event: isinstance(event, Passed) and not event.source, hands.history)
    return not any(isinstance(e, Passed) or (isinstance(e, Seen) and e.rule == PEEK) for e in (*since, *later))


def views_of(timeline: Timeline, at: int, table: Table, who: str) -> list[Hands]:
    """What a player knew of the hands at a position, with their own as later entries reveal it.

    There are several where those leave a doubt, and none where they leave too much.
    """
    stock, (later, drawn) = timeline.rules.secret_stock, _later(timeline, at)
    assert stock
    uniform, face_up = Random(0).random, [*stock.drawn(table), *drawn]
    proved = {*_surely_held(who, later), *table.hands.cards(who)}
    has_doubt = len(proved) < table.hands.count(who) or not _is_only_dealt(table.hands, later)
    by_broken: dict[int, dict[tuple[tuple[str, ...], ...], Hands]] = {}
    for _ in range(_GUESSES if has_doubt else 1):
        world, broken = in_hindsight(table.hands, later, stock, face_up, uniform)
        view = world.seen_by(who)
        by_broken.setdefault(broken, {})[cards_known(view)] = view
        if len(by_broken.get(0, ())) > _MOST_VIEWS:
            break
    views = by_broken[min(by_broken)]
    return [views[key] for key in sorted(views)] if len(views) <= _MOST_VIEWS else []


def cards_known(hands: Hands) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(sorted(hands.cards(who))) for who in hands.held)
