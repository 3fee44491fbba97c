"""Bots finish a branch, reusing what another branch chose and rolled wherever that still fits."""

import secrets
from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from ...events import MAIN, Noted, Refusal, Rolled, fold, limits
from ...rules import Roll
from ...rules.analysis import filled
from ..edits.branch_writes import Recorded, at_the_end, move_branch, recorded
from ..edits.draft import Draft
from ..logbook import Logbook, store_of
from ..store.refs import Ref
from ..store.store import Location, location_at
from ..store.timeline import Timeline
from ..views.diff import shared_entries
from ..views.story import turn_starts
from .bots.seating import find_bot, seated
from .luck import KeyedLuck
from .playout import decide
from .study import AskedBot

TurnKey = tuple[int, str]
"""A round and whose turn it is. Turns are matched by this, so one changed turn does not shift the others."""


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


def play(
    log: Logbook,
    ref: str,
    *,
    follow: str | None = None,
    seed: int | None = None,
    bot: AskedBot | None = None,
    head: str | None = None,
    key: str | None = None,
) -> Recorded:
    """Let bots finish a branch other than main. Without a seed, each call takes a new one."""
    parsed, used_seed = Ref.parse(ref), secrets.randbelow(10**6) if seed is None else seed
    journal = store_of(log).journal(parsed.game)
    if not 0 <= used_seed <= limits.SEED:
        raise Refusal("invalid", "A seed is a whole number of at most 15 digits.")

    def plan(location: Location) -> Draft | None:
        rules = location.timeline.rules
        if fold(parsed.branch) == MAIN:
            why = "main is what happened at the table, so bots never play on it."
            raise Refusal("invalid", why).suggest("branch", f"{journal.name}@{location.timeline.seek(parsed.position)}")
        at_the_end(parsed, location, "play")
        script = (
            None if follow is None else Script(location_at(journal, journal.head_seq(follow.split("/")[-1])), location)
        )
        bots = seated(rules, [find_bot(rules, bot)] * len(rules.players))
        draft, luck = Draft.after(location.timeline, location.at), KeyedLuck(used_seed, 0)
        while draft.referee.offers:
            if not (script and script.reuse(draft, luck, used_seed)):
                entry = filled(decide(draft.referee, bots, luck), draft.referee.table.turns.round, luck)
                draft.enter(entry, "simulated", used_seed)
        return draft if draft.added else None

    before, after = move_branch(journal, parsed.branch, "play", plan, head, key)
    return recorded(after, before.at)
