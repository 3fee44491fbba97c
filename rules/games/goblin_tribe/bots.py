"""Goblin Tribe's bots."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ....events import Chose, Event
from ....projections import Table
from ... import Choose
from ...analysis import Analyst, Bot, Decision, Luck, Measure, Odd
from ...offers import Offer
from ...referee import Referee
from . import layout, odds, playtest, tactics
from .amounts import amounts_of
from .commentary import TribeCommentary
from .game import GoblinTribe
from .pools import spare
from .shortcut import LARGEST_POOL, Camp, pools_stay_small
from .terms import INVADERS, TRIBE

FAVOURITES: Sequence[str] = ("secret-stash", "connected", "back-scratcher", "sleazy", "preacher", "trap-expert")
"""Best first, as playtests rank them under the published numbers."""


class Schemer(Bot):
    def __init__(self, rules: GoblinTribe) -> None:
        self.rules = rules

    @cached_property
    def favourites(self) -> Sequence[str]:
        """Rank the abilities, best first.

        The order comes from playtests, which rank them better than `ability_worth` does. That function only says how
        far this game's options move each ability.
        """
        usual = {ability: tactics.ability_worth(amounts_of({}), ability) for ability in FAVOURITES}
        ranked = dict(zip(FAVOURITES, sorted(usual.values(), reverse=True), strict=True))
        moved = {ability: tactics.ability_worth(self.rules.amounts, ability) - usual[ability] for ability in FAVOURITES}
        return sorted(FAVOURITES, key=lambda ability: -(ranked[ability] + moved[ability]))

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        offer = offers[0]
        assert isinstance(offer, Choose)
        faction = offer.actor
        if offer.verb == "ability":
            return Chose(faction, "ability", (min(offer.choices, key=self.favourites.index),))
        if offer.verb == "place":  # The first place is the surest to be met.
            return Chose(faction, "place", offer.choices[:1])
        ability, drawn = referee.table.marks["ability"][faction], len(referee.table.decks[INVADERS].drawn)
        factions, amounts = self.rules.playing(referee.table), self.rules.amounts
        held = {other: referee.table.pools.size(other) for other in factions}
        spares = {pool: spare(amounts, referee.table, pool) for pool in (TRIBE, *factions)}
        rivals = tactics.rivals_of(faction, factions)
        move, target = tactics.best_move(amounts, faction, ability, rivals, held, spares, drawn)
        return Chose(faction, move, (target,) if target else ())

    def volunteer(self, referee: Referee, offer: Offer, luck: Luck) -> Decision | None:
        """Lend a die for a rival's Move if that pays. Lending for a rival's claim to be chief never does."""
        mover, drawn = referee.table.turns.actor, len(referee.table.decks[INVADERS].drawn)
        has_moved = bool(referee.table.turns.taken.get(offer.actor))
        pays = (
            mover
            and spare(self.rules.amounts, referee.table, mover)
            and tactics.lending_gain(self.rules.amounts, referee.table.pools.size(mover), has_moved, drawn) > 0
        )
        return offer.moves()[0] if pays else None


class Braggart(Bot):
    """Always brags, never lends, and takes the first of any other choices."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        offer = next((offer for offer in offers if offer.verb == "brag"), offers[0])
        assert isinstance(offer, Choose)
        return offer.moves()[0]

    def volunteer(self, referee: Referee, offer: Offer, luck: Luck) -> None:
        return None


class TribeAnalyst(Analyst):
    batch = 100
    shortcut_versions = {"goblin-tribe": 1}

    def __init__(self, rules: GoblinTribe) -> None:
        self.rules = rules
        self.commentary = TribeCommentary(rules.amounts)
        super().__init__(Schemer(rules), Braggart())

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        if not self.has_shortcut(self.rules.header) or not pools_stay_small(self.rules.amounts):
            return None
        turns, factions = table.turns, self.rules.playing(table)
        if not turns.round or table.pools.size(INVADERS) or max(table.pools.held.values(), default=0) > LARGEST_POOL:
            return None
        camp = Camp(table, factions, bool(self.rules.numbers["overflow"]), self.rules.amounts)
        if turns.rule == "succession":
            chances = camp.claims()
        else:
            order = [faction for faction in layout.turn_order(table) if faction in factions]
            waiting = [faction for faction in order if faction == turns.actor or not turns.taken.get(faction)]
            chances = camp.play_out(None if turns.rule == "initiative" else waiting, luck)
        by_faction = dict(zip(factions, chances, strict=True))
        return [by_faction.get(faction, 0.0) for faction in self.rules.players]

    def odds(self) -> Iterable[Odd]:
        return odds.odds(self.rules.amounts)

    def measure(self, events: Sequence[Event], end: Table) -> Iterator[Measure]:
        return playtest.measure(events, end)

    def margin(self, events: Sequence[Event], end: Table) -> int | None:
        return playtest.margin(events, end, self.rules.amounts.empty_dice)
