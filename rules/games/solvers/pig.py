"""Pig: best play for two, and holding at 20."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial

from ....events import Chose
from ...analysis import Analyst, Bot, Commentary, Decision, Luck, Odd
from ...offers import Offer, Roll
from ...referee import Referee
from ...ruleset import RuleSet
from ...search.node import Node, payoffs
from .cache_keys import table_key

MOST_GOAL = 200
"""The work grows faster than the square of the goal."""
HOLD_AT = 20
_LAYOUT = 1


def _at_stake(referee: Referee) -> int:
    return referee.key if isinstance(referee.key, int) else 0


class PigSolution:
    def __init__(self, rules: RuleSet, starts: list[list[float]]) -> None:
        self.rules, self.starts, self.goal = rules, starts, len(starts)
        self._rolls = lru_cache(maxsize=10_000)(self._turn)

    def stopping(self, own: int, rival: int, points: int) -> float:
        return 1.0 if own + points >= self.goal else 1 - self.starts[rival][own + points]

    def rolling(self, own: int, rival: int, points: int) -> float:
        return self._rolls(own, rival)[min(points, self.goal - own)]

    def _turn(self, own: int, rival: int) -> list[float]:
        """The worth of one more die, by the points at stake."""
        needed, after_a_one = self.goal - own, 1 - self.starts[rival][own]
        best, rolls = [1.0] * (needed + 7), [0.0] * (needed + 1)
        for points in range(needed, -1, -1):
            rolls[points] = (after_a_one + sum(best[points + 2 : points + 7])) / 6
            best[points] = max(rolls[points], self.stopping(own, rival, points))
        return rolls

    def worth(self, node: Node) -> Sequence[float] | None:
        """It is None where a ruling has put a score outside the solved table, or has upset the order of turns."""
        table, players = node.referee.table, self.rules.players
        if not node.offers:
            return payoffs(table, self.rules, "win")
        if tuple(self.rules.playing(table)) != players:
            return None
        seat = players.index(node.who)
        if [bool(table.turns.taken.get(player)) for player in players] != [True, seat == 1]:
            return None
        own, rival = table.scores[players[seat]], table.scores[players[1 - seat]]
        if own not in range(self.goal) or rival not in range(self.goal):
            return None
        ways = (self.rolling if isinstance(offer, Roll) else self.stopping for offer in node.offers)
        chance = max(way(int(own), int(rival), _at_stake(node.referee)) for way in ways)
        return [1 - chance, chance] if seat else [chance, 1 - chance]


class Holder(Bot):
    """This bot stops at 20 points, or as soon as stopping wins."""

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        first = offers[0]
        if isinstance(first, Roll) and (len(offers) == 1 or self.rolls(referee, first.actor, _at_stake(referee))):
            return first
        return Chose(first.actor, "stop")

    def rolls(self, referee: Referee, player: str, points: int) -> bool:
        goal = referee.rules.option("goal")
        return points < min(HOLD_AT, goal, goal - referee.table.scores[player])


class BestPlayer(Holder):
    """If a ruling has put a score outside the solved table, this bot plays as at the nearest scores inside."""

    def __init__(self, analyst: "PigAnalyst") -> None:
        self._analyst = analyst

    def rolls(self, referee: Referee, player: str, points: int) -> bool:
        scores, solution = referee.table.scores, self._analyst.solution()
        rivals = [scores[other] for other in referee.rules.playing(referee.table) if other != player]
        if not rivals:
            return super().rolls(referee, player, points)
        own, rival, goal = scores[player], max(rivals), solution.goal
        if max(own, rival) >= goal:  # This turn is the last. The points at stake are known only up to the goal.
            return own + points <= rival and points < goal
        own, rival = max(0, int(own)), max(0, int(rival))
        return solution.rolling(own, rival, points) > solution.stopping(own, rival, points)


class PigAnalyst(Analyst):
    commentary = Commentary({"pig": "loses the {value}", "banked": "keeps {points}"})

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.goal = rules, int(rules.option("goal"))
        self.solves = "win" if len(rules.players) == 2 and self.goal <= MOST_GOAL else None
        super().__init__(BestPlayer(self) if self.solves else None, Holder())

    @cached_property
    def _solution(self) -> PigSolution:
        from .pig_table import solve

        arrays = self.keep(table_key(self.rules, _LAYOUT), "Solving Pig", partial(solve, self.goal))
        return PigSolution(self.rules, arrays["starts"].tolist())

    def solution(self) -> PigSolution:
        return self._solution

    def odds(self) -> Iterator[Odd]:
        if self.goal <= MOST_GOAL:
            yield Odd("Two players, with best play", "The first player wins", self._solution.starts[0][0])
