"""The banked points of each player, and each team's own."""

from ..events import Scored, ScoredFraction
from ..events.points import Points, exact


class Scores(dict[str, Points]):
    """Whoever has not scored has 0, and is not `in` it."""

    def __missing__(self, who: str) -> int:
        return 0

    def whole(self, who: str) -> int:
        """For a game whose points are all whole."""
        return int(self[who])

    def apply(self, event: Scored | ScoredFraction) -> None:
        total = self[event.who] + event.points
        self[event.who] = total if type(total) is int else exact(total)
