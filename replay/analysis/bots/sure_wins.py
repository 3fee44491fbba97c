"""Making a learned bot take a win that is there for the taking.

It never looks ahead, so in a position that it has seldom met, it may roll on when stopping would win the game.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import inf

from attrs import frozen

from ....events import Chose
from ....rules import RuleSet
from ....rules.analysis import Luck
from ....rules.search.features import tally
from ....rules.search.node import Move, Node, Unit
from ....rules.search.searcher import Searcher
from ...rulebooks.sampling import endings

_GAMES, _MOST_MOVES = 10, 12
_LENGTHS_OF_A_RACE = 3
"""How many different lengths those games must have. A set number of rounds gives one, or two with a tie-break."""


@frozen(slots=False)
class _TakesWins(Searcher):
    """Trying a move is slow, so it does that only once its player's tally is `near` enough."""

    looks_ahead = True

    bot: Searcher
    near: float

    def pick(self, node: Node, luck: Luck) -> Move:
        usual, who = self.bot.pick(node, luck), node.who
        if tally(node.referee.table, who) < self.near:
            return usual
        others = islice((move for move in node.moves() if isinstance(move, Chose) and move != usual), _MOST_MOVES)
        return next((move for move in others if node.after(move).referee.table.turns.winners == (who,)), usual)

    def forecast(self, node: Node, unit: Unit) -> Sequence[float] | None:
        return self.bot.forecast(node, unit)


@lru_cache(maxsize=16)
def _near_a_win(rules: RuleSet) -> float | None:
    """Half of the least tally that won a random game. It is None unless the game is a race that a choice can end."""
    ends = list(islice(endings(rules), _GAMES))
    by_choice = ((last.actor, end) for last, end in ends if isinstance(last, Chose))
    won = [tally(end, who) for who, end in by_choice if end.turns.winners == (who,)]
    if not won or len({end.turns.round for _, end in ends}) < _LENGTHS_OF_A_RACE:
        return None
    return -inf if rules.lowest_wins else min(won) / 2


def taking_sure_wins(rules: RuleSet, bot: Searcher) -> Searcher:
    """Where hands are secret, no win is sure. A game for one is played for its points."""
    near = None if rules.secret_stock or len(rules.players) == 1 else _near_a_win(rules)
    return bot if near is None else _TakesWins(bot, near)
