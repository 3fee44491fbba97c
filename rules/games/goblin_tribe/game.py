"""The order of play: setting up, a round, and the chief's death."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil
from typing import Any

from ....events import (
    SUPPLY,
    TABLE,
    Chose,
    Consequence,
    Dealt,
    DeckSized,
    Header,
    Placed,
    Rolled,
    Shuffled,
    Step,
    Taken,
)
from ....projections import Table
from ....projections.decks import UNSEEN
from ... import Choose, Draw, Order, Panel, Play, Roll, RuleSet
from ...offers import ANYONE, AnyCard, Offer, Possible
from ...play import LEFT
from . import layout, story, words
from .amounts import MOVES, amounts_of, are_published
from .decks import INITIATIVE, RANK, InitiativeStock, InvadersStock, chief_is_dead
from .options import OPTIONS
from .pools import carry_out, pool_roll, send_loans_home, take
from .terms import ABILITIES, FAILURE, INVADERS, TRIBE, claim, counted, hits, overflows, result_of

_LARGE_POOL = 12


@lru_cache(maxsize=256)
def _moves_open_to(faction: str, preacher: bool, factions: tuple[str, ...]) -> tuple[Choose, ...]:
    rivals = tuple(other for other in factions if other != faction)
    targets = {"scrap": (*rivals, TRIBE), "talk-smack": rivals}
    moves = [move for move in MOVES if (preacher or move != "preach") and targets.get(move, True)]
    return tuple(Choose(faction, move, targets.get(move, ())) for move in moves)


class GoblinTribe(RuleSet):
    title = "Goblin Tribe: Factions"
    about = "Goblin factions move dice between pools while invaders attack, then roll to name a new chief."
    seats = range(4, 7)
    actors = (TRIBE, INVADERS)
    crowds = (INVADERS,)
    scored = False
    options = OPTIONS
    entries = words.ENTRIES
    settled = words.SETTLED
    wording = words.WORDING
    short_roll = "The other dice were not noted, and count as 1-3."
    deeds = words.DEEDS

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.amounts = amounts = amounts_of(self.numbers)
        self._cards_can_run_out = amounts.rounds * len(self.players) > amounts.initiative_cards
        if max(amounts.scratcher_dice, amounts.backing_dice) > 1:
            self.deeds = words.LARGER_LOANS

    def template(self, rule: str) -> str:
        return words.LARGER_STASH if rule == "secret-stash" and self.amounts.stash_dice > 1 else super().template(rule)

    def retold(self, step: Step, before: Sequence[Step], table: Callable[[], Table]) -> Sequence[str | Consequence]:
        return list(story.retold(step, before, table, self.amounts))

    def short_prompt(self, table: Table, offers: Sequence[Offer]) -> str:
        return words.prompt(table.turns.rule, offers, len(self.playing(table)))

    def _places(self) -> int:
        """Return how long the trap order can get. With the published numbers, traps hardly ever outlast their round."""
        amounts, factions = self.amounts, len(self.players)
        if are_published(self.numbers):
            return factions
        greediest = max(sum(t.dice for t in transfers) for transfers in amounts.moves["set-traps"].values())
        unmet = max(0, factions - ceil(amounts.invaders[0] / greediest)) if greediest else 0
        return factions + unmet * (amounts.rounds - 1)

    def every_offer(self) -> Sequence[Possible]:
        factions, sides = self.players, (TRIBE, INVADERS)
        targets = {"scrap": (*factions, TRIBE), "talk-smack": factions}
        places = tuple(str(place) for place in range(1, self._places() + 1))
        large = max(_LARGE_POOL, *self.amounts.invaders)
        return [
            Possible(Roll(ANYONE, large, pool=True), (*factions, *sides)),
            Possible(Roll(ANYONE, large, pool=True, only=6), sides),
            Possible(Choose(ANYONE, "ability", ABILITIES), factions),
            Possible(Draw(ANYONE, INITIATIVE, AnyCard()), (*factions, INVADERS)),
            Possible(Order(ANYONE, "order", factions)),
            *(Possible(Choose(ANYONE, move, targets.get(move, ()))) for move in MOVES),
            Possible(Choose(ANYONE, "place", places)),
            Possible(Choose(ANYONE, "lend", factions), factions),
        ]

    def pools(self) -> tuple[str, ...]:
        return (TRIBE, INVADERS, *self.players)

    def set_up(self, play: Play) -> None:
        amounts = self.amounts
        if amounts.tribe_dice:
            play.move(SUPPLY, TRIBE, amounts.tribe_dice * len(self.players), "setup")
        for faction in self.players if amounts.faction_dice else ():
            play.move(TRIBE, faction, amounts.faction_dice, "setup")
        for deck, size in ((INITIATIVE, amounts.initiative_cards), (INVADERS, amounts.rounds)):
            play.cause(DeckSized(deck, size, "setup"))

    def next_turn(self, play: Play) -> None:
        table = play.table
        turns = table.turns
        if not turns.taken:
            play.begin_turn("", "abilities")
        elif chief_is_dead(table):
            play.begin_turn("", "succession")
        elif turns.round == 0 or turns.taken.get(INVADERS):
            self._begin_round(play)
        elif faction := play.next_in(filter(self.playing(table).__contains__, layout.turn_order(table))):
            play.begin_turn(faction)
        else:
            play.begin_turn(INVADERS, "attack")

    async def turn(self, play: Play) -> None:
        match play.table.turns.rule:
            case "abilities":
                await self._pick_abilities(play)
            case "initiative":
                await self._initiative(play)
            case "attack":
                await self._attack(play)
            case "succession":
                await self._succession(play)
            case _:
                await self._move(play, play.table.turns.actor)

    async def _pick_abilities(self, play: Play) -> None:
        table, stock = play.table, InitiativeStock(play.table, self.amounts)

        def offers() -> list[Offer]:
            picked, cards = table.marks["ability"], table.turns.cards
            waiting = [faction for faction in self.playing(table) if faction not in picked]
            best = min((f for f in waiting if f in cards), key=lambda f: RANK[cards[f]], default=None)
            free = tuple(ability for ability in ABILITIES if ability not in picked.values())
            picks = [Choose(f, "ability", free) for f in waiting if f == best or f not in cards]
            return [*picks, *(Draw(f, INITIATIVE, stock, optional=True) for f in waiting if f not in cards)]

        while entry := await play.ask_while_any(offers):
            if isinstance(entry, Chose):
                play.mark(entry.actor, "ability", entry.words[0], "ability")

    def _begin_round(self, play: Play) -> None:
        table = play.table
        drawn = len(table.decks[INITIATIVE].drawn)
        is_short = self._cards_can_run_out and drawn + len(self.playing(table)) > self.amounts.initiative_cards
        if drawn and (table.turns.round == 0 or self.numbers["reshuffle"] or is_short):
            play.cause(Shuffled(INITIATIVE, "reshuffle"))
        if table.turns.round:
            play.mark("", "order", "", "order-over")
        play.begin_round()
        for pool in (TRIBE, *self.players):
            if litter := table.counters.get(("litter", pool)):
                play.count(pool, "litter", -litter, "litter-over")
                play.move(SUPPLY, pool, litter, "litter")
        play.begin_turn("", "initiative")

    async def _initiative(self, play: Play) -> None:
        table, stock = play.table, InitiativeStock(play.table, self.amounts)
        cards = table.turns.cards
        draws = {faction: Draw(faction, INITIATIVE, stock) for faction in self.players}

        def offers() -> list[Offer]:
            factions = self.playing(table)
            waiting: list[Offer] = [draws[faction] for faction in factions if faction not in cards]
            return waiting if cards else [*waiting, Order(TABLE, "order", tuple(factions))]

        while entry := await play.ask_while_any(offers):
            if isinstance(entry, Chose):
                for faction in entry.players:
                    play.cause(Dealt(faction, INITIATIVE, UNSEEN, "unnoted"))
        order = sorted(cards, key=lambda faction: RANK.get(cards[faction], 0))
        play.mark("", "order", ", ".join(order), "order")

    async def _move(self, play: Play, faction: str) -> None:
        table, amounts = play.table, self.amounts
        ability = table.marks["ability"].get(faction)
        named = await play.ask(lambda: _moves_open_to(faction, ability == "preacher", tuple(self.playing(table))))
        assert isinstance(named, Chose)
        move = named.verb
        if move == "scrap" and ability == "connected":
            take(amounts, play, TRIBE, faction, amounts.connected_dice, "connected", "loan")

        roll, lender = await self._roll_for_move(play, faction)
        faces = counted(roll, table.pools.size(faction), amounts.empty_dice)
        result = amounts.adjusted(result_of(faces, amounts.crit_sixes), move, ability)
        play.call(faction, move, result)
        send_loans_home(play, faction)
        if move == "set-traps":
            await self._set_trap(play, faction, result, ability == "trap-expert")
        else:
            carry_out(amounts, play, move, result, faction, *named.words)
        if lender and result != FAILURE:
            take(amounts, play, faction, lender, amounts.scratcher_reward, "back-scratcher-reward", "loan")

    async def _roll_for_move(self, play: Play, faction: str) -> tuple[Rolled, str | None]:
        """Await a Move's roll. Return it, with the Back Scratcher who lent dice for it, if any did."""
        table, amounts = play.table, self.amounts
        scratchers = [f for f, a in table.marks["ability"].items() if a == "back-scratcher" and f != faction]
        lender = None

        def offers() -> list[Offer]:
            made: list[Offer] = [pool_roll(faction, table.pools.size(faction), amounts.empty_dice)]
            for scratcher in scratchers if amounts.scratcher_dice else ():
                if not lender and table.pools.own(scratcher) and scratcher not in table.marks[LEFT]:
                    made.append(Choose(scratcher, "lend", (faction,), optional=True))
            return made

        while not isinstance(entry := await play.ask(offers), Rolled):
            lender = entry.actor
            play.move(lender, faction, min(amounts.scratcher_dice, table.pools.own(lender)), "back-scratcher", "loan")
        return entry, lender

    async def _set_trap(self, play: Play, faction: str, result: str, expert: bool) -> None:
        place = len(layout.traps(play.table)) + 1
        if expert and place > 1:
            places = tuple(str(number) for number in range(1, place + 1))
            chosen = await play.ask(lambda: [Choose(faction, "place", places, implied=True)])
            assert isinstance(chosen, Chose)
            place = int(chosen.words[0])
        play.cause(Placed(faction, "traps", place, result, "trap-set"))

    async def _attack(self, play: Play) -> None:
        pools, amounts = play.table.pools, self.amounts
        (face,) = await play.roll(INVADERS, sides=len(amounts.invaders))
        arriving = amounts.invaders[face - 1] - pools.size(INVADERS)
        if arriving > 0:
            play.move(SUPPLY, INVADERS, arriving, "invaders-arrive")
        elif arriving:  # Only a ruling can have given them more.
            take(amounts, play, INVADERS, SUPPLY, -arriving, "ruling")
        while (traps := layout.traps(play.table)) and pools.size(INVADERS):
            owner, result = traps[0]
            play.cause(Taken(owner, "traps", 1, result, "trap-met"))
            carry_out(amounts, play, "set-traps", result, owner)
        if pools.size(INVADERS):
            await self._fight(play)
        send_loans_home(play, INVADERS)
        if pools.size(INVADERS):
            play.move(INVADERS, SUPPLY, pools.size(INVADERS), "invaders-leave")
        await play.ask(lambda: [Draw(INVADERS, INVADERS, InvadersStock(play.table, self.amounts))])
        if chief_is_dead(play.table):
            play.call("", "chief-dies")

    async def _fight(self, play: Play) -> None:
        pools, amounts = play.table.pools, self.amounts
        rolled: dict[str, Sequence[int]] = {}

        def offers() -> list[Offer]:
            waiting = (side for side in (TRIBE, INVADERS) if side not in rolled)
            return [pool_roll(side, pools.size(side), amounts.empty_dice, 6) for side in waiting]

        while isinstance(roll := await play.ask_while_any(offers), Rolled):
            rolled[roll.actor] = counted(roll, pools.size(roll.actor), amounts.empty_dice)
        send_loans_home(play, TRIBE)
        harm, had = amounts.attack_damage * hits(rolled[INVADERS], rolled[TRIBE]), pools.own(TRIBE)
        play.call(TRIBE, "damage" if harm else "repelled", harm)
        if harm and had:
            play.move(TRIBE, SUPPLY, min(harm, had), "attack-damage")
        if overflows(harm, had, bool(self.numbers["overflow"])):
            for faction in self.playing(play.table):
                take(amounts, play, faction, SUPPLY, amounts.overflow_dice, "overflow")

    async def _succession(self, play: Play) -> None:
        table, amounts = play.table, self.amounts
        rivals, lent, has_rolled = list(self.players), set[str](), False
        claims: dict[str, tuple[int, int, int]] = {}

        def offers() -> list[Offer]:
            factions = self.playing(table)
            waiting = (faction for faction in factions if faction in rivals and faction not in claims)
            made: list[Offer] = [pool_roll(f, table.pools.size(f), amounts.empty_dice) for f in waiting]
            for faction in () if has_rolled or len(factions) < 2 or not amounts.backing_dice else factions:
                if faction not in lent and table.pools.own(faction):
                    made.append(Choose(faction, "lend", tuple(f for f in factions if f != faction), optional=True))
            return made

        def key() -> object:
            best = max(claims.values(), default=())
            return best, [faction for faction, claim in claims.items() if claim == best], has_rolled or lent

        while True:
            while entry := await play.ask_while_any(offers, key=key()):
                held = table.pools.size(entry.actor)
                if isinstance(entry, Rolled):
                    claims[entry.actor], has_rolled = (*claim(counted(entry, held, amounts.empty_dice)), held), True
                elif isinstance(entry, Chose):
                    lent.add(entry.actor)
                    backing = min(amounts.backing_dice, table.pools.own(entry.actor))
                    play.move(entry.actor, entry.words[0], backing, "backing", "loan")
            factions = self.playing(table)
            best = max(claims.get(faction, ()) for faction in factions)
            rivals = [faction for faction in factions if claims.get(faction, ()) == best]
            if len(rivals) == 1:
                return play.end(rivals, "new-chief")
            play.call("", "tie", ", ".join(rivals))
            claims.clear()

    def summary(self, table: Table) -> dict[str, Any]:
        return layout.keys(table, self.players, self.amounts)

    def badges(self, table: Table, actor: str) -> list[str]:
        return layout.badges(table, actor)

    def panels(self, table: Table) -> list[Panel]:
        return layout.panels(table, self.amounts)
