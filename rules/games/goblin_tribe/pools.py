"""How pools roll, and how dice pass between them."""

from collections.abc import Iterable
from functools import lru_cache

from ....events import SUPPLY, How
from ....projections import Table
from ... import Play, Roll
from .results import EMPTY_POOL_DICE, TARGET, YOU, Transfer


@lru_cache(maxsize=1024)
def pool_roll(pool: str, held: int, only: int = 0) -> Roll:
    if held > 0:
        return Roll(pool, held, pool=True, only=only)
    return Roll(pool, EMPTY_POOL_DICE, pool=True, remark="an empty pool: the lower counts")


def spare(table: Table, pool: str) -> int:
    """How many dice can be taken from a pool: its own in hand, less the last one of a Secret Stash."""
    own = table.pools.own(pool)
    return own - 1 if own and table.marks["ability"].get(pool) == "secret-stash" else own


def take(play: Play, source: str, target: str, count: int, rule: str, how: How = "own") -> None:
    """Move as many of `count` dice as can be moved."""
    moved = count if source == SUPPLY else min(count, spare(play.table, source))
    if moved > 0:
        play.move(source, target, moved, rule, how)
    if moved < count:
        play.call(source, "secret-stash" if play.table.pools.own(source) else "no-dice")


def carry_out(play: Play, transfers: Iterable[Transfer], rule: str, you: str, target: str = "") -> None:
    for transfer in transfers:
        giver, taker, count, how = transfer
        giver = you if giver == YOU else target if giver == TARGET else giver
        taker = you if taker == YOU else target if taker == TARGET else taker
        if how == "litter":
            play.count(taker, "litter", count, "litter-due")
        else:
            take(play, giver, taker, count, rule, how)


def send_loans_home(play: Play, holder: str) -> None:
    lenders = [loan.lender for loan in play.table.pools.loans if loan.holder == holder]
    for lender in dict.fromkeys(lenders):
        play.move(holder, lender, lenders.count(lender), "loan-ends", "home")
