"""The table at a position, with all that is needed to draw it or set it up again."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from ..events import Moved, Options, Refusal, Scored
from ..projections import Table
from ..projections.decks import UNSEEN
from ..rules import LEFT, OUT, Choose, Draw, Line, Offer, Order, Panel, Referee, Roll, RuleSet, Take
from ..rules.cards import CARDS, JOKER
from ..rules.offers import awaited, dice
from .report import Report
from .shelf import Spot
from .story import Told, told
from .words import called, result_in_words


@frozen
class Seat:
    """A player, or another actor with a pool. `change` is what the last entry did to the score or pool."""

    name: str
    score: int | None
    pool: int | None
    borrowed: int
    change: int
    badges: tuple[str, ...]


@frozen
class State(Report):
    """`details` holds the rule set's own keys, such as `traps`. In JSON they stand beside the others."""

    game: str
    branch: str
    head: str
    at: int
    length: int
    rules: str
    title: str
    players: tuple[str, ...]
    options: Options
    round: int
    turn: str | None
    over: bool
    winners: tuple[str, ...]
    left: tuple[str, ...]
    scores: dict[str, int]
    pools: dict[str, int]
    loans: tuple[dict[str, str], ...]
    tracks: dict[str, list[dict[str, str]]]
    decks: dict[str, dict[str, Any]]
    details: dict[str, Any]
    awaiting: str
    offers: tuple[dict[str, Any], ...]
    last: Told | None
    seats: tuple[Seat, ...]
    panels: tuple[Panel, ...]
    warning: str | None

    def json(self) -> dict[str, Any]:
        fields = Report.json(self)
        return fields.pop("details") | fields


def offer_fields(offer: Offer) -> dict[str, Any]:
    fields: dict[str, Any] = {"actor": offer.actor or None, "verb": offer.verb, "optional": offer.optional}
    match offer:
        case Roll():
            sizes = {"count": offer.count or None, "sides": offer.sides, "pool": offer.pool}
            return fields | {"kind": "roll", **sizes, "only": offer.only or None}
        case Draw():
            cards = [card for card in (*CARDS, JOKER, UNSEEN) if offer.stock.fault(card) is None]
            return fields | {"kind": "draw", "deck": offer.deck, "cards": cards}
        case Choose():
            return fields | {"kind": "choose", "choices": list(offer.choices)}
        case Take():
            return fields | {"kind": "take", "faces": list(offer.faces)}
        case Order():
            return fields | {"kind": "order", "players": list(offer.players)}


def _seats(spot: Spot, table: Table, rules: RuleSet) -> Iterator[Seat]:
    changes: dict[str, int] = {}
    for event in spot.timeline.caused(spot.at) if spot.at else ():
        if isinstance(event, Scored):
            changes[event.who] = changes.get(event.who, 0) + event.points
        elif isinstance(event, Moved) and not rules.scored:
            changes[event.source] = changes.get(event.source, 0) - event.count
            changes[event.target] = changes.get(event.target, 0) + event.count
    pools = rules.pools()
    for name in dict.fromkeys((*pools, *rules.players)):
        score = table.scores[name] if rules.scored and name in rules.players else None
        held = table.pools.size(name)
        badges = (*rules.badges(table, name), *(mark for mark in (OUT, LEFT) if name in table.marks[mark]))
        pool = held if name in pools else None
        yield Seat(name, score, pool, held - table.pools.own(name), changes.get(name, 0), badges)


def state_of(spot: Spot, referee: Referee | None = None) -> State:
    """Pass a referee that is already at the spot, and nothing is folded again."""
    timeline, journal = spot.timeline, spot.journal
    referee = referee or (timeline.live if spot.at == timeline.end else None)
    table = referee.table if referee else timeline.table(spot.at)
    warning = None
    if journal.damage:
        lost = "" if journal.is_whole else " This is as much as can be read."
        warning = f'Row {min(journal.damage)} is damaged: run "tablelog audit {journal.name}".{lost}'
    try:
        offers = (referee or timeline.referee(spot.at)).offers
    except Refusal as refusal:
        offers, warning = (), warning or " ".join([refusal.why, *refusal.advice])
    return _described(spot, table, offers, warning)


def _described(spot: Spot, table: Table, offers: Sequence[Offer], warning: str | None) -> State:
    timeline = spot.timeline
    try:
        return _state(spot, table, timeline.rules, offers, warning)
    except (LookupError, ValueError):  # A tampered table can lack what its rule set looks for.
        return _state(spot, table, RuleSet(timeline.header), (), warning or "The stored game is not whole.")


def _state(spot: Spot, table: Table, rules: RuleSet, offers: Sequence[Offer], warning: str | None) -> State:
    header, turns = spot.timeline.header, table.turns
    awaiting = awaited(offers) if rules.refereed else "any entry"
    return State(
        game=spot.journal.name,
        branch=spot.head.branch,
        head=spot.journal.seals[spot.head_seq],
        at=spot.at,
        length=spot.timeline.end,
        rules=header.rules,
        title=header.title or header.game,
        players=header.players,
        options=dict(header.options),
        round=turns.round,
        turn=turns.actor or None,
        over=turns.over,
        winners=turns.winners,
        left=tuple(player for player in header.players if player in table.marks[LEFT]),
        scores={player: table.scores[player] for player in header.players} if rules.scored else {},
        pools=dict.fromkeys(rules.pools(), 0) | table.pools.held,
        loans=tuple({"from": loan.lender, "to": loan.holder} for loan in table.pools.loans),
        tracks={name: [{"owner": i.owner, "item": i.name} for i in items] for name, items in table.tracks.items()},
        decks={name: {"left": deck.left, "drawn": deck.drawn.copy()} for name, deck in table.decks.items()},
        details=rules.summary(table),
        awaiting=f"The game is over. {result_in_words(turns.winners)}" if turns.over else awaiting,
        offers=tuple(map(offer_fields, offers)),
        last=told(spot, spot.at) if spot.at else None,
        seats=tuple(_seats(spot, table, rules)),
        panels=(*rules.panels(table), *_common_panels(table, rules)),
        warning=warning,
    )


def _common_panels(table: Table, rules: RuleSet) -> list[Panel]:
    loans, seated = table.pools.loans, rules.pools()
    made = {
        "Pools": [Line(pool, str(held)) for pool, held in table.pools.held.items() if pool not in seated],
        "Loans": [
            Line(loan.holder, f"holds {dice(loans.count(loan))} from {called(loan.lender, rules)}")
            for loan in dict.fromkeys(loans)
        ],
        "Decks, and the cards drawn": [
            Line(name, "" if deck.size is None else f"({deck.left} left)", cards=tuple(deck.drawn))
            for name, deck in table.decks.items()
        ],
    }
    return [Panel(title, tuple(lines)) for title, lines in made.items() if lines]


def frames(spot: Spot) -> Iterator[tuple[dict[str, Any], tuple[Seat, ...], tuple[Panel, ...]]]:
    """What is drawn at each position in turn, from one pass over the events."""
    timeline, table = spot.timeline, spot.timeline.table(0)
    for at in range(spot.at + 1):
        if at:
            table.fold((timeline.steps[at - 1].entry, *timeline.caused(at)))
        state = _described(spot._replace(at=at), table, (), None)
        yield {key: getattr(state, key) for key in ("round", "turn", "over", "winners")}, state.seats, state.panels
