"""How likely a learning bot is to make each move.

A net gives a weight to every kind of term, and a move's weighted terms add up to its appeal.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..ruleset import RuleSet
from .columns import TERM, Columns, Floats, dense
from .features import Features
from .menus import MOVE_BYTES, TERMS_A_MOVE, Menus
from .net import Net, Scale

MOST_INPUTS = 480
MOST_WEIGHTS = 160


class SampledMove(NamedTuple):
    move: int
    log_chance: float
    doubt: float
    """The chance that the policy makes any move other than its likeliest."""


class MenuBatch:
    """The menus of many positions, joined into one array."""

    def __init__(self, menus: Sequence[bytes], width: int) -> None:
        terms = np.frombuffer(b"".join(menus), TERM).reshape(-1, TERMS_A_MOVE)
        self.counts: Floats = np.array([len(menu) // MOVE_BYTES for menu in menus])
        self.firsts: Floats = self.counts.cumsum() - self.counts
        self._width = width
        self._cells: Floats = self.spread(np.arange(len(menus)) * width)[:, None] + terms["column"]
        self._values: Floats = terms["value"].copy()

    def spread(self, by_position: Floats) -> Floats:
        return np.repeat(by_position, self.counts)

    def sums(self, by_move: Floats) -> Floats:
        return np.add.reduceat(by_move, self.firsts)

    def log_chances(self, weights: Floats) -> Floats:
        appeal: Floats = np.einsum("ij,ij->i", weights.take(self._cells), self._values)
        appeal -= self.spread(np.maximum.reduceat(appeal, self.firsts))
        appeal = np.maximum(appeal, -30)
        return appeal - self.spread(np.log(self.sums(np.exp(appeal))))

    def slope_in_weights(self, slope_in_appeal: Floats) -> Floats:
        shares = (slope_in_appeal[:, None] * self._values).ravel()
        return np.bincount(self._cells.ravel(), shares, len(self.counts) * self._width).reshape(-1, self._width)


class Policy:
    """The policy of a bot that is still learning."""

    def __init__(self, rules: RuleSet, generator: np.random.Generator) -> None:
        self.generator = generator
        self.features = Features(rules, Columns(["always"], MOST_INPUTS))
        self.menus = Menus(Columns(["always"], MOST_WEIGHTS))
        self.scale = Scale(MOST_INPUTS)
        self.net = Net(MOST_INPUTS, MOST_WEIGHTS, generator)

    def sample(self, positions: Sequence[bytes], menus: Sequence[bytes]) -> list[SampledMove]:
        width = len(self.menus.columns)
        choices, inputs = MenuBatch(menus, width), self.scale.of(dense(positions, len(self.features.columns)))
        logs = choices.log_chances(self.net.forward(inputs, width)[-1])
        running: Floats = np.exp(logs, dtype=np.float64).cumsum()
        before: Floats = np.append(0, running)[choices.firsts]
        found = np.searchsorted(running, before + self.generator.random(len(menus))) - choices.firsts
        indexes: Floats = np.clip(found, 0, choices.counts - 1)
        doubts: Floats = 1 - np.exp(np.maximum.reduceat(logs, choices.firsts))
        return list(map(SampledMove, indexes.tolist(), logs[choices.firsts + indexes].tolist(), doubts.tolist()))
