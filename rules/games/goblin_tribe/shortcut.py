"""A fast copy of the game as the default bot plays it, on plain numbers and with no events.

Each roll is one draw from its exact odds. The chief's death is not drawn at all: the end of every round is weighted by
its chance of being the last, and the roll for chief is worked out exactly.
"""

from bisect import bisect
from collections import defaultdict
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


@lru_cache(maxsize=4096)
def _transfers(amounts: Amounts, move: str, result: str, you: str, target: str = "") -> list[Transfer]:
    """A result's transfers, with the pools named."""
    names = {YOU: you, TARGET: target}
    return [
        each._replace(source=names.get(each.source, each.source), target=names.get(each.target, each.target))
        for each in amounts.moves[move][result]
    ]


@lru_cache(maxsize=4096)
def _outcomes(amounts: Amounts, move: str, ability: str, you: str, target: str) -> list[tuple[str, list[Transfer]]]:
    """For each roll in `RESULTS`, what a Move comes to."""
    results = (amounts.adjusted(result, move, ability) for result in RESULTS)
    return [(result, _transfers(amounts, move, result, you, target)) for result in results]


class Camp:
    """The table at a fresh turn.

    For each pool, `borrowed` lists the lender of each die that it holds on loan, and `spare` counts the dice that can
    be taken from it. That is below 0 while a Secret Stash is not full.
    """

    def __init__(self, table: Table, factions: Sequence[str], overflow: bool, amounts: Amounts) -> None:
        self.amounts = amounts
        self.factions = factions
        self.rivals = {faction: tactics.rivals_of(faction, factions) for faction in factions}
        self.overflow = overflow
        self.abilities = table.marks["ability"]
        holders = {self.abilities.get(faction): faction for faction in factions}
        self.scratcher = holders.get("back-scratcher") if amounts.scratcher_dice else None
        self.held = dict.fromkeys((INVADERS, TRIBE, *self.abilities, *factions), 0) | table.pools.held
        self.spare = self.held.copy()
        self.borrowed: dict[str, list[str]] = {pool: [] for pool in self.held}
        for lender, holder in table.pools.loans:
            self.borrowed[holder].append(lender)
            self.spare[holder] -= 1
        if stash := holders.get("secret-stash"):
            self.spare[stash] -= amounts.stash_dice
        self.litters = defaultdict(int, {pool: table.counters["litter", pool] for pool in self.held})
        self.traps = [(trap.owner, trap.name) for trap in layout.traps(table)]
        self.drawn = len(table.decks[INVADERS].drawn)

    def take(self, source: str, target: str, count: int, how: str = "own") -> None:
        if how == "litter":
            self.litters[target] += count
            return
        held, spare = self.held, self.spare
        if source != SUPPLY:
            if spare[source] < count and (count := spare[source]) <= 0:
                return
            held[source] -= count
            spare[source] -= count
        if target != SUPPLY:
            held[target] += count
            if how == "loan":
                self.borrowed[target] += [source] * count
            else:
                spare[target] += count

    def send_loans_home(self, holder: str) -> None:
        held, lenders = self.held, self.borrowed[holder]
        held[holder] -= len(lenders)
        while lenders:
            held[lender := lenders.pop()] += 1
            self.spare[lender] += 1

    def move(self, faction: str, number: int, scratcher_has_moved: bool) -> None:
        held, spare, ability, amounts = self.held, self.spare, self.abilities[faction], self.amounts
        move, target = tactics.best_move(amounts, faction, ability, self.rivals[faction], held, spare, self.drawn)
        if ability == "connected" and move == "scrap":
            self.take(TRIBE, faction, amounts.connected_dice, "loan")
        lender = self.scratcher
        can_lend = lender and lender != faction and spare[lender] > 0 and spare[faction] > 0
        if lender and can_lend and tactics.lending_gain(amounts, held[faction], scratcher_has_moved, self.drawn) > 0:
            self.take(lender, faction, amounts.scratcher_dice, "loan")
        else:
            lender = None
        totals = _result_totals(held[faction], amounts.empty_dice, amounts.crit_sixes)
        result, transfers = _outcomes(amounts, move, ability, faction, target)[bisect(totals, number)]
        if self.borrowed[faction]:
            self.send_loans_home(faction)
        if move == "set-traps":
            self.traps.insert(0 if ability == "trap-expert" else len(self.traps), (faction, result))
        else:
            for giver, taker, count, how in transfers:
                self.take(giver, taker, count, how)
        if lender and result != FAILURE:
            self.take(faction, lender, amounts.scratcher_reward, "loan")

    def attack(self, size: int, number: int) -> None:
        held, amounts = self.held, self.amounts
        held[INVADERS] = self.spare[INVADERS] = amounts.invaders[size * len(amounts.invaders) >> 32]
        while self.traps and held[INVADERS]:
            owner, result = self.traps.pop(0)
            for giver, taker, count, how in _transfers(amounts, "set-traps", result, owner):
                self.take(giver, taker, count, how)
        if not held[INVADERS]:
            return
        harm = amounts.attack_damage * bisect(_hit_totals(held[INVADERS], held[TRIBE], amounts.empty_dice), number)
        if self.borrowed[TRIBE]:
            self.send_loans_home(TRIBE)
        if harm:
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
            turns = sorted(zip(own[1::2], factions, own[::2], strict=True))
            if waiting is not None:
                turns = [turn for faction in waiting for turn in turns if turn[1] == faction]
            scratcher_has_moved = waiting is not None and self.scratcher not in waiting
            for _, faction, roll in turns:
                scratcher_has_moved = scratcher_has_moved or faction == self.scratcher
                self.move(faction, roll, scratcher_has_moved)
            self.attack(size, fight)
            if death := alive * deaths[self.drawn]:
                wins = [total + death * chance for total, chance in zip(wins, self.claims(), strict=True)]
            alive, waiting, self.drawn = alive - death, None, self.drawn + 1
            while self.litters:
                self.take(SUPPLY, *self.litters.popitem())
        return wins
