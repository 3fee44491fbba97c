"""Yahtzee and Yatzy: best play for points, and chasing the commonest face."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ....events import Chose
from ....projections import Table
from ...analysis import Analyst, Bot, Decision, Luck, Odd, shares
from ...offers import Offer, Roll, Take
from ...referee import Referee
from ..yahtzee import Card, Yahtzee
from ..yatzy import Yatzy
from .cache_keys import table_key
from .commentary import YahtzeeCommentary
from .handfuls import Dice, Stage, stage_of

if TYPE_CHECKING:
    from .yahtzee_play import YahtzeeSolution

_LAYOUT = 2


class Chaser(Bot):
    """This bot keeps the commonest face, and fills the box that scores most."""

    def __init__(self, analyst: "YahtzeeAnalyst") -> None:
        self.analyst = analyst

    def decide(self, referee: Referee, offers: Sequence[Offer], luck: Luck) -> Decision:
        first = offers[0]
        if isinstance(first, Roll):
            return first
        choice = self.choose(self.analyst.rules.card(referee.table, first.actor), stage_of(referee.key))
        if isinstance(choice, str):
            return Chose(first.actor, "fill", (choice,))
        assert isinstance(first, Take)
        return first.move(choice)

    def choose(self, card: Card, stage: Stage) -> Dice | str:
        """The dice to keep, or the box to fill."""
        dice, left = stage
        face = max(reversed(dice), key=dice.count)
        if left and 1 < dice.count(face) < len(dice):
            return (face,) * dice.count(face)
        points = self.analyst.rules.choices(card, dice)
        return max(points, key=points.__getitem__)


class BestPlayer(Chaser):
    def choose(self, card: Card, stage: Stage) -> Dice | str:
        return self.analyst.solution().best(card, stage)


class YahtzeeAnalyst(Analyst):
    shortcut_versions = {"yahtzee": 1, "yatzy": 1}

    def __init__(self, rules: Yahtzee | Yatzy) -> None:
        self.rules, self.solves = rules, "points"
        self.commentary = YahtzeeCommentary(rules)
        super().__init__(BestPlayer(self), Chaser(self))

    @cached_property
    def _solution(self) -> "YahtzeeSolution":
        from .yahtzee_layout import Layout
        from .yahtzee_play import YahtzeeSolution
        from .yahtzee_table import solve

        layout, doing = Layout(self.rules), f"Solving {self.rules.title}"
        return YahtzeeSolution(layout, self.keep(table_key(self.rules, _LAYOUT), doing, partial(solve, layout)))

    def solution(self) -> "YahtzeeSolution":
        return self._solution

    def finish(self, table: Table, luck: Luck) -> Sequence[float] | None:
        rules, turns = self.rules, table.turns
        if not self.has_shortcut(rules.header):
            return None
        finals: dict[int, float] = {}
        for player in rules.playing(table):
            has_been = player != turns.actor and turns.taken.get(player)
            round_number = turns.next_round if has_been else turns.round
            points = self._solution.play_out(rules.card(table, player), player, round_number, luck)
            finals[rules.players.index(player)] = table.scores.whole(player) + points
        best = max(finals.values())
        return shares([seat for seat, final in finals.items() if final == best], len(rules.players))

    def odds(self) -> Iterator[Odd]:
        yield Odd("With best play for points", "Points in a game", self._solution.to_come({}), "number")
