"""Oh Hell and Wizard, in which each player tries to take exactly the tricks that they bid."""

from itertools import pairwise
from typing import Any, ClassVar

from ....events import Chose, Header, Refusal
from ... import CARDS, Option, Play, Table
from ...offers import Offer, Presumed
from .bidding import BiddingGame
from .hand import OUT_OF_TURN, PLAY, WORDING, write, written

USUAL_HANDS = "10..1..10"
ENTRIES = {
    "Ann: bid 1": "One bid, in turn.",
    "table: bids 1 0 1": "All the bids at once, in seat order.",
    "table: tricks 1 0 0": "The tricks that each player took, in seat order. They add up to the cards in a hand.",
}
HOOK = "The dealer may not make the bids add up to the tricks."


class ExactBidGame(BiddingGame):
    """It has a set list of hands, and the highest total wins."""

    hands: list[int]
    settled: ClassVar[tuple[str, ...]] = (
        "When a player leaves, the others' bids stand, and the hands keep their sizes.",
        "If the dealer made the barred bid, it stands when it is recorded with a `!`.",
    )
    wording = WORDING

    def worth(self, bid: int, tricks: int) -> int:
        raise NotImplementedError

    def cards(self, table: Table) -> int:
        return self.hands[table.turns.round - 1]

    def has_hook(self) -> bool:
        return self.option("hook")

    def score_hand(self, play: Play, figures: dict[str, int]) -> None:
        bids = written(play.table, "bid")
        for who, tricks in figures.items():
            play.score(who, self.worth(bids[who], tricks))

    def dealer_note(self, table: Table, players: tuple[str, ...]) -> list[str]:
        return [f"{note} {self.cards(table)}" for note in super().dealer_note(table, players)]

    def is_over(self, table: Table) -> bool:
        return table.turns.round >= len(self.hands)

    def summary(self, table: Table) -> dict[str, Any]:
        return super().summary(table) | {"cards": self.cards(table), "barred_bid": self.barred_bid(table)}


class OhHell(ExactBidGame):
    """Bid exactly the tricks that you will take, in hands that shrink and grow again."""

    title = "Oh Hell"
    version = 2
    seats = range(3, 8)
    options = (
        Option("hands", USUAL_HANDS, "The cards in each hand: 1..7 is seven hands, and 13 is one.",
               example="1..7", pattern=r"[1-9][0-9]?(\.\.[1-9][0-9]?){0,9}"),
        Option("scoring", "tricks", "With exact, a missed bid scores nothing.", choices=("tricks", "exact")),
        Option("hook", True, HOOK),
        Option("trick", 1, "The points for each trick.", most=100, tacit=True),
        Option("bonus", 10, "The points for an exact bid.", most=100, tacit=True),
    )  # fmt: skip
    entries = {
        "table: trump H": "S, H, D, C or none, before the bids. It is needed only if cards are to be played.",
        **ENTRIES,
        **PLAY,
    }
    settled = (
        *ExactBidGame.settled,
        "The cards that a player has played stand when they leave, and their tricks count for nobody.",
        "A trump that was left out may still be named after a bid.",
        OUT_OF_TURN,
    )

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        seats, stops = len(self.players), [int(cards) for cards in self.option("hands").split("..")]
        if self.option("hands") == USUAL_HANDS:
            stops = [min(cards, (len(CARDS) - 1) // seats) for cards in stops]  # A card is left to turn.
        if max(stops) * seats > len(CARDS):
            why = f"The deck is too small to deal {max(stops)} cards to each of {seats} players."
            raise Refusal("invalid", why, f"Expected at most {len(CARDS) // seats} in the option hands.")
        self.hands = stops[:1]
        for start, stop in pairwise(stops):
            self.hands += range(start + 1, stop + 1) if start < stop else range(start - 1, stop - 1, -1)

    def trump(self, table: Table, hand: int | None = None) -> str:
        return table.marks[f"trump {hand or table.turns.round}"].get("", "")

    def on_offer(self, table: Table) -> list[Offer]:
        is_too_late = self.trump(table) or (written(table, "bid") and not self.secret_deck)
        return super().on_offer(table) + ([] if is_too_late else [Presumed("table", "trump", [*"SHDC", "none"], 4)])

    def take_in(self, play: Play, entry: Chose) -> None:
        if entry.verb == "trump":
            write(play, "trump", {"": entry.words[0]})
        else:
            super().take_in(play, entry)

    def worth(self, bid: int, tricks: int) -> int:
        if bid == tricks:
            return tricks * self.option("trick") + self.option("bonus")
        return 0 if self.option("scoring") == "exact" else tricks * self.option("trick")

    def summary(self, table: Table) -> dict[str, Any]:
        return super().summary(table) | {"trump": self.trump(table, self.hand_on_show(table)) or None}


class Wizard(ExactBidGame):
    """Bid exactly the tricks that you will take, in hands that grow until the whole deck is dealt."""

    title = "Wizard"
    seats = range(3, 7)
    options = (
        Option("hook", False, HOOK),
        Option("deck", 60, "The cards in the deck. The last hand deals them out.", least=6, most=120, tacit=True),
        Option("bonus", 20, "The points for an exact bid.", most=100, tacit=True),
        Option("trick", 10, "The points for each trick of an exact bid.", most=100, tacit=True),
        Option("miss", 10, "The points lost for each trick over or under.", most=100, tacit=True),
    )
    entries = ENTRIES

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.hands = list(range(1, self.option("deck") // len(self.players) + 1))

    def why_no_cards(self) -> str:
        return "Its cards are not recorded."

    def worth(self, bid: int, tricks: int) -> int:
        if bid == tricks:
            return self.option("bonus") + tricks * self.option("trick")
        return -abs(bid - tricks) * self.option("miss")
