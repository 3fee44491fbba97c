from collections.abc import Collection
from typing import Any

from ... import Figures, Option, Play, Table
from .hand import WORDING, HandGame, write, written

HEARTS = 13


class Hearts(HandGame):
    """Take as few hearts as you can, and not the queen of spades, unless you can take them all."""

    title = "Hearts"
    seats = range(3, 7)
    lowest_wins = True
    options = (
        Option("goal", 100, "The game ends once someone has this many points.", least=1),
        Option("moon", "add", "Taking every point adds them to the others' scores, or subtracts them from your own.",
               choices=("add", "subtract")),
        Option("heart", 1, "The points for each heart.", least=1, most=10, tacit=True),
        Option("queen", 13, "The points for the queen of spades.", most=100, tacit=True),
    )  # fmt: skip
    entries = {"table: points 4 13 9 0": "The points that each player took, in seat order. They add up to 26."}
    deeds = {"points": "give the points"}
    settled = (
        "When a player leaves, the others play on, and a result has no figure for that player.",
        "Points that add up are scored even if no cards could give them, as with 7 7 6 6. The table is told to check.",
    )
    wording = WORDING | {"moon": "{who} shoots the moon.", "odd-points": "Check these points: {value}."}

    @property
    def every_point(self) -> int:
        return HEARTS * self.option("heart") + self.option("queen")

    def doubt_about(self, points: Collection[int]) -> str:
        """Why no cards could give these points, if none could."""
        heart, queen = self.option("heart"), self.option("queen")
        if max(points) < queen:
            return f"whoever took the queen of spades has at least {queen}"
        odd = [each for each in points if each % heart]
        if odd and not (len(odd) == 1 and odd[0] >= queen):
            return f"they cannot be made of hearts at {heart} each and one queen at {queen}"
        return ""

    async def turn(self, play: Play) -> None:
        table, every = play.table, self.every_point
        entry = await play.ask(lambda: [Figures("table", "points", self.playing(table), range(every + 1), every)])
        write(play, "points", points := self.figures(table, entry))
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
        return super().summary(table) | {"points": written(table, "points", self.hand_on_show(table))}
