"""A fast copy of the game as the default bot plays it, on plain numbers and with no events.

Each roll is one draw from its exact odds. The chief's death is not drawn at all: the end of every round is weighted by
its chance of being the last, and the roll for chief is worked out exactly.
"""

from bisect import bisect
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate

from ....events import SUPPLY
from ....projections import Table
from ...analysis import Luck
from . import layout, odds, tactics
from .amounts import Amounts
from .terms import FAILURE, INVADERS, RESULTS, TARGET, TRIBE, YOU, Transfer, overflows

LARGEST_POOL = 40
"""Past this the exact odds cost more than they save, and the referee plays instead."""


def pools_stay_small(amounts: Amounts) -> bool:
    """Whether the pools will stay small enough for the shortcut.

    This is decided before any dice are drawn, since abandoning the playouts whose pools grow would bias the rest.
    """
    return amounts.faction_dice + amounts.rounds * amounts.most_gained <= LARGEST_POOL


def _totals(chances: Iterable[Fraction]) -> list[float]:
    return [float(total) * 2**32 for total in accumulate(chances)][:-1]


@cache
def _result_totals(held: int, empty_dice: int, crit_sixes: int) -> list[float]:
    return _totals(odds.results(held, empty_dice, crit_sixes).values())


@cache
def _hit_totals(invaders: int, tribe: int, empty_dice: int) -> list[float]:
    chances = odds.attack(invaders, tribe, empty_dice)
    return _totals(chances[number] for number in sorted(chances))


@lru_cache(maxsize=50_000)
def _succession(sizes: tuple[int, ...], empty_dice: int) -> dict[int, float]:
    return {size: float(chance) for size, chance in odds.succession(sizes, empty_dice).items()}


class Camp:
    """The table at a fresh turn. `borrowed` lists, for each pool, the lender of each die that it holds on loan."""

    def __init__(self, table: Table, factions: Sequence[str], overflow: bool, amounts: Amounts) -> None:
        self.amounts = amounts
        self.factions = factions
        self.overflow = overflow
        self.abilities = table.marks["ability"]
        holders = {self.abilities.get(faction): faction for faction in factions}
        self.stash, self.scratcher = holders.get("secret-stash"), holders.get("back-scratcher")
        self.held = dict.fromkeys((INVADERS, TRIBE, *table.marks["ability"], *factions), 0) | table.pools.held
        self.borrowed: dict[str, list[str]] = {pool: [] for pool in self.held}
        for lender, holder in table.pools.loans:
            self.borrowed[holder].append(lender)
        self.litters = {pool: table.counters["litter", pool] for pool in self.held}
        self.traps = [(trap.owner, trap.name) for trap in layout.traps(table)]
        self.drawn = len(table.decks[INVADERS].drawn)

    def spare(self, pool: str) -> int:
        own = self.held[pool] - len(self.borrowed[pool])
        return max(0, own - self.amounts.stash_dice) if own and pool == self.stash else own

    def take(self, source: str, target: str, count: int, is_loan: bool = False) -> None:
        if source != SUPPLY:
            count = min(count, self.spare(source))
            self.held[source] -= count
        if target != SUPPLY:
            self.held[target] += count
            if is_loan:
                self.borrowed[target] += [source] * count

    def carry_out(self, transfers: Iterable[Transfer], you: str, target: str = "") -> None:
        for giver, taker, count, how in transfers:
            giver = you if giver == YOU else target if giver == TARGET else giver
            taker = you if taker == YOU else target if taker == TARGET else taker
            if how == "litter":
                self.litters[taker] += count
            else:
                self.take(giver, taker, count, how == "loan")

    def send_loans_home(self, holder: str) -> None:
        if lenders := self.borrowed[holder]:
            self.held[holder] -= len(lenders)
            while lenders:
                self.held[lenders.pop()] += 1

    def move(self, faction: str, number: int, scratcher_has_moved: bool) -> None:
        held, ability, scratcher, amounts = self.held, self.abilities[faction], self.scratcher, self.amounts
        move, target = tactics.best_move(amounts, faction, ability, self.factions, held, self.spare, self.drawn)
        if move == "scrap" and ability == "connected":
            self.take(TRIBE, faction, amounts.connected_dice, True)
        lender = None
        if scratcher and scratcher != faction and amounts.scratcher_dice:
            can_lend = self.spare(scratcher) and self.spare(faction)
            if can_lend and tactics.lending_gain(amounts, held[faction], scratcher_has_moved, self.drawn) > 0:
                self.take(lender := scratcher, faction, amounts.scratcher_dice, True)
        totals = _result_totals(held[faction], amounts.empty_dice, amounts.crit_sixes)
        result = amounts.adjusted(RESULTS[bisect(totals, number)], move, ability)
        self.send_loans_home(faction)
        if move == "set-traps":
            self.traps.insert(0 if ability == "trap-expert" else len(self.traps), (faction, result))
        else:
            self.carry_out(amounts.moves[move][result], faction, target)
        if lender and result != FAILURE:
            self.take(faction, lender, amounts.scratcher_reward, True)

    def attack(self, size: int, number: int) -> None:
        held, amounts = self.held, self.amounts
        held[INVADERS] = amounts.invaders[size * len(amounts.invaders) // 2**32]
        while self.traps and held[INVADERS]:
            owner, result = self.traps.pop(0)
            self.carry_out(amounts.moves["set-traps"][result], owner)
        if held[INVADERS]:
            harm = amounts.attack_damage * bisect(_hit_totals(held[INVADERS], held[TRIBE], amounts.empty_dice), number)
            self.send_loans_home(TRIBE)
            for faction in self.factions if overflows(harm, held[TRIBE], self.overflow) else ():
                self.take(faction, SUPPLY, amounts.overflow_dice)
            self.take(TRIBE, SUPPLY, harm)

    def claims(self) -> list[float]:
        sizes = [self.held[faction] for faction in self.factions]
        chances = _succession(tuple(sorted(sizes)), self.amounts.empty_dice)
        return [chances[size] for size in sizes]

    def play_out(self, waiting: Sequence[str] | None, luck: Luck) -> list[float]:
        """Return each faction's chance of winning.

        `waiting` are those still to move in this round, if its order is known.
        """
        factions, deaths, step = self.factions, self.amounts.deaths, 2 * len(self.factions) + 2
        numbers, alive, wins = luck.numbers("rounds", len(deaths) * step), 1.0, [0.0] * len(factions)
        while self.drawn < len(deaths):
            *own, size, fight = numbers[self.drawn * step : (self.drawn + 1) * step]
            rolls = dict(zip(factions, own[::2], strict=True))
            order = [*waiting] if waiting is not None else [f for _, f in sorted(zip(own[1::2], factions, strict=True))]
            while order:
                faction = order.pop(0)
                self.move(faction, rolls[faction], self.scratcher not in order)
            self.attack(size, fight)
            if death := alive * deaths[self.drawn]:
                wins = [total + death * chance for total, chance in zip(wins, self.claims(), strict=True)]
            alive, waiting, self.drawn = alive - death, None, self.drawn + 1
            for pool, litter in self.litters.items():
                if litter:
                    self.held[pool], self.litters[pool] = self.held[pool] + litter, 0
        return wins
