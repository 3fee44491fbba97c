"""The default bot's game on plain numbers, with no events.

Each roll is one draw from its exact odds, and the chief's death is not drawn at all: every round's end
counts by its chance of being the last, with the last roll taken exactly.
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
from .decks import SIZES, joker_chance
from .results import FAILURE, INVADERS, MOVES, RESULTS, TARGET, TRIBE, YOU, Transfer, adjusted, invader_dice, overflows

LARGEST_POOL = 40
"""Past this the exact odds cost more than they save, and the referee plays instead."""

_ROUNDS = SIZES[INVADERS]
_DEATHS = [float(joker_chance(drawn)) for drawn in range(_ROUNDS)]


def _totals(chances: Iterable[Fraction]) -> list[float]:
    return [float(total) * 2**32 for total in accumulate(chances)][:-1]


@cache
def _result_totals(held: int) -> list[float]:
    return _totals(odds.results(held).values())


@cache
def _damage_totals(invaders: int, tribe: int) -> list[float]:
    harm = odds.attack(invaders, tribe)
    return _totals(harm[amount] for amount in sorted(harm))


@lru_cache(maxsize=50_000)
def _succession(sizes: tuple[int, ...]) -> dict[int, float]:
    return {size: float(chance) for size, chance in odds.succession(sizes).items()}


class Camp:
    """The table at a fresh turn. `borrowed` lists, for each pool, the lender of each die that it holds on loan."""

    def __init__(self, table: Table, factions: Sequence[str], overflow: bool) -> None:
        self.factions = factions
        self.overflow = overflow
        self.abilities = table.marks["ability"]
        holders = {self.abilities.get(faction): faction for faction in factions}
        self.stash, self.scratcher = holders.get("secret-stash"), holders.get("back-scratcher")
        self.held = {INVADERS: 0} | table.pools.held
        self.borrowed: dict[str, list[str]] = {pool: [] for pool in self.held}
        for lender, holder in table.pools.loans:
            self.borrowed[holder].append(lender)
        self.litters = {pool: table.counters["litter", pool] for pool in self.held}
        self.traps = [(trap.owner, trap.name) for trap in layout.traps(table)]
        self.drawn = len(table.decks[INVADERS].drawn)

    def spare(self, pool: str) -> int:
        own = self.held[pool] - len(self.borrowed[pool])
        return own - 1 if own and pool == self.stash else own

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
        held, ability, scratcher = self.held, self.abilities[faction], self.scratcher
        move, target = tactics.best_move(faction, ability, self.factions, held, self.spare, self.drawn)
        if move == "scrap" and ability == "connected":
            self.take(TRIBE, faction, 1, True)
        lender = None
        can_lend = scratcher and scratcher != faction and self.spare(scratcher) and self.spare(faction)
        if scratcher and can_lend and tactics.lending_pays(held[faction], scratcher_has_moved, self.drawn):
            self.take(lender := scratcher, faction, 1, True)
        result = adjusted(RESULTS[bisect(_result_totals(held[faction]), number)], move, ability)
        self.send_loans_home(faction)
        if move == "set-traps":
            self.traps.insert(0 if ability == "trap-expert" else len(self.traps), (faction, result))
        else:
            self.carry_out(MOVES[move][result], faction, target)
        if lender and result != FAILURE:
            self.take(faction, lender, 1, True)

    def attack(self, size: int, number: int) -> None:
        held = self.held
        held[INVADERS] = invader_dice(1 + size * 3 // 2**32)
        while self.traps and held[INVADERS]:
            owner, result = self.traps.pop(0)
            self.carry_out(MOVES["set-traps"][result], owner)
        if held[INVADERS]:
            harm = bisect(_damage_totals(held[INVADERS], held[TRIBE]), number)
            self.send_loans_home(TRIBE)
            for faction in self.factions if overflows(harm, held[TRIBE], self.overflow) else ():
                self.take(faction, SUPPLY, 1)
            self.take(TRIBE, SUPPLY, harm)

    def claims(self) -> list[float]:
        sizes = [self.held[faction] for faction in self.factions]
        chances = _succession(tuple(sorted(sizes)))
        return [chances[size] for size in sizes]

    def play_out(self, waiting: Sequence[str] | None, luck: Luck) -> list[float]:
        """Each faction's chance. `waiting` are those still to move in this round, if its order is known."""
        factions, step = self.factions, 2 * len(self.factions) + 2
        numbers, alive, wins = luck.numbers("rounds", _ROUNDS * step), 1.0, [0.0] * len(factions)
        while self.drawn < _ROUNDS:
            *own, size, fight = numbers[self.drawn * step : (self.drawn + 1) * step]
            rolls = dict(zip(factions, own[::2], strict=True))
            order = [*waiting] if waiting is not None else [f for _, f in sorted(zip(own[1::2], factions, strict=True))]
            while order:
                faction = order.pop(0)
                self.move(faction, rolls[faction], self.scratcher not in order)
            self.attack(size, fight)
            if death := alive * _DEATHS[self.drawn]:
                wins = [total + death * chance for total, chance in zip(wins, self.claims(), strict=True)]
            alive, waiting, self.drawn = alive - death, None, self.drawn + 1
            for pool, litter in self.litters.items():
                if litter:
                    self.held[pool], self.litters[pool] = self.held[pool] + litter, 0
        return wins
