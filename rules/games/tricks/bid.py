"""The offer of a bid, which a ruling can take even where the rules bar it."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from ....events import Chose, Entry
from ...offers import ANYONE, Choose, Foul, Offer
from ...offers.base import Decks


@frozen(init=False)
class Bid(Choose):
    """A bid of 0 to `cards`. The one that is `barred` would make the bids add up to the tricks."""

    cards: int = 0
    barred: int | None = None

    def __init__(self, actor: str, cards: int, barred: int | None = None) -> None:
        super().__init__(actor, "bid", [number for number in range(cards + 1) if number != barred])
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "barred", barred)

    def check(self, entry: Entry) -> None:
        if self.barred is None or type(entry) is not Chose or entry.players or entry.words != (str(self.barred),):
            super().check(entry)
        elif entry.ruling is None:
            why = f"{self.actor} deals, and may not bid {self.barred}: the bids would add up to {self.cards}."
            raise Foul(why, self._expected(()), excuse="allowed")

    def json(self) -> dict[str, Any]:
        return super().json() | ({} if self.barred is None else {"barred": [str(self.barred)]})

    def widest(self, seen: Sequence[Any], decks: Decks) -> Offer:
        return Bid(ANYONE, max(offer.cards for offer in seen))
