"""Each player's banked points."""

from ..events import Scored


class Scores(dict[str, int]):
    """A player who has not scored has 0."""

    def __missing__(self, player: str) -> int:
        return 0

    def apply(self, event: Scored) -> None:
        self[event.who] += event.points
