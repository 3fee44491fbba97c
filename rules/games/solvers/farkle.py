"""Farkle: a turn solved for points or for a target, and bots that know which of them the race calls for."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from math import inf

from ....events import Chose
from ....projections import Table
from ...analysis import Analyst, Arrays, Bot, Decision, Luck, Odd
from ...offers import Offer, Roll, Take
from ...referee import Referee
from ...search.node import Node
from ...wording import dice
from ..farkle import DICE, Farkle
from .cache_keys import table_key
from .commentary import FarkleCommentary
from .farkle_race import Plan, Race, Shortcut
from .farkle_rolls import Rolls, best_keeps

BANK_AT = 300
FARTHEST = 20_000
"""The bot treats any larger gap between scores as this one."""
_QUICK_STEPS = 50_000
"""A table with no more steps than this is so quick to make that it is not cached."""
_LAYOUT = 1


def _at_stake(referee: Referee) -> int:
    return referee.key if isinstance(referee.key, int) else 0


class Banker(Bot):
    """This bot keeps the dice that score most, and banks 300 unless it has six dice to roll.

    On its last turn it plays for the lead.
    """

    def __init__(self, analyst: "FarkleAnalyst") -> None:
        self.analyst, self.rules = analyst, analyst.rules

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        first, points = offers[0], _at_stake(referee)
        plan = self.plan(Race.at(self.rules, referee.table, first.actor))
        if isinstance(first, Take):
            keeps = best_keeps(self.rules, tuple(sorted(first.faces)))
            after = {left: points + self.rules.worth(kept) for left, kept in keeps.items()}
            return first.move(keeps[max(after, key=lambda left: (plan.best(after[left], left), after[left]))])
        if isinstance(first, Roll) and len(offers) == 1:
            return first
        if isinstance(first, Roll) and plan.rolling(points, first.count) > plan.stopping(points, first.count):
            return first
        return Chose(first.actor, "stop")

    def plan(self, race: Race) -> Plan:
        def stopping(points: int, left: int) -> float:
            is_enough = points > race.behind if race.is_last else points >= BANK_AT and left < DICE
            return points if is_enough else 0

        return Plan(stopping, lambda points, _left: points)


class Racer(Banker):
    """This bot plays for points. On its last turn it plays to get ahead, and stops once that wins."""

    def plan(self, race: Race) -> Plan:
        rules, needed, behind = self.rules, race.needed(self.rules), race.behind
        for_points = self.analyst.for_points(needed, race.penalty)
        if not race.is_last and rules.option("last-round"):
            return for_points
        if not race.is_last:
            winning = max(needed, behind + 1, rules.option("goal") - race.score)
            banking = for_points.stopping
            return Plan(lambda points, left: inf if points >= winning else banking(points, left), for_points.rolling)

        ahead = max(needed, behind + 1)

        def stopping(points: int, _left: int) -> float:
            if points >= ahead:
                return 1 + points
            return 0.5 if needed <= points == behind else -1

        def rolling(points: int, left: int) -> float:
            if points < ahead:
                return self.analyst.chance_to_gain(ahead - points, left)
            return 1 + for_points.rolling(points, left) if race.is_chased else 0

        return Plan(stopping, rolling)


class FarkleAnalyst(Analyst):
    batch = 75
    shortcut_versions = {"farkle": 1}

    def __init__(self, rules: Farkle) -> None:
        self.rules = rules
        self._tables: dict[tuple[int, bool], Arrays] = {}
        self._racer = Racer(self)
        self.commentary = FarkleCommentary(lambda: self.rolls)
        super().__init__(self._racer, Banker(self))

    @cached_property
    def rolls(self) -> Rolls:
        return Rolls(self.rules)

    def _table(self, needed: int, for_points: bool) -> Arrays:
        if (needed, for_points) not in self._tables:
            from .farkle_table import solve

            make = partial(solve, self.rolls, needed, for_points)
            is_quick = self.rolls.steps(max(needed, self.rolls.always_stop * for_points)) <= _QUICK_STEPS
            key = f"{table_key(self.rules, _LAYOUT)} {needed} {for_points}"
            made = make(lambda _done, _all: None) if is_quick else self.keep(key, "Solving Farkle", make)
            self._tables[needed, for_points] = made
        return self._tables[needed, for_points]

    def for_points(self, needed: int, penalty: int = 0) -> Plan:
        """The plan that banks most for a player who needs `needed` points to stop.

        A penalty adds to what is at stake.
        """
        rolls, table = self.rolls, self._table(needed + penalty, True)

        def rolling(points: int, left: int) -> float:
            worths, steps = table[str(left)], rolls.steps(points + penalty)
            if steps < len(worths):
                return worths.item(steps) - penalty
            return float((points + penalty) * (1 - rolls.farkles[left]) + rolls.gains[left]) - penalty

        return Plan(lambda points, _left: points if points >= needed else -penalty, rolling)

    def chance_to_gain(self, points: int, left: int) -> float:
        """The chance that a player who rolls these dice, and keeps rolling, adds this many points to the turn."""
        chances = self._table(FARTHEST, False)[str(left)]
        return chances.item(max(0, self.rolls.steps(FARTHEST) - self.rolls.steps(points)))

    @cached_property
    def _shortcut(self) -> Shortcut:
        return Shortcut(self.rules, self.rolls, self._racer.plan)

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        return self._shortcut.finish(table, luck) if self.has_shortcut(self.rules.header) else None

    def turn_worth(self, node: Node) -> float | None:
        if not node.offers or self.rules.option("three-farkles"):  # A farkle then costs later turns too.
            return None
        rules, points, first = self.rules, _at_stake(node.referee), node.offers[0]
        plan = self.for_points(Race.at(rules, node.referee.table, node.who).needed(rules))
        if isinstance(first, Take):
            keeps = best_keeps(rules, tuple(sorted(first.faces)))
            return float(max(plan.best(points + rules.worth(kept), left) for left, kept in keeps.items()))
        ways = (plan.rolling(points, offer.count) if isinstance(offer, Roll) else points for offer in node.offers)
        return float(max(ways))

    def odds(self) -> Iterator[Odd]:
        section, least = "With best play for points", self.rules.needed(True)
        section += ", before any penalty" if self.rules.option("three-farkles") else ""
        yield Odd(section, "Points in a turn", self.for_points(least).rolling(0, DICE), "number")
        if (opening := self.rules.needed(False)) > least:
            yield Odd(section, "Points in a turn before opening", self.for_points(opening).rolling(0, DICE), "number")
        for count, chance in self.rolls.farkles.items():
            yield Odd("A farkle", f"A farkle with {dice(count)}", chance)
        for count, chance in self.rolls.all_count.items():
            yield Odd("Every die counts", f"All count with {dice(count)}", chance)
