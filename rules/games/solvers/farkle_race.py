"""Farkle's race to the goal, and a shortcut that runs it on the scores alone."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from attrs import frozen

from ....projections import Table
from ...analysis import Luck, shares
from ..farkle import DICE, Farkle
from .farkle_rolls import Rolls

Worth = Callable[[int, int], float]
"""A function of the points at stake and the number of dice that are left."""

_ROUNDS_AT_ONCE, _ROLLS_AT_ONCE = 32, 3
_MOST_ROUNDS = 10_000


@frozen
class Plan:
    """What stopping and rolling are worth, in any one unit."""

    stopping: Worth
    rolling: Worth

    def best(self, points: int, left: int) -> float:
        return max(self.stopping(points, left), self.rolling(points, left))


class Race(NamedTuple):
    """All that a turn's plan depends on. `behind` is the points that would tie with the best rival.

    `penalty` is what a farkle in this turn would cost, besides the turn's points.
    """

    score: int
    has_opened: bool
    behind: int = 0
    is_last: bool = False
    is_chased: bool = False
    penalty: int = 0

    @classmethod
    def at(cls, rules: Farkle, table: Table, player: str) -> "Race":
        rivals, finished = [other for other in rules.playing(table) if other != player], table.marks["finished"]
        score, best = table.scores.whole(player), max(map(table.scores.whole, rivals), default=0)
        is_chased = any(rival not in finished for rival in rivals)
        penalty = rules.option("three-farkles") if table.counters["farkles", player] == 2 else 0
        return cls(score, rules.has_opened(table, player), best - score, bool(finished), is_chased, penalty)

    def needed(self, rules: Farkle) -> int:
        return rules.needed(self.has_opened)


class Shortcut:
    """Each roll is drawn as one of its kinds, and what a plan does with it is remembered."""

    def __init__(self, rules: Farkle, rolls: Rolls, plan: Callable[[Race], Plan]) -> None:
        self.rules, self._plan = rules, lru_cache(maxsize=1_000)(plan)
        self._kinds = {left: list(kinds) for left, kinds in rolls.kinds.items()}
        self._totals = {left: [2**32 * n for n in accumulate(kinds.values())] for left, kinds in rolls.kinds.items()}
        self._step = lru_cache(maxsize=50_000)(self._after)

    def _after(self, race: Race, points: int, left: int, kind: int) -> tuple[int, int]:
        """Return the points at stake and the number of dice to roll next, which is 0 for a stop."""
        plan, ways = self._plan(race), [(points + gain, rest) for gain, rest in self._kinds[left][kind]]
        points, left = max(ways, key=lambda way: (plan.best(*way), way[0]))
        rolls_on = points < race.needed(self.rules) or plan.rolling(points, left) > plan.stopping(points, left)
        return points, left if rolls_on else 0

    def _turn(self, race: Race, numbers: Sequence[int], luck: Luck, round_number: int, player: str) -> int:
        points, left, given = 0, DICE, iter(numbers)
        while left:
            kind = bisect(self._totals[left], next(given, None) or 2**32 * luck.chance(round_number, player, "roll"))
            if kind == len(self._kinds[left]):
                return 0
            points, left = self._step(race, points, left, kind)
        return points

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        """Return None if a ruling has upset the order of turns, or if farkles are counted."""
        rules, turns, playing = self.rules, table.turns, self.rules.playing(table)
        scores = {player: table.scores.whole(player) for player in playing}
        waiting, is_last = [p for p in playing if p not in table.marks["finished"]], bool(table.marks["finished"])
        if turns.actor not in waiting or rules.option("three-farkles"):
            return None
        first = waiting.index(turns.actor)
        if [turns.taken.get(player, 0) for player in waiting] != [int(n <= first) for n in range(len(waiting))]:
            return None
        goal, has_last_round, order = rules.option("goal"), rules.option("last-round"), waiting[first:]
        block, numbers = -1, dict[str, Sequence[int]]()
        for number in range(turns.round, turns.round + _MOST_ROUNDS):
            if block != number // _ROUNDS_AT_ONCE:
                block = number // _ROUNDS_AT_ONCE
                numbers = {p: luck.numbers(f"{p} {block}", _ROUNDS_AT_ONCE * _ROLLS_AT_ONCE) for p in waiting}
            start = number % _ROUNDS_AT_ONCE * _ROLLS_AT_ONCE
            for player in order:
                race = Race(0, scores[player] > 0)
                if is_last or not has_last_round:
                    best = max((score for other, score in scores.items() if other != player), default=0)
                    race = Race(scores[player], scores[player] > 0, best - scores[player], is_last, len(waiting) > 1)
                scores[player] += self._turn(
                    race, numbers[player][start : start + _ROLLS_AT_ONCE], luck, number, player
                )
                if is_last := is_last or scores[player] >= goal:
                    waiting.remove(player)
                    if not (waiting and has_last_round):
                        most = max(scores.values())
                        return shares(
                            [n for n, p in enumerate(rules.players) if scores.get(p) == most], len(rules.players)
                        )
            order = waiting.copy()
        return None
