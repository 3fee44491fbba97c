"""Learns what positions are worth by TD(λ), and so how much better than expected each move turned out.

It foretells two things for each player: the share of the win, and the final tally. The tally says far more about
one move than the win does, so it guides early learning, as far as it is seen to go with winning.
"""

from collections.abc import Sequence

import numpy as np

from ..ruleset import RuleSet
from .columns import Floats
from .features import MOST_PLACES, tally
from .net import Net
from .policy import MOST_INPUTS
from .practice import Game
from .view import Unit, payoffs

VALUE_TRACE = 0.6
MOVE_TRACE = 0.2
"""The λ for judging a move. It is low, so that the luck of later turns is not put down to the move."""
RATE = 2e-3
PASSES = 2
LAST_GUIDANCE = 0.03
BATCH = 256
_WIN, _TALLY = range(2)


def batches(count: int, passes: int, generator: np.random.Generator) -> list[Floats]:
    parts = -(-count // BATCH)
    return [rows for _ in range(passes) for rows in np.array_split(generator.permutation(count), parts)]


def _standard(values: Floats) -> Floats:
    return values / (np.sqrt(np.square(values).mean()) + 1e-9)


def _margins(tallies: Floats) -> Floats:
    """Over the mean of the table. Seats are the last axis."""
    return tallies - tallies.mean(-1, keepdims=True) if tallies.shape[-1] > 1 else tallies


def _returns(values: Floats, ends: Floats, lengths: Floats, traces: Floats) -> Floats:
    """For each moment, the λ-return of what followed it. All the games are walked back together."""
    returns, ahead, lasts = np.empty_like(values), ends.copy(), lengths.cumsum() - 1
    for back in range(int(lengths.max())):
        games = np.flatnonzero(lengths > back)
        rows = lasts[games] - back
        returns[rows] = later = ahead[games]
        ahead[games] = values[rows] + traces[rows] * (later - values[rows])
    return returns


class Critic:
    def __init__(self, rules: RuleSet, unit: Unit, generator: np.random.Generator) -> None:
        self._rules, self._unit, self._generator = rules, unit, generator
        self._places = min(len(rules.players), MOST_PLACES)
        self._outputs = 2 * self._places + 1
        """By place the odds of a win, then the odds of no win for any of them, then by place the tally to come."""
        self._net = Net(MOST_INPUTS, self._outputs, generator)
        self._tally_size = 0.0
        self._agreement = 0.0

    def _ending(self, game: Game) -> list[list[float]]:
        """Nobody wins a game that was given up, so stalling does not pay."""
        table, rules = game.referee.table, self._rules
        tallies = [tally(table, player) for player in rules.players]
        return [payoffs(table, rules, "win"), payoffs(table, rules, "points") if self._unit == "points" else tallies]

    def _foretold(self, outputs: Floats) -> Floats:
        odds = outputs[:, : self._places + 1]
        odds = np.exp(np.maximum(odds - odds.max(1, keepdims=True), -30))
        return np.hstack([odds / odds.sum(1, keepdims=True), outputs[:, self._places + 1 :]])

    def advantages(self, games: Sequence[Game], inputs: Floats, left: float) -> Floats:
        """For each decision, in standard units. It learns from the games too. `left` is the share of work to come."""
        moments = [moment for game in games for moment in game.moments]
        places, tallies = np.array([m.places for m in moments]), np.array([m.tallies for m in moments])
        is_whole = np.array([moment.is_whole for moment in moments])[:, None, None]
        ends, lengths = np.array([self._ending(game) for game in games]), np.array([len(g.moments) for g in games])
        self._tally_size = self._tally_size or float(np.abs(ends[:, _TALLY]).mean())
        size = self._tally_size or 1.0

        foretold, seen = self._foretold(self._net.forward(inputs, self._outputs)[-1]), places.clip(0, self._places - 1)
        to_come = np.take_along_axis(foretold, seen + self._places + 1, 1)
        values = np.stack([np.take_along_axis(foretold, seen, 1), tallies + size * to_come], 1)

        targets = _returns(values, ends, lengths, np.where(is_whole, VALUE_TRACE, 1.0))
        by_place = np.take_along_axis(targets, places.argsort(1)[:, None, : self._places], 2)
        so_far = np.take_along_axis(tallies, places.argsort(1)[:, : self._places], 1)
        wins = by_place[:, _WIN]
        wanted = np.hstack([wins, (1 - wins.sum(1, keepdims=True)).clip(0), (by_place[:, _TALLY] - so_far) / size])
        for rows in batches(len(inputs), PASSES, self._generator):
            layers = self._net.forward(inputs[rows], self._outputs)
            slope = (self._foretold(layers[-1]) - wanted[rows]).clip(-3, 3)
            self._net.descend(layers, slope, RATE * (0.1 + 0.9 * left))

        gains = _returns(values, ends, lengths, np.where(is_whole, MOVE_TRACE, 1.0)) - values
        decided = np.array([bool(moment.menu) for moment in moments])
        own = (places == 0) & decided[:, None]
        return self._blended(gains[:, _WIN][own], _margins(gains[:, _TALLY])[own], ends, left)

    def _blended(self, in_wins: Floats, in_tallies: Floats, ends: Floats, left: float) -> Floats:
        if self._unit == "points":
            return _standard(-in_tallies if self._rules.lowest_wins else in_tallies)
        wins, margins = ends[:, _WIN], _margins(ends[:, _TALLY])
        agreement = float((_standard(wins - wins.mean()) * _standard(margins - margins.mean())).mean())
        self._agreement += 0.3 * (agreement - self._agreement)
        guidance = self._agreement * (LAST_GUIDANCE + 3 * left**3)
        return _standard(_standard(in_wins) + guidance * _standard(in_tallies))
