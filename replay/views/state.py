"""The table at a position, with all that is needed to draw it or set it up again."""

from collections.abc import Sequence
from typing import Any

from attrs import fields_dict, frozen

from ...events import Noted, Options, Refusal
from ...events.points import points_number
from ...events.remedy import Remedy
from ...projections import Table
from ...rules import Panel, RuleSet
from ...rules.faults import RuleFault
from ...rules.offers import Offer
from ...rules.play import LEFT
from ...rules.prompts import as_sentence, awaited
from ...rules.referee import Referee
from ..notation.sentences import result_in_words
from ..report import Report
from ..rulebooks.lookup import title_of
from ..store.store import Location
from .hands import by_hand
from .seats import Seat, hands_json, panels_of, seats_of
from .secrets import new_findings, table_from
from .sheet import Sheet, sheet_of
from .story import Told, told

_SHORT_GAME = 2_000


@frozen
class State(Report):
    """`details` holds the rule set's own keys, such as `traps`. In JSON they stand beside the others,
    so none can have the name of another.
    """

    game: str
    branch: str
    head: str
    footing: str
    at: int
    length: int
    rules: str
    version: int
    playing: str
    title: str
    location: str | None
    minutes: int | None
    bgg_id: int | None
    automata: tuple[str, ...]
    players: tuple[str, ...]
    options: Options
    round: int
    turn: str | None
    over: bool
    archived: bool
    winners: tuple[str, ...]
    left: tuple[str, ...]
    scores: dict[str, int | float]
    teams: dict[str, dict[str, Any]]
    sheet: Sheet | None
    pools: dict[str, int]
    loans: tuple[dict[str, str], ...]
    tracks: dict[str, list[dict[str, str]]]
    decks: dict[str, dict[str, Any]]
    details: dict[str, Any]
    awaiting: str
    owed: str | None
    offers: tuple[dict[str, Any], ...]
    last: Told | None
    seats: tuple[Seat, ...]
    panels: tuple[Panel, ...]
    warning: str | None
    warning_remedy: Remedy | None

    def json(self) -> dict[str, Any]:
        fields = Report.json(self)
        details = fields.pop("details")
        return fields | details


# A rule set may use these four names for keys of its own, which then stand in their place in JSON.
_OWN_KEYS = fields_dict(State).keys() - {"location", "minutes", "bgg_id", "automata"}


def state_of(
    location: Location, referee: Referee | None = None, *, brief: bool = False, seat: str | None = None
) -> State:
    """Pass a referee that is already at the location, and no event is applied again.

    A sheet takes a walk through the game, so a `brief` state has one only for a short game that is recorded on it.
    With a `seat`, it has only what that seat knew of secret hands.
    """
    timeline, journal = location.timeline, location.journal
    referee = referee or (timeline.live if location.at == timeline.end else None)
    table = referee.table if referee else timeline.table(location.at)
    warning = remedy = None
    if journal.damage:
        lost = "" if journal.is_whole else " This is as much as can be read."
        warning, remedy = f"Row {min(journal.damage)} is damaged.{lost}", Remedy("audit")
    try:
        referee = referee or timeline.referee(location.at)
        offers, owed = referee.offers, referee.owed
        if seat is not None and table.hands.history:  # An offer lists the cards that its hand may have.
            supposed = timeline.free_referee(location.at)
            supposed.suppose(table_from(timeline, location.at, table, seat).hands)
            offers = [offer for offer in supposed.offers if not owed or offer.verb == owed.verb]
    except Refusal as refusal:
        offers, owed, remedy = (), None, remedy or refusal.remedy
        warning = warning or " ".join(line.strip() for line in [refusal.why, *refusal.advice])
    remedy = remedy and Remedy(remedy.action, remedy.argument or journal.name)
    rules, table = timeline.rules, table_from(timeline, location.at, table, seat)
    is_on_a_sheet = rules.has_sheet_notes or not rules.refereed
    has_sheet = rules.scored and (not brief or (is_on_a_sheet and location.at <= _SHORT_GAME))
    try:
        sheet = sheet_of(timeline, location.at, table, rules) if has_sheet else None
        sheet = sheet and by_hand(sheet, timeline, location.at, rules)
        return _state(location, table, rules, sheet, offers, owed, warning, remedy, seat)
    except RuleFault as fault:  # The rules cannot describe the table, but can still referee it.
        return _state(location, table, RuleSet(timeline.header), None, offers, owed, warning or fault.why, remedy, seat)
    except (LookupError, ValueError):  # A tampered table can lack what its rule set looks for.
        warning = warning or "The stored game is not whole."
        return _state(location, table, RuleSet(timeline.header), None, (), None, warning, remedy, seat)


def _footing(location: Location, owed: str | None) -> str:
    """A key that changes with every write but a note.

    It is made of the last row that is not a note, and any owed roll.
    """
    timeline, at = location.timeline, location.at
    while at and isinstance(timeline.steps[at - 1].entry, Noted):
        at -= 1
    row = timeline.steps[at - 1] if at else timeline.start
    return f"{timeline.seqs[at]} {row.time} {owed or ''}".strip()


def _state(
    location: Location,
    table: Table,
    rules: RuleSet,
    sheet: Sheet | None,
    offers: Sequence[Offer],
    owed: Offer | None,
    warning: str | None,
    remedy: Remedy | None,
    seat: str | None,
) -> State:
    header, turns, players = location.timeline.header, table.turns, rules.seated(table)
    awaiting = rules.short_prompt(table, offers) or as_sentence(awaited(offers, rules), rules)
    choice = f"{owed.actor}: {owed.verb}" if owed else None
    if owed:
        awaiting += f": the {owed.verb} is owed, since this branch chose it"
    return State(
        game=location.journal.name,
        branch=location.head.branch,
        head=location.journal.seals[location.head_seq],
        footing=_footing(location, choice),
        at=location.at,
        length=location.timeline.end,
        rules=header.rules,
        version=header.version,
        playing=header.game or title_of(rules),
        title=header.title or header.game,
        location=header.location or None,
        minutes=header.minutes or None,
        bgg_id=header.bgg_id or None,
        automata=header.automaton_names(),
        players=players,
        options=dict(header.options),
        round=turns.round,
        turn=turns.actor or None,
        over=turns.over,
        archived=location.journal.archived,
        winners=turns.winners,
        left=tuple(player for player in players if player in table.marks[LEFT]),
        scores={player: points_number(table.scores[player]) for player in players} if rules.scored else {},
        teams={
            team: {"players": list(members), "score": points_number(rules.total(table, team))}
            for team, members in rules.teams(table).items()
        },
        sheet=sheet,
        pools=dict.fromkeys(rules.pools(), 0) | table.pools.held,
        loans=tuple({"from": loan.lender, "to": loan.holder} for loan in table.pools.loans),
        tracks={name: [{"owner": i.owner, "item": i.name} for i in items] for name, items in table.tracks.items()},
        decks={name: {"left": deck.left, "drawn": deck.drawn.copy()} for name, deck in table.decks.items()},
        details={key: value for key, value in rules.summary(table).items() if key not in _OWN_KEYS}
        | hands_json(table, rules)
        | ({"new_findings": found} if (found := new_findings(location, seat)) else {}),
        awaiting=f"The game is over. {result_in_words(turns.winners)}" if turns.over else awaiting,
        owed=choice,
        offers=tuple(offer.json() for offer in offers),
        last=told(location, location.at, seat) if location.at else None,
        seats=seats_of(table, rules, location.timeline.caused(location.at) if location.at else ()),
        panels=panels_of(table, rules),
        warning=warning,
        warning_remedy=remedy,
    )
