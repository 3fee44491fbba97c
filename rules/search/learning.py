"""Learns any game by playing it against itself: a critic judges the moves, and the policy leans to the better (PPO)."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ..analysis import Arrays, Luck, Progress
from ..ruleset import RuleSet
from .columns import Floats, dense
from .critic import Critic, batches
from .learned import Learned, arrays_of
from .menus import MOVE_BYTES
from .policy import Choices, Policy
from .practice import LONGEST_GAME, Game, practise
from .searcher import Searcher
from .view import Unit

EFFORT = 1.0
"""Scales the work."""
_VERSION = 1
"""Raise it with any change to what is learned, or to how it is read."""
_WORK = 45_000_000
"""In the units of `_cost`."""
_LESSON = 4_000
"""Moves of practice between one improvement and the next."""
_RATE = 1.5e-3
_PASSES = 2
_TRUST = 0.2
"""How far one lesson may change a move's chance, as a share of it."""
_CURIOSITY = 0.02
"""The pull towards even chances, so that no move is given up for good. It fades as learning goes on."""


def recipe() -> str:
    return f"version {_VERSION}, effort {EFFORT}"


def bot_of(rules: RuleSet, arrays: Arrays) -> Searcher:
    return Learned(rules, arrays)


def learn(rules: RuleSet, unit: Unit, luck: Callable[[int], Luck], progress: Progress) -> Arrays:
    generator = np.random.default_rng(list(luck(0).numbers("learning", 4)))
    policy, critic = Policy(rules, generator), Critic(rules, unit, generator)
    done, total = 0, max(1, int(_WORK * EFFORT))
    played, count, lessons, patience = 0, 8, 0, LONGEST_GAME
    while done < total:
        progress(done, total)
        lucks = [luck(played + number) for number in range(count)]
        games = practise(rules, lucks, policy, partial(progress, done, total))
        if any(game.picks for game in games):
            lessons += 1
            _improve(policy, critic, games, lessons, 1 - done / total)
        length = max(1, sum(game.moves for game in games) // count)
        if not played:
            patience = min(max(1_000, 8 * length), LONGEST_GAME)
        done += sum(_cost(game, len(policy.features.columns)) for game in games)
        played += count
        count = max(4, min(256, int(_LESSON * min(1, max(0.25, EFFORT**0.5))) // length))
    progress(total, total)
    return arrays_of(policy, patience)


def _cost(game: Game, inputs: int) -> int:
    """About the microseconds that it took to play and to learn from. A clock would make the result vary."""
    weighed = sum(len(moment.menu) for moment in game.moments) // MOVE_BYTES
    return 100 + 12 * game.moves + 4 * game.events + (30 + inputs // 8) * len(game.moments) + weighed


def _improve(policy: Policy, critic: Critic, games: Sequence[Game], lesson: int, left: float) -> None:
    moments = [moment for game in games for moment in game.moments]
    inputs = dense([moment.position for moment in moments], len(policy.features.columns))
    if left > 0.6:
        policy.scale.follow(inputs, max(1 / lesson, 0.05))
    inputs = policy.scale.of(inputs)
    advantages = critic.advantages(games, inputs, left)
    inputs = inputs[[bool(moment.menu) for moment in moments]]
    menus, width = [moment.menu for moment in moments if moment.menu], len(policy.menus.columns)
    picks = np.array([pick for game in games for pick in game.picks])
    for rows in batches(len(menus), _PASSES, policy.generator):
        choices, layers = Choices([menus[row] for row in rows.tolist()], width), policy.net.forward(inputs[rows], width)
        slope = _slope(choices, layers[-1], picks[rows], advantages[rows], _CURIOSITY * (0.1 + 0.9 * left))
        policy.net.descend(layers, choices.slope_in_weights(slope), _RATE * (0.05 + 0.95 * left))


def _slope(choices: Choices, weights: Floats, picks: Floats, advantages: Floats, curiosity: float) -> Floats:
    """That of the clipped loss, in each move's appeal."""
    logs = choices.log_chances(weights)
    chances, taken = np.exp(logs), choices.firsts + picks[:, 0].astype(int)
    ratio = np.exp(logs[taken] - picks[:, 1])
    is_trusted = np.where(advantages > 0, ratio < 1 + _TRUST, ratio > 1 - _TRUST)
    pull = np.where(is_trusted, advantages * np.minimum(ratio, 3), 0)
    slope = chances * choices.spread(pull) + curiosity * (chances - choices.spread(1 / choices.counts))
    slope[taken] -= pull
    return slope
