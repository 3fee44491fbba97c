"""The table as the terminal and the page both draw it: seats, and panels beside them."""

from collections.abc import Iterable

from attrs import frozen

from ...events import Consequence, Moved, Scored, ScoredFraction
from ...events.points import Points, points_number
from ...projections import Deck, Table
from ...rules import Line, Panel, RuleSet
from ...rules.panels import first_lines
from ...rules.play import LEFT, OUT
from ...rules.prompts import called
from ...rules.wording import dice

_MOST_CARDS = 60


@frozen
class Seat:
    """A player, or another actor with a pool. `change` is what the last entry did to the score or pool."""

    name: str
    score: int | float | None
    pool: int | None
    borrowed: int
    change: int | float
    badges: tuple[str, ...]


def seat_names(table: Table, rules: RuleSet) -> list[str]:
    return list(dict.fromkeys((*rules.pools(), *rules.seated(table))))


def seats_of(
    table: Table, rules: RuleSet, just_caused: Iterable[Consequence], only: Iterable[str] | None = None
) -> tuple[Seat, ...]:
    changes: dict[str, Points] = {}
    for event in just_caused:
        if isinstance(event, Scored | ScoredFraction):
            changes[event.who] = changes.get(event.who, 0) + event.points
        elif isinstance(event, Moved) and not rules.scored:
            changes[event.source] = changes.get(event.source, 0) - event.count
            changes[event.target] = changes.get(event.target, 0) + event.count
    pools, players, seats = rules.pools(), rules.seated(table), list[Seat]()
    for name in seat_names(table, rules) if only is None else only:
        score = points_number(table.scores[name]) if rules.scored and name in players else None
        held = table.pools.size(name)
        badges = (*rules.badges(table, name), *(mark for mark in (OUT, LEFT) if name in table.marks[mark]))
        pool = held if name in pools else None
        change = points_number(changes.get(name, 0))
        seats.append(Seat(name, score, pool, held - table.pools.own(name), change, badges))
    return tuple(seats)


def _deck_line(name: str, deck: Deck) -> Line:
    cards = ["...", *deck.drawn[-_MOST_CARDS:]] if len(deck.drawn) > _MOST_CARDS else deck.drawn
    return Line(name, "" if deck.size is None else f"({deck.left} left)", cards=tuple(cards))


def _known(table: Table, rules: RuleSet, who: str) -> tuple[str, ...]:
    cards = table.hands.cards(who)
    return rules.secret_stock.in_order(cards) if rules.secret_stock else tuple(cards)


def hands_json(table: Table, rules: RuleSet) -> dict[str, object]:
    hands = {who: {"count": table.hands.count(who), "cards": [*_known(table, rules, who)]} for who in rules.players}
    return {"hands": hands} if rules.secret_stock or table.hands.history else {}


def _hand_lines(table: Table, rules: RuleSet) -> tuple[Line, ...]:
    """A game that is scored on a sheet may never see a card, so its hands are left out until one is known."""
    holders = [who for who in rules.players if table.hands.count(who)] if table.hands.held else []
    if rules.has_sheet_notes and not any(map(table.hands.cards, holders)):
        return ()
    unseen = {who: len(table.hands.unknown(who)) for who in holders}
    return tuple(Line(who, f"{n} unseen" if n else "", cards=_known(table, rules, who)) for who, n in unseen.items())


def panels_of(table: Table, rules: RuleSet) -> tuple[Panel, ...]:
    """The rule set's own panels, and then those that any game may have."""
    held, loans, shown = table.pools.held, table.pools.loans, rules.pools()
    pools = (Line(pool, str(size)) for pool, size in held.items() if pool not in shown)
    decks = table.decks.items() if rules.shows_decks else ()
    made = {
        "Hands": _hand_lines(table, rules),
        "Pools": first_lines(pools, len(held) - sum(pool in held for pool in shown)),
        "Loans": tuple(
            Line(loan.holder, f"holds {dice(loans.count(loan))} from {called(loan.lender, rules)}")
            for loan in dict.fromkeys(loans)
        ),
        "Decks, and the cards drawn": first_lines((_deck_line(*deck) for deck in decks), len(decks)),
    }
    return (*rules.panels(table), *(Panel(title, lines) for title, lines in made.items() if lines))
