"""What stands behind a verdict: a solution, or a bot and how well it has proved itself."""

from collections.abc import Sequence
from functools import cached_property

from ....rules import RuleSet
from ....rules.referee import Position, Referee
from ....rules.search.node import Unit, direction, payoffs
from ..bots.seating import LEARNED, ReadyBot, analyst_of, batch_of, find_bot, is_for_points, is_learned, ready
from ..bots.strength import Strength, strength_of
from ..playout import StartingPoint
from ..study import Study
from .choices import ChoicePoint
from .exact import ChoicesToSolve, GameToSolve, SolvedChoice, Worth, solve_choices, solve_game


def natural_unit(rules: RuleSet) -> Unit:
    return "points" if analyst_of(rules).solves == "points" or is_for_points(rules) else "win"


class Judge:
    """It solves positions only for the `default` bot, and makes its bot ready only when it must play games out."""

    def __init__(self, rules: RuleSet, study: Study, unit: Unit) -> None:
        self.rules, self.study = rules, study
        self.unit: Unit = unit
        self.direction = direction(rules, unit)
        self.bot = find_bot(rules, study.bot)

    @cached_property
    def ready_bot(self) -> ReadyBot:
        return ready(self.rules, self.bot)

    @cached_property
    def batch(self) -> int:
        return batch_of(self.rules, self.bot)

    @cached_property
    def strength(self) -> Strength | None:
        return None if self.bot == "random" else strength_of(self.rules, self.bot, self.unit)

    @property
    def is_proved(self) -> bool:
        return self.strength is not None and self.strength.proved

    def _may_solve(self) -> bool:
        """A game's own solution is made here first, so that its progress shows and every worker finds it cached."""
        if self.bot == "default" and analyst_of(self.rules).solves == self.unit:
            analyst_of(self.rules).solution()
        return self.bot == "default"

    def _if_over(self, start: StartingPoint) -> Worth:
        referee = Referee(start.position, rewinds=False)
        return None if referee.offers else payoffs(referee.table, self.rules, self.unit)

    def solve_choices(self, origin: Position, starts: Sequence[StartingPoint]) -> list[Worth]:
        if not self._may_solve():
            return [self._if_over(start) for start in starts]
        [worths] = self.study.map(solve_choices, [ChoicesToSolve(self.unit, origin, starts)])
        return worths

    def solve_game(
        self, stops: Sequence[StartingPoint], moments: Sequence[ChoicePoint]
    ) -> tuple[list[Worth], list[SolvedChoice | None]]:
        if not self._may_solve():
            return [self._if_over(stop) for stop in stops], [None] * len(moments)
        [found] = self.study.map(solve_game, [GameToSolve(self.unit, stops, moments)])
        return found

    def basis(self, games: int, each: str = "", is_partly_exact: bool = False) -> str:
        """Say in words what the verdict rests on. `games` is 0 if everything was solved."""
        if not games and self.unit == "win":
            return "Solved exactly, for best play by everyone."
        if not games:
            alone = " It is not for the win: each plays for their own score." if len(self.rules.players) > 1 else ""
            return f"Solved exactly, for points: the final score that best play averages.{alone}"
        how = ", learned from the rules" if self.bot != LEARNED and is_learned(self.rules, self.bot) else ""
        if self.unit == "win" and self.bot == "default" and analyst_of(self.rules).solves == "points":
            how = ", which plays for points"
        played = f"{games:,} game{'' if games == 1 else 's'}{each} by the {self.bot} bot{how}"
        solved = "Some of it is solved exactly. The rest is from" if is_partly_exact else "From"
        return f"{solved} {played}, seed {self.study.seed}. {self._proof()} Intervals are 95%."

    def _proof(self) -> str:
        if (strength := self.strength) is None:
            return "Random play says nothing of a choice, so none is judged."
        bot, games = strength.bot, f"In {strength.games:,} games against random play"
        if self.unit == "points":
            said = f"{games} it averaged {bot.p:.1f} ({bot.low:.1f} to {bot.high:.1f}) to {strength.random:.1f}."
        else:
            interval = f"{bot.p:.0%} ({100 * bot.low:.0f} to {100 * bot.high:.0f})"
            said = f"{games} it won {interval}, where a random player wins {strength.random:.0%}."
        return said if strength.proved else f"{said} That is not clearly better, so it judges no choice."
