"""The banked points of each player, and each team's own."""

from collections.abc import Mapping

from ..events import Scored, ScoredFraction
from ..events.points import Points, exact


class Scores(dict[str, Points]):
    """Looking up a name that is not here gives 0, and does not add it."""

    _ruled: Mapping[str, Points] = {}
    """Replaced and never changed, so that copies can share it."""

    def copy(self) -> "Scores":
        other = Scores(self)
        if self._ruled:
            other._ruled = self._ruled
        return other

    def by_rulings(self, who: str) -> Points:
        """The part of a score that rulings gave or took."""
        return self._ruled.get(who, 0)

    def __missing__(self, who: str) -> int:
        return 0

    def whole(self, who: str) -> int:
        """A score as an integer, for a game that has no fractions."""
        return int(self[who])

    def apply(self, event: Scored | ScoredFraction) -> None:
        total = self[event.who] + event.points
        self[event.who] = total if type(total) is int else exact(total)
        if event.rule == "ruling":
            self._ruled = {**self._ruled, event.who: exact(self.by_rulings(event.who) + event.points)}
