"""What stands behind a verdict: a solution, or a bot and how well it has proved itself."""

from collections.abc import Sequence
from functools import cached_property

from ....rules import RuleSet
from ....rules.referee import Position, Referee
from ....rules.search.node import Unit, direction, payoffs
from ...rulebooks.sampling import is_for_points
from ..bots.seating import LEARNED, analyst_of, batch_of, find_bot, is_learned, keys_hold, ready, small_game
from ..bots.strength import Strength, strength_of
from ..playout import StartingPoint
from ..study import Study
from .choices import ChoicePoint
from .exact import ChoicesToSolve, GameToSolve, Worth, solve_choices, solve_game
from .paired_playouts import FAR_GAMES_A_BATCH, Method

_FORECASTS_A_BATCH = 80
_HANDS_A_GAME, _REFEREED_HANDS_A_BATCH = 10, 6


def natural_unit(rules: RuleSet) -> Unit:
    analyst = analyst_of(rules)
    return "points" if analyst.solves == "points" or analyst.hand_scale or is_for_points(rules) else "win"


class Judge:
    """It solves positions only for the `default` bot, and makes its bot ready only when it must play games out."""

    def __init__(self, rules: RuleSet, study: Study, unit: Unit) -> None:
        self.rules, self.study = rules, study
        self.unit: Unit = unit
        self.direction = direction(rules, unit)
        self.bot = find_bot(rules, study.bot)
        self.hand_scale = analyst_of(rules).hand_scale if unit == "points" else 0
        """It is above 0 where worths are the points from one hand."""

    @cached_property
    def looks_ahead(self) -> bool:
        """Whether games are cut short at a learned bot's forecast. Those that the user counted out are played whole."""
        is_its_unit = self.unit == ("points" if is_for_points(self.rules) else "win")
        return not self.study.games and is_its_unit and is_learned(self.rules, self.bot)

    @cached_property
    def method(self) -> Method:
        """For comparing the choices at one position, where the errors of forecasts mostly cancel."""
        rules, study = self.rules, self.study
        batch, reach = (_FORECASTS_A_BATCH, 0) if self.looks_ahead else (batch_of(rules, self.bot), None)
        if rules.secret_stock and self.looks_ahead:
            batch = FAR_GAMES_A_BATCH
        elif analyst_of(rules).hand_scale:
            batch = batch if self.bot in ("default", "simple") else _REFEREED_HANDS_A_BATCH
            batch = max(1, batch // _HANDS_A_GAME) if self.unit == "win" else batch
        settings = (study.seed, study.games, batch, reach, self.hand_scale)
        return Method(ready(rules, self.bot), self.unit, self.direction, *settings)

    @cached_property
    def far_method(self) -> Method:
        """For a position's own worth, where no error of a forecast cancels."""
        goes_further = self.looks_ahead and not self.rules.secret_stock
        return self.method.further() if goes_further else self.method

    @cached_property
    def strength(self) -> Strength | None:
        """Where choices are judged hand by hand, a bot proves itself in single hands."""
        unit = "points" if analyst_of(self.rules).hand_scale else self.unit
        return None if self.bot == "random" or self.study.is_rough else strength_of(self.rules, self.bot, unit)

    @property
    def is_proved(self) -> bool:
        return self.strength is not None and self.strength.proved

    def _may_solve(self) -> bool:
        """A game's own solution is made here first, so that its progress shows and every worker finds it cached."""
        if self.rules.secret_stock:  # A solver would see every hand.
            return False
        if self.bot == "default" and analyst_of(self.rules).solves == self.unit:
            analyst_of(self.rules).solution()
            return True
        if self.bot != "default" or not keys_hold(self.rules):
            return False
        return small_game(self.rules) is not None or not self.study.is_rough

    def _if_over(self, start: StartingPoint) -> Worth:
        referee = Referee(start.position, rewinds=False)
        if referee.offers:
            return None
        return [0.0] * len(self.rules.players) if self.hand_scale else payoffs(referee.table, self.rules, self.unit)

    def solve_choices(
        self, origin: Position, starts: Sequence[StartingPoint], has_an_extra: bool = False
    ) -> list[Worth]:
        if not self._may_solve():
            return [self._if_over(start) for start in starts]
        [worths] = self.study.map(solve_choices, [ChoicesToSolve(self.unit, origin, starts, has_an_extra)])
        return worths

    def solve_game(
        self, stops: Sequence[StartingPoint], moments: Sequence[ChoicePoint]
    ) -> tuple[list[Worth], list[list[Worth]]]:
        if not ((stops or moments) and self._may_solve()):
            return [self._if_over(stop) for stop in stops], [[None] for _ in moments]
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
        noun = "deal" if self.hand_scale else "game"
        played = f"{games:,} {noun}{'' if games == 1 else 's'}{each} by the {self.bot} bot{how}"
        if self.looks_ahead:
            played = f"the forecasts of the {self.bot} bot{how}"
        solved = "Some of it is solved exactly. The rest is from" if is_partly_exact else "From"
        if self.rules.secret_stock:
            played += ", with the unseen cards dealt at random to fit what was known, which cannot judge a bluff"
            solved = "For the points from this hand, from" if self.hand_scale else "From"
        return f"{solved} {played}, seed {self.study.seed}. {self._proof()} Intervals are 95%."

    def method_in_words(self, games: int, each: str = "", is_partly_exact: bool = False) -> str:
        """The `basis` in one short line."""
        if not games:
            return "Solved exactly, for points." if self.unit == "points" else self.basis(games)
        if self.study.is_rough:
            return "A first look, with no verdicts."
        if not self.is_proved:
            return f"The {self.bot} bot is too weak to judge a choice."
        source = f"{games:,} game{'' if games == 1 else 's'}{each} by the {self.bot} bot"
        source = f"the {self.bot} bot's forecasts" if self.looks_ahead else source
        if self.rules.secret_stock:
            return f"From {source}, guessing what was unseen."
        return f"Partly solved, and partly from {source}." if is_partly_exact else f"From {source}."

    def _proof(self) -> str:
        if self.study.is_rough:
            return "This is a first look, so no choice is judged."
        if (strength := self.strength) is None:
            return "Random play says nothing of a choice, so none is judged."
        played = "hands" if analyst_of(self.rules).hand_scale else "games"
        bot, games = strength.bot, f"In {strength.games:,} {played} against random play"
        if strength.unit == "points":
            said = f"{games} it averaged {bot.p:.1f} ({bot.low:.1f} to {bot.high:.1f}) to {strength.random:.1f}."
        else:
            interval = f"{bot.p:.0%} ({100 * bot.low:.0f} to {100 * bot.high:.0f})"
            said = f"{games} it won {interval}, where a random player wins {strength.random:.0%}."
        return said if strength.proved else f"{said} That is not clearly better, so it judges no choice."
