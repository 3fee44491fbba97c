"""Version 3 of the free-form rules: a score pad that knows its rows, its end, its dealer and its money."""

from ....events import limits
from ... import Option, RuleSet
from .game import FirstFreeform
from .sheet import SecondFreeform


class Freeform(SecondFreeform):
    version = 3
    options = (
        *SecondFreeform.options,
        Option("rows", "", "The names of the rows, in order, such as Birds/Bonus/Eggs.", tacit=True, lists="names"),
        Option("to", 0, "The total that ends the game, once its row is whole. 0 is none.", most=10**9 - 1, tacit=True),
        Option("rounds", 0, "How many rows the game has. 0 is any number.", most=limits.ROUNDS, tacit=True),
        Option("row-sum", "", "What a whole row must add up to, such as 26/78.", tacit=True, lists="numbers"),
        Option("money", False, "Scores are money, with buy-ins, cash-outs and who pays whom.", tacit=True),
        Option("dealer", False, "The last seat deals first, and the deal moves on with each row.", tacit=True),
    )

    @classmethod
    def at_version(cls, version: int) -> type[RuleSet]:
        return {1: FirstFreeform, 2: SecondFreeform}.get(version, cls)
