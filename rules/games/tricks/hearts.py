from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ... import Card, Figures, Option, Play, Table
from ...offers import Offer
from .hand import OUT_OF_TURN, PLAY, WORDING, HandGame, written
from .result import Stakes
from .trick import SUITS, Progress, all_but

HEARTS, QUEEN, FIRST_LEAD = SUITS["H"], "QS", "2C"
_BREAKING = (*HEARTS, QUEEN)
_NOT_HEARTS, _NOT_BREAKING = all_but(HEARTS), all_but(_BREAKING)


class Hearts(HandGame):
    """Take as few hearts as you can, and not the queen of spades, unless you can take them all."""

    title = "Hearts"
    version = 2
    seats = range(3, 7)
    usual_seats = 4
    result = "points"
    lowest_wins = True
    options = (
        Option("goal", 100, "The game ends once someone has this many points.", least=1),
        Option("moon", "add", "Taking every point adds them to the others' scores, or subtracts them from your own.",
               choices=("add", "subtract")),
        Option("heart", 1, "The points for each heart.", least=1, most=10, tacit=True),
        Option("queen", 13, "The points for the queen of spades.", most=100, tacit=True),
    )  # fmt: skip
    entries = {"table: points 4 13 9 0": "The points that each player took, in seat order. They add up to 26.", **PLAY}
    deeds = {**HandGame.deeds, "points": "enter the points"}
    settled = (
        "When a player leaves, the others play on by results alone, and a result has no figure for that player.",
        OUT_OF_TURN,
        "Until a card is played, any points that add up are scored, even 7 7 6 6. The table is told to check.",
    )
    wording = WORDING | {"moon": "{who} shoots the moon.", "odd-points": "Check these points: {value}."}

    @property
    def every_point(self) -> int:
        return len(HEARTS) * self.option("heart") + self.option("queen")

    def doubt_about(self, points: Collection[int]) -> str:
        """Why no cards could give these points, if none could."""
        heart, queen = self.option("heart"), self.option("queen")
        if max(points) < queen:
            return f"whoever took the queen of spades has at least {queen}"
        odd = [each for each in points if each % heart]
        if odd and not (len(odd) == 1 and odd[0] >= queen):
            return f"they cannot be made of hearts at {heart} each and one queen at {queen}"
        return ""

    def why_no_cards(self) -> str:
        return super().why_no_cards() or ("Only four play it card by card." if len(self.players) != 4 else "")

    def takes_cards(self, table: Table) -> bool:
        return super().takes_cards(table) and len(self.playing(table)) == 4

    def barred_by(self, progress: Progress, card: str) -> Sequence[str]:
        if not progress.trick.plays:
            return _NOT_HEARTS if card in HEARTS and progress.played.isdisjoint(_BREAKING) else ()
        unfollowed = super().barred_by(progress, card)
        if unfollowed and not progress.done and self.points_in([card]):
            return _NOT_BREAKING if self.option("queen") else _NOT_HEARTS
        return unfollowed

    def card_offers(self, table: Table, progress: Progress) -> list[Offer]:
        if progress.played:
            return super().card_offers(table, progress)
        return [Card(who, among=[FIRST_LEAD]) for who in self.players]

    def points_in(self, cards: Iterable[str]) -> int:
        heart, queen = self.option("heart"), self.option("queen")
        return sum(queen if card == QUEEN else heart * (card[-1] == "H") for card in cards)

    def taken(self, table: Table, progress: Progress) -> dict[str, int]:
        points = dict.fromkeys(self.players, 0)
        for trick in progress.done:
            points[trick.winner] += self.points_in(trick.cards)
        return points

    def stakes(self, table: Table, progress: Progress) -> Stakes:
        stakes, trick = super().stakes(table, progress), progress.trick
        return stakes._replace(
            pot=self.points_in(trick.cards),
            smalls=sum(card not in progress.played for card in HEARTS),
            small=self.option("heart"),
            big=0 if QUEEN in progress.played else self.option("queen"),
            room=len(progress.waiting) if trick.plays else 0,
            size=len(self.players),
        )

    def result_offer(self, table: Table, progress: Progress) -> Figures:
        return self.figures_offer(table, progress, self.every_point)

    def score_hand(self, play: Play, figures: dict[str, int]) -> None:
        points, every = figures, self.every_point
        if doubt := self.doubt_about(points.values()):
            play.call("", "odd-points", doubt)
        if shooter := next((who for who in points if points[who] == every), None):
            play.call(shooter, "moon")
            if self.option("moon") == "subtract":
                points = {who: -every if who == shooter else 0 for who in points}
            else:
                points = {who: 0 if who == shooter else every for who in points}
        for who in points:
            play.score(who, points[who])

    def is_over(self, table: Table) -> bool:
        return any(table.scores[who] >= self.option("goal") for who in self.playing(table))

    def sheet_note(self, table: Table, players: tuple[str, ...]) -> str:
        if not (points := written(table, "points")):
            return "".join(self.dealer_note(table, players))
        return "moon" if points.get(players[0]) == self.every_point else ""

    def summary(self, table: Table) -> dict[str, Any]:
        points, progress = written(table, "points", self.hand_on_show(table)), self.progress(table)
        return super().summary(table) | {"points": points or (self.taken(table, progress) if progress.played else {})}
