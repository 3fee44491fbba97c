"""Starting a game: a new one, or another like the last."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from attrs import evolve

from ...events import MAIN, TABLE, Header, Refusal, limits
from ...rules.play import LEFT
from ...rules.registry import make_header
from ..notation.header import described, find_seat
from ..rulebooks.lookup import book_for, rules_of
from ..rulebooks.sampling import has_bots
from ..store.journal import Batch
from ..store.store import Store, location_at
from ..views.listing import glance
from ..views.state import State, state_of
from .branch_writes import check_key
from .draft import Draft
from .fields import Filled, fill_in

_NUMBERED = re.compile(r"(.*) ([0-9]{1,3})")


def new(store: Store, name: str, header: Header, key: str | None, teams: Iterable[Filled] = ()) -> State:
    check_key(key)
    batch, draft = Batch(0, ""), Draft.fresh(header)
    for team in teams:
        fill_in(draft, team)
    head_seq = draft.write(batch, MAIN, "new", key=key)
    try:
        return state_of(location_at(store.add(name, batch), head_seq))
    except Refusal as refusal:
        if refusal.code != "exists" or key is None or key not in (journal := store.journal(name)).keys:
            raise
        return state_of(location_at(journal, journal.keys[key]))


def for_practice(header: Header, seat: str | None) -> Header:
    """The header of a game against bots. If the person's seat is given, the others are marked as automata."""
    rules = rules_of(header)
    if not has_bots(rules):
        why = f"Bots cannot play this game of {header.game or rules.title}, so it cannot be a practice game."
        expected = rules.why_no_bots or "Expected a game whose every roll, card and choice is refereed."
        raise Refusal("invalid", why, expected)
    own = None if seat is None else find_seat(header.players, seat)
    automata = tuple(number for number, player in enumerate(header.players) if own not in (None, player))
    return evolve(header, simulated=True, automata=automata)


def _series(store: Store, name: str) -> str:
    """The name that a game's rematches are numbered after: "friday" for "friday 2", but "Dec 24" for "Dec 24"."""
    if numbered := _NUMBERED.fullmatch(name):
        stem, number = numbered[1], int(numbered[2])
        if store.log.find(stem) and (number == 2 or store.log.find(f"{stem} {number - 1}")):
            return stem
    return name[: limits.NAME_CHARACTERS - 10]


def _started_with(store: Store, key: str, after: int, head_seq: int) -> Iterator[str]:
    """The games in use, newer than the game `after`, whose row `head_seq` has this key. They may have any name."""
    for game in store.log.games():
        if game.game > after and not game.archived:
            rows = store.log.rows_back(game.game, head_seq, 1)
            if any(key in text for _, text, _ in rows) and key in store.journal(game.name).keys:
                yield game.name


def rematch(store: Store, game: str, date: str, head: str | None) -> State:
    """While a game's rematch of that date is in play, asking again gives the same one."""
    location = store.locate(game, head=head)
    old, journal = location.timeline.header, location.journal
    rules, table = location.timeline.rules, location.timeline.table(location.timeline.end)
    staying = [player for player in rules.seated(table) if player not in table.marks[LEFT]]
    if len(staying) not in rules.seats:  # The game cannot be played without them.
        staying = list(rules.seated(table))
    header = described(
        make_header(book_for(old)._replace(api=old.api), staying, old.options), old.title, date, old.game
    )
    automata = tuple(seat for seat, player in enumerate(staying) if player in old.automaton_names())
    is_practice = glance(store.log, store.named(journal.name)).practice
    header = evolve(header, bgg_id=old.bgg_id, automata=automata, simulated=is_practice)
    members = {team: tuple(name for name in players if name in staying) for team, players in table.roster.teams.items()}
    teams = [Filled(TABLE, "team", {"name": team}, players) for team, players in members.items() if players]
    key = f"rematch {journal.seals[journal.heads(MAIN)[0]]} {header.date}"
    for name in _started_with(store, key, journal.game, len(teams) + 2):  # A start, the teams, and then the head.
        if not (state := state_of(store.locate(name))).over:
            return state
    series, numbers = _series(store, journal.name), count(2)
    while True:
        name = f"{series} {next(numbers)}"
        try:
            new(store, name, header, key, teams)
        except Refusal as refusal:
            if refusal.code != "exists":
                raise
            continue
        state = state_of(store.locate(name))
        if not (state.over or state.archived):
            return state
