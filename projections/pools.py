"""Who holds which dice, and which of them are on loan."""

from typing import NamedTuple

from ..events import SUPPLY, Moved, limits


class Loan(NamedTuple):
    lender: str
    holder: str


class Pools:
    """`held` includes borrowed dice. `loans` has one item a die, oldest first."""

    __slots__ = ("held", "loans")

    def __init__(self) -> None:
        self.held: dict[str, int] = {}
        self.loans: list[Loan] = []

    def copy(self) -> "Pools":
        other = Pools()
        other.held, other.loans = self.held.copy(), self.loans.copy()
        return other

    def apply(self, event: Moved) -> None:
        source, target, held = event.source, event.target, self.held
        if source != SUPPLY:
            held[source] = held.get(source, 0) - event.count
        if target != SUPPLY:
            held[target] = held.get(target, 0) + event.count
        if event.how == "loan":
            self.loans += [Loan(source, target)] * min(event.count, limits.DICE)
        elif event.how == "home":
            loan = Loan(target, source)
            for _ in range(min(event.count, self.loans.count(loan))):
                self.loans.remove(loan)

    def size(self, pool: str) -> int:
        return self.held.get(pool, 0)

    def own(self, pool: str) -> int:
        """A pool's own dice in hand."""
        count = self.held.get(pool, 0)
        for loan in self.loans:
            if loan[1] == pool:
                count -= 1
        return count
