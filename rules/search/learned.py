"""The bot that learning produces. It runs a small net once for each decision, and does not search."""

import json
from bisect import bisect
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..analysis import Arrays, Luck
from ..ruleset import RuleSet
from .columns import TERM, Columns, Floats, Memo
from .features import MOST_PLACES, Features, tally
from .menus import MOVE_BYTES, TERMS_A_MOVE, Menus, move_at
from .net import FURTHEST, LAYERS
from .node import Move, Node, Unit
from .policy import Policy
from .searcher import Searcher

_MOST_RECEIVED = 4
_received: "dict[tuple[RuleSet, bytes], Learned]" = {}


def arrays_of(policy: Policy, patience: int, temperature: float) -> Arrays:
    inputs, weights = list(policy.features.columns.numbers), list(policy.menus.columns.numbers)
    words = {"inputs": inputs, "weights": weights, "dice_marks": sorted(policy.features.dice_marks)}
    return dict(zip(LAYERS, policy.net.used(len(inputs), len(weights)), strict=True)) | {
        "words": np.frombuffer(json.dumps(words).encode(), np.uint8),
        "mean": policy.scale.mean[: len(inputs)],
        "spread": policy.scale.spread[: len(inputs)],
        "patience": np.array(patience),
        "heat": np.array(temperature),
    }


def _receive(rules: RuleSet, arrays: Arrays) -> "Learned":
    """A worker is sent the same bot with task after task, and keeps the one whose caches are warm."""
    key = rules, arrays["second"].tobytes()
    if key not in _received:
        if len(_received) >= _MOST_RECEIVED:
            _received.clear()
        _received[key] = Learned(rules, arrays)
    return _received[key]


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

        self._chooser, self._critic = (self._layers(prefix) for prefix in ("", "critic_"))
        mean, spread = arrays["mean"].astype(float), arrays["spread"].astype(float)
        self._lowest, self._highest = mean - FURTHEST * spread, mean + FURTHEST * spread

    def _layers(self, prefix: str) -> list[Floats]:
        """The inputs' scaling is folded into the first layer."""
        layers: list[Floats] = [self._arrays[prefix + name].astype(float) for name in LAYERS]
        layers[0] /= self._arrays["spread"].astype(float)[:, None]
        layers[1] -= self._arrays["mean"].astype(float) @ layers[0]
        return layers

    def __reduce__(self) -> tuple[Any, ...]:
        return _receive, (self._rules, self._arrays)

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

    def forecast(self, node: Node, unit: Unit) -> list[float] | None:
        """The critic knows the positions that it learned from: the start of a turn, and a decision that has a key."""
        referee, players = node.referee, self._rules.players
        table, count = referee.table, min(len(players), MOST_PLACES)
        decides = node.who in players and (len(node.offers) > 1 or node.offers[0].optional or len(node.moves()) > 1)
        if not (referee.turn_is_fresh or (decides and referee.key is not None)) or referee.next_look():
            return None
        last_to_decide = players[players.index(node.who) - 1] if node.who in players else players[-1]
        places = self._features.places(table, node.who if decides else last_to_decide)
        outputs = self._outputs(self._critic, self._features.of(node, places))
        rows = [min(places[player], count - 1) for player in players]
        if unit == "points":
            to_come: list[float] = (outputs[count + 1 :] * self._arrays["tally_size"]).tolist()
            return [tally(table, player) + to_come[row] for player, row in zip(players, rows, strict=True)]
        odds: list[float] = np.exp(outputs[: count + 1] - outputs[: count + 1].max()).tolist()
        playing = self._rules.playing(table)
        own = [odds[row] if player in playing else 0.0 for player, row in zip(players, rows, strict=True)]
        return [each / (sum(own) + odds[count]) for each in own]

    def _outputs(self, layers: Sequence[Floats], packed_position: bytes) -> Floats:
        position = np.frombuffer(packed_position, TERM)
        first, first_bias, second, second_bias, last, last_bias = layers
        inputs = np.bincount(position["column"], position["value"], len(first))
        inputs = np.minimum(np.maximum(inputs, self._lowest), self._highest)
        lower = np.maximum(inputs.dot(first) + first_bias, 0.0)
        upper = np.maximum(lower.dot(second) + second_bias, 0.0)
        return last.dot(upper) + last_bias

    def _appeals(self, packed_position: bytes, packed_menu: bytes) -> Floats:
        menu, weights = np.frombuffer(packed_menu, TERM), self._outputs(self._chooser, packed_position)
        return (weights.take(menu["column"]) * menu["value"]).reshape(-1, TERMS_A_MOVE).sum(1)
