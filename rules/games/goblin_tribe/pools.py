"""How pools roll, and how dice pass between them."""

from functools import lru_cache

from ....events import SUPPLY, How
from ....projections import Table
from ... import Play, Roll
from .amounts import Amounts
from .terms import TARGET, YOU


@lru_cache(maxsize=1024)
def pool_roll(pool: str, held: int, empty_dice: int, only: int = 0) -> Roll:
    if held > 0:
        return Roll(pool, held, pool=True, only=only)
    remark = {1: "an empty pool", 2: "an empty pool: the lower counts"}.get(empty_dice)
    return Roll(pool, empty_dice, pool=True, remark=remark or "an empty pool: the lowest counts")


def spare(amounts: Amounts, table: Table, pool: str) -> int:
    """How many dice can be taken from a pool: its own in hand, less those in a Secret Stash."""
    own = table.pools.own(pool)
    return max(0, own - amounts.stash_dice) if own and table.marks["ability"].get(pool) == "secret-stash" else own


def take(amounts: Amounts, play: Play, source: str, target: str, count: int, rule: str, how: How = "own") -> None:
    """Move as many of `count` dice as can be moved."""
    moved = count if source == SUPPLY else min(count, spare(amounts, play.table, source))
    if moved > 0:
        play.move(source, target, moved, rule, how)
    if moved < count:
        play.call(source, "secret-stash" if play.table.pools.own(source) else "no-dice")


def carry_out(amounts: Amounts, play: Play, move: str, result: str, you: str, target: str = "") -> None:
    for giver, taker, count, how in amounts.moves[move][result]:
        giver = you if giver == YOU else target if giver == TARGET else giver
        taker = you if taker == YOU else target if taker == TARGET else taker
        if how == "litter":
            play.count(taker, "litter", count, "litter-due")
        else:
            take(amounts, play, giver, taker, count, f"{move}.{result}", how)


def send_loans_home(play: Play, holder: str) -> None:
    lenders = [loan.lender for loan in play.table.pools.loans if loan.holder == holder]
    for lender in dict.fromkeys(lenders):
        play.move(holder, lender, lenders.count(lender), "loan-ends", "home")
