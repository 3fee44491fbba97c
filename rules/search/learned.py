"""The bot that learning produces. It runs a small net once for each decision, and does not search."""

import json
from bisect import bisect
from typing import Any

import numpy as np

from ..analysis import Arrays, Luck
from ..ruleset import RuleSet
from .columns import TERM, Columns, Floats, Memo
from .features import Features
from .menus import MOVE_BYTES, TERMS_A_MOVE, Menus, move_at
from .net import FURTHEST
from .node import Move, Node
from .policy import Policy
from .searcher import Searcher

_LAYERS = ("first", "first_bias", "second", "second_bias", "last", "last_bias")


def arrays_of(policy: Policy, patience: int, temperature: float) -> Arrays:
    """The weights are stored at half precision, because they are sent to a worker with every task."""
    inputs, weights = list(policy.features.columns.numbers), list(policy.menus.columns.numbers)
    words = {"inputs": inputs, "weights": weights, "dice_marks": sorted(policy.features.dice_marks)}
    used = (len(inputs), None, None, None, len(weights), len(weights))
    layers = zip(_LAYERS, policy.net.parts, used, strict=True)
    return {name: part[:rows].astype(np.float16) for name, part, rows in layers} | {
        "words": np.frombuffer(json.dumps(words).encode(), np.uint8),
        "mean": policy.scale.mean[: len(inputs)],
        "spread": policy.scale.spread[: len(inputs)],
        "patience": np.array(patience),
        "heat": np.array(temperature),
    }


class Learned(Searcher):
    """This bot makes its best move. Once a game outlasts its `patience`, it adds random moves to end it.

    A bot that had little training has a `temperature` above 0, and draws each move by its probability. Always following
    a slight preference can be worse than playing at random.
    """

    def __init__(self, rules: RuleSet, arrays: Arrays) -> None:
        self._rules, self._arrays = rules, dict(arrays)
        words = json.loads(arrays["words"].tobytes())
        self._features = Features(rules, Columns(words["inputs"]), words["dice_marks"])
        self._menus = Menus(Columns(words["weights"]))
        self._patience = int(arrays["patience"])
        self._temperature = float(arrays["heat"])
        self._best = Memo(lambda seen: int(self._appeals(*seen).argmax()))

        # The inputs' scaling is folded into the first layer. A rival who has no seat here is taken as an average one.
        mean, spread = arrays["mean"].astype(float), arrays["spread"].astype(float)
        self._layers: list[Floats] = [arrays[name].astype(float) for name in _LAYERS]
        places: list[str] = [name.partition("/")[0] for name in words["inputs"]]
        self._layers[0][[place.isdecimal() and int(place) >= len(rules.players) for place in places]] = 0
        self._layers[0] /= spread[:, None]
        self._layers[1] -= mean @ self._layers[0]
        self._lowest, self._highest = mean - FURTHEST * spread, mean + FURTHEST * spread

    def __reduce__(self) -> tuple[Any, ...]:
        return Learned, (self._rules, self._arrays)

    def pick(self, node: Node, luck: Luck) -> Move:
        table, who = node.referee.table, node.who
        places = self._features.places(table, who)
        menu = self._menus.of(node.offers, places)
        if len(menu) == MOVE_BYTES:
            return move_at(node.offers, 0)
        age = max(table.turns.round, table.turns.taken.get(who, 0), node.referee.bookmark().length)
        if age > self._patience and (point := luck.chance(table.turns.round, who, "decide")) < age / self._patience - 1:
            share = point / min(1, age / self._patience - 1)
            return move_at(node.offers, int(share * (len(menu) // MOVE_BYTES)))
        position = self._features.of(node, places)
        if not self._temperature:
            return move_at(node.offers, self._best[position, menu])
        appeals = self._appeals(position, menu)
        running: Floats = np.exp(np.maximum((appeals - appeals.max()) / self._temperature, -30)).cumsum()
        point = float(running[-1]) * luck.chance(table.turns.round, who, "decide")
        return move_at(node.offers, bisect(running.tolist(), point))

    def _appeals(self, packed_position: bytes, packed_menu: bytes) -> Floats:
        position, menu = np.frombuffer(packed_position, TERM), np.frombuffer(packed_menu, TERM)
        first, first_bias, second, second_bias, last, last_bias = self._layers
        inputs = np.bincount(position["column"], position["value"], len(first))
        inputs = np.minimum(np.maximum(inputs, self._lowest), self._highest)
        lower = np.maximum(inputs.dot(first) + first_bias, 0.0)
        upper = np.maximum(lower.dot(second) + second_bias, 0.0)
        weights = last.dot(upper) + last_bias
        return (weights.take(menu["column"]) * menu["value"]).reshape(-1, TERMS_A_MOVE).sum(1)
