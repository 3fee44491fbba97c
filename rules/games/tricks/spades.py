from collections.abc import Sequence
from math import ceil
from typing import Any

from ....events import Chose
from ... import Option, Play, Table
from ...offers import Offer, Presumed
from .bidding import BiddingGame
from .hand import OUT_OF_TURN, PLAY, WORDING, written
from .trick import SUITS, Progress, all_but

_NOT_SPADES = all_but(SUITS["S"])


def tricks_over(side: Sequence[str], bids: dict[str, int], tricks: dict[str, int]) -> int:
    """How far a side is over its contract, or under it. The tricks of a player who bid nil do not count."""
    return sum(tricks[who] - bids[who] for who in side if bids[who])


def bags_taken(side: Sequence[str], bids: dict[str, int], tricks: dict[str, int]) -> int:
    return max(0, tricks_over(side, bids, tricks)) + sum(tricks[who] for who in side if not bids[who])


class Spades(BiddingGame):
    """Two partners bid the tricks that they will take together, with spades as trump."""

    title = "Spades"
    version = 2
    seats = range(4, 5)
    options = (
        Option("goal", 500, "The higher side wins once one has this many points.", least=1),
        Option("trick", 10, "The points won or lost for each trick bid.", least=1, most=100, tacit=True),
        Option("bag", 1, "The points for each bag.", most=100, tacit=True),
        Option("bag-limit", 10, "The number of bags that brings the penalty.", least=1, most=100, tacit=True),
        Option("bag-penalty", 100, "The points lost for reaching that number.", most=1000, tacit=True),
        Option("nil", 100, "The points won or lost for a bid of 0.", most=1000, tacit=True),
    )
    entries = {
        "Ann: bid 3": "One bid, in turn. A bid of 0 is nil, and may be typed as `bid nil`.",
        "table: bids 3 4 2 4": "All the bids at once, in seat order.",
        "table: tricks 3 4 2 4": "The tricks that each player took, in seat order. They add up to 13.",
        **PLAY,
        "table: concede": "The lower side gives up, before the bids, if it is 500 below zero. Bots always do.",
    }
    aliases = {"nil": "0"}
    settled = (
        "The tricks of a player who bid nil are bags even if the partner's contract fails.",
        "When a player leaves, the other side wins.",
        "A ruling that changes a player's score changes the partner's too.",
        OUT_OF_TURN,
    )
    wording = WORDING | {
        "made": "{who} make their contract of {value}.",
        "failed": "{who} fail in their contract of {value}.",
        "nil-made": "{who} makes nil.",
        "nil-failed": "{who} fails at nil.",
        "bags": "",
        "bag-penalty": "{who} lose {value} for their bags.",
        "side": "{who} score {value}.",
        "share": "",
        "conceded": "The game is conceded. {what}",
    }

    def scoring_sides(self) -> Sequence[tuple[str, ...]]:
        return self.players[0::2], self.players[1::2]

    def trump(self, table: Table, hand: int | None = None) -> str:
        return "S"

    def barred_by(self, progress: Progress, card: str) -> Sequence[str]:
        is_too_early = not progress.trick.plays and card[-1] == "S" and progress.played.isdisjoint(SUITS["S"])
        return _NOT_SPADES if is_too_early else super().barred_by(progress, card)

    def is_hopeless(self, one: int, other: int) -> bool:
        """Sides that keep failing would never reach the goal, so a game between bots needs this other way to end."""
        return one != other and min(one, other) <= -max(self.option("goal"), 50 * self.option("trick"))

    def may_concede(self, table: Table) -> bool:
        is_open = self.takes_cards(table) and not written(table, "bid")
        return is_open and self.is_hopeless(*map(table.scores.whole, self.players[:2]))

    def on_offer(self, table: Table) -> list[Offer]:
        return super().on_offer(table) + ([Presumed("table", "concede")] if self.may_concede(table) else [])

    def take_in(self, play: Play, entry: Chose) -> None:
        if entry.verb == "concede":
            play.end(self.leaders(play.table), "conceded")
        else:
            super().take_in(play, entry)

    def score_hand(self, play: Play, figures: dict[str, int]) -> None:
        bids, tricks = written(play.table, "bid"), figures
        for side in self.scoring_sides():
            name, contract = " and ".join(side), sum(bids[who] for who in side)
            over, bags = tricks_over(side, bids, tricks), bags_taken(side, bids, tricks)
            points = self.option("trick") * (contract if over >= 0 else -contract)
            if contract:
                play.call(name, "made" if over >= 0 else "failed", contract)
            for who in side:
                if not bids[who]:
                    play.call(who, "nil-failed" if tricks[who] else "nil-made")
                    points += -self.option("nil") if tricks[who] else self.option("nil")
            penalties = (play.table.counters["bags", side[0]] + bags) // self.option("bag-limit")
            if penalty := penalties * self.option("bag-penalty"):
                play.call(name, "bag-penalty", penalty)
            points += bags * self.option("bag") - penalty
            play.call(name, "side", f"{points:+}")
            for who in side:
                play.count(who, "bags", bags - penalties * self.option("bag-limit"), "bags")
                play.score(who, points, "share")

    def is_over(self, table: Table) -> bool:
        one, other = (table.scores[side[0]] for side in self.scoring_sides())
        return one != other and max(one, other) >= self.option("goal")

    def after_leaving(self, play: Play, player: str) -> None:
        play.end(next(side for side in self.scoring_sides() if player not in side))

    def bags_text(self, table: Table, player: str) -> list[str]:
        bags = table.counters["bags", player]
        return [f"{bags} {'bag' if bags == 1 else 'bags'}"] if bags else []

    def badges(self, table: Table, actor: str) -> list[str]:
        return super().badges(table, actor) + self.bags_text(table, actor)

    def sheet_note(self, table: Table, players: tuple[str, ...]) -> str:
        parts = [super().sheet_note(table, players)]
        if tricks := written(table, "tricks"):
            taken, carried = bags_taken(players, written(table, "bid"), tricks), table.counters["bags", players[0]]
            penalties = ceil((taken - carried) / self.option("bag-limit"))
            if penalty := penalties * self.option("bag-penalty"):
                parts.append(f"bag penalty {penalty}")
            parts += self.bags_text(table, players[0])
        return ", ".join(parts)

    def summary(self, table: Table) -> dict[str, Any]:
        return super().summary(table) | {"bags": {who: table.counters["bags", who] for who in self.players}}
