"""The reason for a verdict on a card. It rests only on that card and those already played, so it gives nothing away."""

from collections.abc import Callable, Iterable

from ....events import Chose
from ...analysis import Commentary, Decision
from ...referee import Referee
from ...wording import in_letters
from .hand import HandGame
from .trick import SUITS, trick_of

_SUIT_NAMES = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


def _points(count: int) -> str:
    return f"{count} point{'s' * (count != 1)}"


class TrickCommentary(Commentary):
    def __init__(self, rules: HandGame, points_in: Callable[[Iterable[str]], int] = lambda _cards: 0) -> None:
        super().__init__()
        self.rules, self.points_in = rules, points_in

    def name(self, move: Decision) -> str:
        return f"Playing {move.words[0]}" if isinstance(move, Chose) and move.verb == "play" else super().name(move)

    def reason(self, referee: Referee, move: Decision) -> str:
        if not (isinstance(move, Chose) and move.verb == "play"):
            return ""
        progress, card, playing = self.rules.progress(referee.table), move.words[0], self.name(move)
        trick = trick_of((*progress.trick.plays, (move.actor, card)), self.rules.trump(referee.table))
        if progress.waiting == (move.actor,):
            holding = f", with {_points(points)} in it" if (points := self.points_in(trick.cards)) else ""
            does = "takes the trick" if trick.best == card else f"leaves the trick to {trick.winner}"
            return f"{playing} {does}{holding}."
        if trick.best != card:
            adding = f", and puts {_points(points)} in it" if (points := self.points_in([card])) else ""
            return f"{playing} cannot take the trick{adding}."
        suit, noun = SUITS[card[-1]], _SUIT_NAMES[card[-1]]
        higher = sum(each not in progress.played for each in suit[: suit.index(card)])
        does = "is winning the trick so far" if progress.trick.plays else "leads"
        return f"{playing} {does}, with {in_letters(higher)} higher {noun}{'s' * (higher > 1)} unplayed."
