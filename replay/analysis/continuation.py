"""Playing on from the end of a branch: bots finish it, or play against a person who takes a seat.

Bots that finish a branch can reuse what another branch chose and rolled, wherever that still fits.
"""

import secrets
from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from ...events import MAIN, Noted, Refusal, Rolled, Step, fold, limits
from ...rules import Roll
from ...rules.analysis import Decision, filled
from ...rules.hands.stock import HOLDS
from ...rules.offers import verb_of
from ..edits.branch_writes import Recorded, at_the_end, move_branch, recorded
from ..edits.draft import Draft
from ..logbook import Logbook, store_of
from ..notation.header import find_seat
from ..report import plain
from ..store.refs import Ref
from ..store.store import Location, location_at
from ..store.timeline import Timeline
from ..views.diff import shared_entries
from ..views.secrets import is_hidden_from
from ..views.state import state_of
from ..views.story import told, turn_starts
from .bots.seating import NamedBot, find_bot, seated
from .luck import KeyedLuck
from .playout import decide
from .seat import Choice, Options, Rivals, next_move
from .seat_lines import chance_offer, read_seat_line
from .study import AskedBot

TurnKey = tuple[int, str]
"""A round and whose turn it is. Turns are matched by this, so one changed turn does not shift the others."""


@frozen
class Played(Recorded):
    """`choice` is what the person's seat may do next. There is none if nobody took a seat, or once the game is over."""

    choice: Choice | None = None

    def json(self) -> dict[str, Any]:
        return Recorded.json(self) | {"choice": plain(self.choice)}


def _turn_keys(location: Location) -> Iterator[TurnKey]:
    starts, key = turn_starts(location), (0, "")
    for at in range(1, location.at + 1):
        if (boundary := starts.get(at)) and not getattr(boundary.event, "instead_of", ""):
            key = (boundary.round, getattr(boundary.event, "who", "") or boundary.event.rule)
        yield key


class Script:
    """The entries of the followed branch that this one has not reached yet, grouped by turn."""

    def __init__(self, followed: Location, location: Location) -> None:
        self.timeline: Timeline = followed.timeline
        self.turns: dict[TurnKey, list[int]] = {}
        # Each entry made since the lines parted stands in for one of the followed branch's, unless it is
        # a note or a ruling, which come on top.
        shared = shared_entries(location, followed)
        own = list(zip(_turn_keys(location), location.timeline.steps, strict=True))[shared:]
        done = Counter(key for key, step in own if not isinstance(step.entry, Noted) and step.entry.ruling is None)
        for at, key in enumerate(_turn_keys(followed), 1):
            if at > shared and not isinstance(self.timeline.steps[at - 1].entry, Noted):
                done[key] -= 1
                if done[key] < 0:
                    self.turns.setdefault(key, []).append(at)

    def reuse(self, draft: Draft, luck: KeyedLuck, seed: int) -> bool:
        """Enter this turn's next entry that fits, if any does, and drop those before it."""
        turns = draft.referee.table.turns
        waiting = self.turns.get((turns.round, turns.actor or turns.rule), [])
        for index, at in enumerate(waiting):
            step = self.timeline.steps[at - 1]
            try:
                draft.enter(step.entry, step.source, step.seed, self.timeline.identity(at))
            except Refusal:
                if not (isinstance(step.entry, Rolled) and _refit(draft, step.entry, luck, seed)):
                    continue
            del waiting[: index + 1]
            return True
        if draft.referee.owed:  # It stands in for the choice that it replaced.
            del waiting[:1]
        return False


def _refit(draft: Draft, roll: Rolled, luck: KeyedLuck, seed: int) -> bool:
    """A pool of another size keeps as many of the real dice as it can, and rolls any more."""
    for offer in draft.referee.offers:
        if isinstance(offer, Roll) and offer.pool and (offer.actor, offer.sides) == (roll.actor, roll.sides):
            more = luck.dice(draft.referee.table.turns.round, roll.actor, offer.count, offer.sides)
            faces = (roll.faces if roll.short else roll.faces + more)[: offer.count]
            draft.enter(evolve(roll, faces=faces, ruling=None), "simulated", seed)
            return True
    return False


def _finish(draft: Draft, bot: NamedBot, seed: int, script: Script | None) -> None:
    rules = draft.referee.rules
    bots, luck = seated(rules, [bot] * len(rules.players)), KeyedLuck(seed, 0)
    while draft.referee.offers:
        if not (script and script.reuse(draft, luck, seed)):
            entry = filled(decide(draft.referee, bots, luck), draft.referee.table.turns.round, luck)
            draft.enter(entry, "simulated", seed)


