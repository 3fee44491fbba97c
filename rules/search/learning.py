"""Learning any game by self-play (PPO). A critic judges the moves, and the policy shifts towards the better ones."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ..analysis import Arrays, Luck, Progress
from ..ruleset import RuleSet
from .columns import Floats, dense
from .critic import Critic, batches
from .learned import Learned, arrays_of
from .menus import MOVE_BYTES
from .node import Unit
from .policy import MenuBatch, Policy
from .searcher import Searcher
from .self_play import LONGEST_GAME, Game, play_games

EFFORT = 1.0
"""This multiplies the amount of training."""
_VERSION = 6
"""Raise it with any change to what is learned, or to how it is read."""
_WORK = 34_000_000
"""The whole of the training, in the units of `_cost`."""
_PROBES_FROM = 0.4
"""The share of the work after which the critic is good enough to be asked about moves that were not made."""
_LESSON = 3_000
"""The number of moves that are played between one update of the policy and the next."""
_SECRET_MOVE = 50
"""What a move costs besides, in a game with secret hands, where each seat's knowledge has to be followed."""
_RATE = 1.5e-3
_PASSES = 2
_CLIP = 0.2
"""How far one lesson may change a move's chance, as a share of it."""
_EXPLORATION = 0.02
"""The pull towards even chances, so that no move is given up for good. It fades as learning goes on."""


def recipe() -> str:
    return f"version {_VERSION}, effort {EFFORT}"


def bot_of(rules: RuleSet, arrays: Arrays) -> Searcher:
    return Learned(rules, arrays)


def learn(rules: RuleSet, unit: Unit, luck: Callable[[int], Luck], progress: Progress) -> Arrays:
    generator = np.random.default_rng(list(luck(0).numbers("learning", 4)))
    policy = Policy(rules, generator)
    critic = Critic(rules, unit, policy)
    done, total = 0, max(1, int(_WORK * EFFORT))
    played, count, patience = 0, 4, LONGEST_GAME
    while done < total:
        progress(done, total)
        lucks = [luck(played + number) for number in range(count)]
        probes = done > _PROBES_FROM * total and critic.lessons > 40
        games = play_games(rules, lucks, policy, probes, partial(progress, done, total))
        if any(game.picks for game in games):
            _improve(policy, critic, games, 1 - done / total)
        length = max(1, sum(game.moves for game in games) // count)
        if not played:
            patience = min(max(1_000, 8 * length), LONGEST_GAME)
        done += sum(_cost(game, len(policy.features.columns)) for game in games)
        played += count
        count = max(4, min(256, int(_LESSON * min(1, max(0.25, EFFORT**0.5))) // length))
    progress(total, total)
    return {**arrays_of(policy, patience, temperature=max(0.0, 0.6 - critic.lessons / 60)), **critic.arrays()}


def _cost(game: Game, inputs: int) -> int:
    """Estimate the microseconds that a game took to play and learn from. A real clock would make the result vary."""
    weighed = sum(len(observation.menu) for observation in game.observations) // MOVE_BYTES
    probing = sum(12 * branch.game.moves + 4 * branch.game.events + 25 for branch in game.branches)
    playing = (12 + (_SECRET_MOVE if game.referee.rules.secret_stock else 0)) * game.moves + 4 * game.events
    return 100 + playing + (30 + inputs // 8) * len(game.observations) + 2 * weighed + probing


def _probed(critic: Critic, games: Sequence[Game], counts: Floats) -> tuple[Floats, list[int]]:
    """Return the worth that probes found for each move on each menu, and the decisions that only probes judge."""
    firsts: list[int] = (counts.cumsum() - counts).tolist()
    gambles, cells, seats, before = list[int](), list[int](), list[int](), 0
    for game in games:
        decided = [observation for observation in game.observations if observation.menu]
        gambles += [before + decision for decision in game.gambles]
        cells += [firsts[before + branch.decision] + branch.move for branch in game.branches]
        seats += [decided[branch.decision].places.index(0) for branch in game.branches]
        before += len(decided)
    branches = [branch for game in games for branch in game.branches]
    worths: Floats = np.zeros(int(counts.sum()))
    if not branches:
        return worths, gambles
    weights: Floats = np.array([branch.weight for branch in branches])
    np.add.at(worths, cells, critic.worths([branch.game for branch in branches], seats) * weights)
    return worths, gambles


def _improve(policy: Policy, critic: Critic, games: Sequence[Game], left: float) -> None:
    observations = [observation for game in games for observation in game.observations]
    inputs = dense([observation.position for observation in observations], len(policy.features.columns))
    if left > 0.6:
        policy.scale.follow(inputs, max(1 / (1 + critic.lessons), 0.05))
    inputs = policy.scale.of(inputs)
    advantages = critic.advantages(games, inputs, left)
    inputs = inputs[[bool(observation.menu) for observation in observations]]
    menus, width = [observation.menu for observation in observations if observation.menu], len(policy.menus.columns)
    counts: Floats = np.array([len(menu) // MOVE_BYTES for menu in menus])
    firsts: Floats = counts.cumsum() - counts
    worths, gambles = _probed(critic, games, counts)
    advantages[gambles] = 0
    picks: Floats = np.array([pick for game in games for pick in game.picks])
    for rows in batches(len(menus), _PASSES if critic.lessons > 15 else 2 * _PASSES, policy.generator):
        numbers: list[int] = rows.tolist()
        choices, layers = MenuBatch([menus[row] for row in numbers], width), policy.net.forward(inputs[rows], width)
        logs = choices.log_chances(layers[-1])
        chances: Floats = np.exp(logs)
        found = worths[choices.spread(firsts[rows] - choices.firsts) + np.arange(len(logs))]
        slope = _sampled_slope(choices, logs, picks[rows], advantages[rows])
        slope -= chances * (found - choices.spread(choices.sums(chances * found)))
        slope += _EXPLORATION * (0.1 + 0.9 * left) * (chances - choices.spread(1 / choices.counts))
        policy.net.descend(layers, choices.slope_in_weights(slope), _RATE * (0.05 + 0.95 * left))


def _sampled_slope(choices: MenuBatch, logs: Floats, picks: Floats, advantages: Floats) -> Floats:
    """The gradient of PPO's clipped loss with respect to each move's appeal."""
    taken = choices.firsts + picks[:, 0].astype(int)
    ratio = np.exp(logs[taken] - picks[:, 1])
    is_trusted = np.where(advantages > 0, ratio < 1 + _CLIP, ratio > 1 - _CLIP)
    pull = np.where(is_trusted, advantages * np.minimum(ratio, 3), 0)
    slope = np.exp(logs) * choices.spread(pull)
    slope[taken] -= pull
    return slope
