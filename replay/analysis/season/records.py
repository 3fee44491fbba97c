"""The best score in each game, with who made it and when."""

from attrs import frozen

from ...report import Report
from ...views.results import Place, Result
from .counting import is_for_money


@frozen
class Record(Report):
    """`game` is the name of the game in which the score was made. A team's record has all of its `players`."""

    score: int | float
    players: tuple[str, ...]
    date: str
    game: str
    is_lowest: bool


class Best:
    """The best score among the plays of one game. It stays with whoever made it first.

    If the lowest score won some plays and not others, their scores cannot be compared. The way of most plays holds.
    """

    def __init__(self) -> None:
        self._records: dict[bool, Record] = {}
        self._plays = {False: 0, True: 0}

    @property
    def record(self) -> Record | None:
        return max(self._records.values(), key=lambda r: (self._plays[r.is_lowest], r.is_lowest), default=None)

    def add(self, game: str, result: Result, place: Place | None = None) -> Record | None:
        """Take in a play, or only one player's part in it. Return the record that this beats, if any.

        The score of one who left is cut short, and an automaton's is no feat, so neither sets a record.
        """
        is_lowest = result.wins == "lowest"
        places = [place] if place else result.places
        scores = {p.player: p.score for p in places if p.score is not None and p.finished and not p.automaton}
        if not scores or is_for_money(result):
            return None
        self._plays[is_lowest] += 1
        best, old = (min if is_lowest else max)(scores.values()), self._records.get(is_lowest)
        if old and (best >= old.score if is_lowest else best <= old.score):
            return None
        holders = tuple(player for player, score in scores.items() if score == best)
        self._records[is_lowest] = Record(best, holders, result.date, game, is_lowest)
        return old
