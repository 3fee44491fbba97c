"""The critic learns what positions are worth by TD(λ), and so how much better than expected each move turned out.

It predicts two things for each player: the share of the win, and the final tally of points or dice. The tally says far
more about one move than the win does, so it guides early learning, as far as it is seen to go with winning.
"""

from collections.abc import Sequence

import numpy as np

from ..analysis import Arrays
from ..ruleset import RuleSet
from .columns import Floats, dense
from .features import MOST_PLACES, tally
from .net import LAYERS, Net
from .node import Unit, payoffs
from .policy import MOST_INPUTS, Policy
from .self_play import Game, Observation

FIRST_REACH, LAST_REACH = 30, 4
"""How many steps ahead a value is learned from, or 1 / (1 - λ). It starts far, while values are poor."""
MOVE_TRACE = 0.2
"""The λ for judging a move. It falls to this as the critic learns, so that later luck is not put down to the move."""
RATE = 2e-3
PASSES = 2
LAST_GUIDANCE = 0.03
BATCH = 256
_WIN, _TALLY = range(2)


def batches(count: int, passes: int, generator: np.random.Generator) -> list[Floats]:
    parts = -(-count // BATCH)
    return [rows for _ in range(passes) for rows in np.array_split(generator.permutation(count), parts)]


def _size(values: Floats) -> float:
    return float(np.sqrt(np.square(values).mean())) + 1e-9


def _with_margins(values: Floats) -> Floats:
    """Subtract the players' mean from each tally. Values are indexed by row, then win or tally, then seat."""
    values = values.copy()
    if values.shape[2] > 1:
        values[:, _TALLY] -= values[:, _TALLY].mean(1, keepdims=True)
    return values


def _returns(values: Floats, ends: Floats, lengths: Floats, traces: Floats) -> Floats:
    """For each observation, find the λ-return of what followed it. All the games are walked backwards together."""
    returns, ahead, lasts = np.empty_like(values), ends.copy(), lengths.cumsum() - 1
    for back in range(int(lengths.max())):
        games = np.flatnonzero(lengths > back)
        rows = lasts[games] - back
        returns[rows] = later = ahead[games]
        ahead[games] = values[rows] + traces[rows] * (later - values[rows])
    return returns


class Critic:
    def __init__(self, rules: RuleSet, unit: Unit, policy: Policy) -> None:
        self._rules, self._unit, self._policy = rules, unit, policy
        self._places = min(len(rules.players), MOST_PLACES)
        self._outputs = 2 * self._places + 1
        """The outputs are each place's odds of winning, the odds that none wins, and each place's tally to come."""
        self._net = Net(MOST_INPUTS, self._outputs, policy.generator)
        self._tally_size = 0.0
        self._mix: Floats = np.zeros(2)
        """What a win and a point of margin are worth, in standard units."""
        self._agreement = 0.0
        self.lessons = 0

    def _ending(self, game: Game) -> list[list[float]]:
        """Nobody wins a game that was given up, so stalling does not pay."""
        table, rules = game.referee.table, self._rules
        tallies = [tally(table, player) for player in rules.players]
        return [payoffs(table, rules, "win"), payoffs(table, rules, "points") if self._unit == "points" else tallies]

    def _predicted(self, outputs: Floats) -> Floats:
        odds = outputs[:, : self._places + 1]
        odds = np.exp(np.maximum(odds - odds.max(1, keepdims=True), -30))
        return np.hstack([odds / odds.sum(1, keepdims=True), outputs[:, self._places + 1 :]])

    def _values(self, observations: Sequence[Observation], inputs: Floats) -> Floats:
        places = np.array([observation.places for observation in observations]).clip(0, self._places - 1)
        predicted = self._predicted(self._net.forward(inputs, self._outputs)[-1])
        to_come = np.take_along_axis(predicted, places + self._places + 1, 1) * (self._tally_size or 1.0)
        tallies = np.array([observation.tallies for observation in observations])
        return np.stack([np.take_along_axis(predicted, places, 1), tallies + to_come], 1)

    def advantages(self, games: Sequence[Game], inputs: Floats, left: float) -> Floats:
        """Learn from these games, and return each decision's advantage in standard units.

        `left` is the share of the learning that is still to come.
        """
        observations = [observation for game in games for observation in game.observations]
        is_whole = np.array([observation.is_whole for observation in observations])[:, None, None]
        ends, lengths = np.array([self._ending(game) for game in games]), np.array([len(g.observations) for g in games])
        self._tally_size = self._tally_size or float(np.abs(ends[:, _TALLY]).mean())
        values = self._values(observations, inputs)
        reach = LAST_REACH * (FIRST_REACH / LAST_REACH) ** left
        self._fit(observations, inputs, _returns(values, ends, lengths, np.where(is_whole, 1 - 1 / reach, 1.0)), left)

        trace = max(MOVE_TRACE, 0.9 - self.lessons / 80)
        self.lessons += 1
        gains = _with_margins(_returns(values, ends, lengths, np.where(is_whole, trace, 1.0)) - values)
        rows = [row for row, observation in enumerate(observations) if observation.menu]
        own = gains[rows, :, [observations[row].places.index(0) for row in rows]]
        self._weigh(own, _with_margins(ends), left)
        return (own * self._mix).sum(1)

    def worths(self, games: Sequence[Game], seats: Sequence[int]) -> Floats:
        """What each game is now worth to one seat, in the units of the last `advantages`."""
        values = np.empty((len(games), 2, len(self._rules.players)))
        for row, game in enumerate(games):
            if not game.observations:
                values[row] = self._ending(game)
        if observations := [game.observations[-1] for game in games if game.observations]:
            inputs = dense([observation.position for observation in observations], len(self._policy.features.columns))
            values[[bool(game.observations) for game in games]] = self._values(
                observations, self._policy.scale.of(inputs)
            )
        return (_with_margins(values)[np.arange(len(games)), :, list(seats)] * self._mix).sum(1)

    def arrays(self) -> Arrays:
        """What a `Learned` bot needs to make the same forecasts."""
        layers = zip(LAYERS, self._net.used(len(self._policy.features.columns), self._outputs), strict=True)
        return {f"critic_{name}": part for name, part in layers} | {"tally_size": np.array(self._tally_size or 1.0)}

    def _fit(self, observations: Sequence[Observation], inputs: Floats, targets: Floats, left: float) -> None:
        seats = np.array([observation.places for observation in observations]).argsort(1)[:, : self._places]
        to_come = targets[:, _TALLY] - np.array([observation.tallies for observation in observations])
        wins = np.take_along_axis(targets[:, _WIN], seats, 1)
        no_win = (1 - wins.sum(1, keepdims=True)).clip(0)
        wanted = np.hstack([wins, no_win, np.take_along_axis(to_come, seats, 1) / (self._tally_size or 1.0)])
        for rows in batches(len(inputs), PASSES if self.lessons >= 15 else 3 * PASSES, self._policy.generator):
            layers = self._net.forward(inputs[rows], self._outputs)
            slope = (self._predicted(layers[-1]) - wanted[rows]).clip(-3, 3)
            self._net.descend(layers, slope, RATE * (0.1 + 0.9 * left))

    def _weigh(self, gains: Floats, ends: Floats, left: float) -> None:
        if self._unit == "points":
            mix = np.array([0.0, -1.0 if self._rules.lowest_wins else 1.0])
        else:
            wins, margins = ends[:, _WIN] - ends[:, _WIN].mean(), ends[:, _TALLY] - ends[:, _TALLY].mean()
            agreement = float((wins * margins).mean()) / _size(wins) / _size(margins)
            self._agreement += 0.3 * (agreement - self._agreement)
            guidance = self._agreement * (LAST_GUIDANCE + 3 * left**3)
            mix = np.array([1 / _size(gains[:, _WIN]), guidance / _size(gains[:, _TALLY])])
        self._mix = mix / _size((gains * mix).sum(1))
