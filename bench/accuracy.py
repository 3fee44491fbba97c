"""How near sampled verdicts come to exact ones, in games that can be solved, with the solvers left out."""

import statistics
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from measure import NAMES, row, table

from tablelog.events import Chose
from tablelog.projections import Table
from tablelog.replay.analysis.bots.seating import analyst_of, seated, solver_of
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import decide
from tablelog.replay.analysis.study import Study
from tablelog.replay.analysis.verdicts.choices import ChoicePoint, is_a_choice, moves_to_weigh
from tablelog.replay.analysis.verdicts.judge import Judge
from tablelog.replay.analysis.verdicts.mistakes import ChoiceToWeigh, weigh
from tablelog.replay.rulebooks.lookup import find_rules, rules_of
from tablelog.rules import RuleSet
from tablelog.rules.analysis import filled
from tablelog.rules.referee import Position, Referee
from tablelog.rules.registry import make_header
from tablelog.rules.search.node import Node, payoffs, worth_of
from tablelog.rules.search.watching import frozen

CHOICES, AT_RANDOM, ROUNDING = 200, 0.3, 1e-6
CAPTAIN = Path(__file__).with_name("games") / "captain.py"
# The bot is the one that judges such a game when it is too large to solve.
GAMES = {
    "Pig for two": ("pig", 2, {}, "learned"),
    "Kirkbuzzer with two players left, two rounds": ("kirkbuzzer", 3, {"rounds": 2}, "default"),
    "Ship, Captain and Crew for two, two rounds": (CAPTAIN, 2, {"rounds": 2}, "learned"),
}


def start_for_two(rules: RuleSet) -> Position:
    """Kirkbuzzer needs a third player to begin, who leaves at once."""
    referee = Referee(Position(rules))
    for player in rules.players[2:]:
        referee.enter(Chose(player, "leave", ruling=""))
    return Position(rules, referee.table.copy())


def choices_made(rules: RuleSet, bot: str) -> Iterator[ChoicePoint]:
    """One in three of the choices in games by a bot that sometimes plays at random."""
    careful, careless = (seated(rules, [name] * len(rules.players)) for name in (bot, "random"))
    for game in count():
        referee, luck = Referee(start_for_two(rules)), KeyedLuck("accuracy", game)
        while referee.offers:
            bots = careless if luck.chance(0, "", "care") < AT_RANDOM else careful
            entry = filled(decide(referee, bots, luck), referee.table.turns.round, luck)
            if is_a_choice(referee, entry) and luck.chance(0, "", "pick") < 1 / 3:
                yield ChoicePoint(0, referee.position(), entry)
            referee.take_up(entry)


class TurnByTurn:
    """Exact values for a game of a few rounds. It solves one turn at a time, so it has no limit on positions."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.starts = rules, {}

    def _turn(self, table: Table):
        return solver_of(self.rules, "win").solve(Position(self.rules, table), lambda *_: None, beyond=self._start)

    def _start(self, table: Table):
        turns = table.turns
        key = frozen((table.scores, table.counters, table.marks, turns.round, turns.actor, turns.taken))
        if key not in self.starts:
            self.starts[key] = self._turn(table).worth(Node(Referee(Position(self.rules, table))))
        return self.starts[key]

    def worth(self, node: Node):
        boundary = node.referee.position().boundary
        if not node.offers:
            return payoffs(node.referee.table, self.rules, "win")
        return self._start(boundary) if node.referee.turn_is_fresh else self._turn(boundary).worth(node)


def measure(title: str) -> None:
    name, seats, options, bot = GAMES[title]
    rules = rules_of(make_header(find_rules(name), NAMES[:seats], options))
    solution = analyst_of(rules).solution() if analyst_of(rules).solves else TurnByTurn(rules)
    moments = list(islice(choices_made(rules, bot), CHOICES))
    with Study({"bot": bot}) as study:
        method = Judge(rules, study, "win").method
        verdicts = list(study.map(weigh, [ChoiceToWeigh(method, moment) for moment in moments]))
    errors, true_gains, held = list[float](), list[float](), 0
    for moment, judged in zip(moments, verdicts, strict=True):
        node, seat = Node(Referee(moment.position)), rules.players.index(moment.entry.actor)
        worths = [worth_of(move, node, solution)[seat] for move in moves_to_weigh(node.referee, moment.entry)]
        errors.append(100 * abs(max(0, judged.gain.p) - (max(worths) - worths[0])))
        true_gain = worths[judged.rival] - worths[0]
        held += judged.gain.low - ROUNDING <= true_gain <= judged.gain.high + ROUNDING
        if judged.gain.low > 0:
            true_gains.append(100 * true_gain)
    worst = max(0, -min(true_gains))
    sizes = (f"{statistics.mean(errors):.2f}", f"{max(errors):.1f}", f"{held / len(moments):.0%}")
    row(title, f"`{bot}`", *sizes, len(true_gains), f"{worst:.2f}")


def main() -> None:
    headings = ("Mean error of a cost", "Largest error", "Intervals that hold the exact value")
    headings += ('Called "better"', "The worst of those truly loses")
    table("Verdicts against exact values, in points of win chance", "Game", "Bot", *headings)
    for title in GAMES:
        measure(title)
