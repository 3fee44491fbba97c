"""Goblin Tribe's bots."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ....events import Chose, Event
from ....projections import Table
from ... import Choose
from ...analysis import Analyst, Bot, Decision, Luck, Measure, Odd
from ...offers import Offer
from ...referee import Referee
from . import layout, odds, playtest, tactics
from .game import GoblinTribe
from .pools import spare
from .results import INVADERS
from .shortcut import LARGEST_POOL, Camp

FAVOURITES = ("secret-stash", "connected", "back-scratcher", "sleazy", "preacher", "trap-expert")


class Schemer(Bot):
    def __init__(self, rules: GoblinTribe) -> None:
        self.rules = rules

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        offer = offers[0]
        assert isinstance(offer, Choose)
        faction = offer.actor
        if offer.verb == "ability":
            return Chose(faction, "ability", (min(offer.choices, key=FAVOURITES.index),))
        if offer.verb == "place":  # The first place is the surest to be met.
            return Chose(faction, "place", offer.choices[:1])
        ability, drawn = referee.table.marks["ability"][faction], len(referee.table.decks[INVADERS].drawn)
        factions = self.rules.playing(referee.table)
        move, target = tactics.best_move(
            faction, ability, factions, referee.table.pools.held, partial(spare, referee.table), drawn
        )
        return Chose(faction, move, (target,) if target else ())

    def volunteer(self, referee: Referee, offer: Choose, luck: Luck) -> Decision | None:
        """Lends for a Move where it pays. Backing a rival for chief never does."""
        mover, drawn = referee.table.turns.actor, len(referee.table.decks[INVADERS].drawn)
        has_moved = bool(referee.table.turns.taken.get(offer.actor))
        pays = (
            mover
            and spare(referee.table, mover)
            and tactics.lending_pays(referee.table.pools.held[mover], has_moved, drawn)
        )
        return Chose(offer.actor, offer.verb, offer.choices) if pays else None


class Braggart(Bot):
    """Always brags, never lends, and takes the first of any other choices."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        offer = next((offer for offer in offers if offer.verb == "brag"), offers[0])
        assert isinstance(offer, Choose)
        return offer.entries()[0]

    def volunteer(self, referee: Referee, offer: Choose, luck: Luck) -> None:
        return None


class TribeAnalyst(Analyst):
    batch = 100
    shortcut_versions = {"goblin-tribe": 1}

    def __init__(self, rules: GoblinTribe) -> None:
        self.rules = rules
        super().__init__(Schemer(rules), Braggart())

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        if not self.has_shortcut(self.rules.header):
            return None
        turns, factions = table.turns, self.rules.playing(table)
        if not turns.round or table.pools.size(INVADERS) or max(table.pools.held.values()) > LARGEST_POOL:
            return None
        camp = Camp(table, factions, bool(self.rules.numbers["overflow"]))
        if turns.rule == "succession":
            chances = camp.claims()
        else:
            order = [faction for faction in layout.turn_order(table) if faction in factions]
            waiting = [faction for faction in order if faction == turns.actor or not turns.taken.get(faction)]
            chances = camp.play_out(None if turns.rule == "initiative" else waiting, luck)
        by_faction = dict(zip(factions, chances, strict=True))
        return [by_faction.get(faction, 0.0) for faction in self.rules.players]

    def odds(self) -> Iterable[Odd]:
        return odds.odds()

    def measure(self, events: Sequence[Event], end: Table) -> Iterator[Measure]:
        return playtest.measure(events, end)