class _Sitting:
    """One call's play with a person in a seat.

    Each position has luck of its own. So one seed gives new dice at every call, and however a game is split into
    calls, the same seed and the same choices make the same game.
    """

    def __init__(self, draft: Draft, seat: str, bot: NamedBot, seed: int) -> None:
        self.draft, self.seat, self.seed = draft, seat, seed
        self.rivals = Rivals(draft.referee.rules, bot)

    def _options(self) -> Options:
        return Options(self.draft.referee, self.seat)

    def _luck(self) -> KeyedLuck:
        return KeyedLuck(f"seat {self.seed}", self.draft.end)

    def _make(self, move: Decision, luck: KeyedLuck, is_implied: bool = False) -> None:
        entry = filled(move, self.draft.referee.table.turns.round, luck)
        self.draft.enter(entry, "simulated", self.seed, implied=is_implied)

    def _take(self, line: str) -> bool:
        """Make the line's moves, and return whether it passes instead."""
        choices, chance, passes = read_seat_line(line, self._options())
        for choice, is_implied in choices:
            self._make(choice, self._luck(), is_implied)
        if chance:
            offer = chance_offer(chance, options := self._options())
            # A seat's only move is made anyway, once its rivals have been asked about their optional offers.
            if options.is_a_choice or not options.must_move:
                self._make(offer, self._luck())
        return passes

    def play(self, line: str | None) -> None:
        has_passed = line is not None and self._take(line)
        while self.draft.referee.offers:
            luck = self._luck()
            if (move := next_move(self._options(), self.rivals, luck, has_passed)) is None:
                return
            self._make(move, luck)
            has_passed = False


def _check_request(line: str | None, seat: str | None, follow: str | None, seed: int) -> None:
    if not 0 <= seed <= limits.SEED:
        raise Refusal("invalid", "A seed is a whole number of at most 15 digits.")
    if line is not None and seat is None:
        raise Refusal("invalid", "A line is one player's choice, so it needs that player's seat.")
    if follow is not None and seat is not None:
        raise Refusal("invalid", "Only bots can follow another branch, since a player would know its dice.")


def play(
    log: Logbook,
    ref: str,
    line: str | None = None,
    *,
    seat: str | None = None,
    follow: str | None = None,
    seed: int | None = None,
    bot: AskedBot | None = None,
    head: str | None = None,
    key: str | None = None,
) -> Played:
    """Let bots finish a branch, or the main of a practice game. Without a seed, each call takes a new one.

    With a `seat`, `line` is that player's choice, and the bots play only as far as their next one.
    """
    parsed, used_seed = Ref.parse(ref), secrets.randbelow(10**6) if seed is None else seed
    journal = store_of(log).journal(parsed.game)
    _check_request(line, seat, follow, used_seed)

    def plan(location: Location) -> Draft | None:
        rules = location.timeline.rules
        if fold(parsed.branch) == MAIN and not location.timeline.header.simulated:
            why = "main is what happened at the table, so bots never play on it."
            raise Refusal("invalid", why).suggest("branch", f"{journal.name}@{location.timeline.seek(parsed.position)}")
        at_the_end(parsed, location, "play")
        script = (
            None if follow is None else Script(location_at(journal, journal.head_seq(follow.split("/")[-1])), location)
        )
        named, draft = find_bot(rules, bot), Draft.after(location.timeline, location.at)
        if seat is None:
            _finish(draft, named, used_seed, script)
        else:
            _Sitting(draft, find_seat(rules.players, seat), named, used_seed).play(line)
        return draft if draft.added else None

    before, after = move_branch(journal, parsed.branch, "play", plan, head, key)
    if seat is None:
        added = recorded(after, before.at)
        return Played(added.entries, added.state)
    player, steps = find_seat(after.timeline.rules.players, seat), after.timeline.steps
    seen = (at for at in range(before.at + 1, after.at + 1) if not _is_anothers_look(steps[at - 1], player))
    state = state_of(after, brief=True, seat=player)
    choice = None if state.over else Options(after.timeline.referee(after.at), player).choice()
    return Played(tuple(told(after, at, player) for at in seen), state, choice=choice)


def _is_anothers_look(step: Step, seat: str) -> bool:
    return is_hidden_from(seat, step) and verb_of(step.entry) == HOLDS
