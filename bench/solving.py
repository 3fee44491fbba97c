"""The exact solvers: their time and memory beside `yatzy-solver`, and how far they agree with it."""

import json
import random
import statistics
import subprocess
import sys

import yatzy_solver
from measure import ms, row, table

from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.rules.analysis import Bot, filled
from tablelog.rules.referee import Position, Referee
from tablelog.rules.registry import analyst_for, make_header, rules_under
from tablelog.rules.search.node import Node, worth_of

RUNS, GAMES = 3, 40
VARIANTS = [
    ("yahtzee", {}, "american+forced-joker", 254.5877),
    ("yahtzee", {"joker": "free"}, "american", 254.5896),
    ("yahtzee", {"joker": "none"}, "american+no-joker", 253.9702),
    ("yahtzee", {"joker": "none", "bonus": 0}, "american+no-bonus", 245.8708),
    ("yatzy", {}, "yatzy-scandinavian", 248.4400),
]
THEIR_BOXES = {"yahtzee": "five_of_a_kind", "pair": "one_pair"}

OURS = """
from tablelog.rules.registry import analyst_for, make_header, rules_under
analyst_for(rules_under(make_header({!r}, ["Ann", "Bob"], {{}}))).solution()
"""
THEIRS = """
import yatzy_solver
yatzy_solver.Solver.build(yatzy_solver.Variant({!r}))
"""
# `ru_maxrss` would count the memory of the process that started this one.
MEASURED = """
import json, pathlib, time
started = time.perf_counter()
{}
peak = pathlib.Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
print(json.dumps([time.perf_counter() - started, time.process_time(), int(peak) / 1024]))
"""


def fresh(*programs: str) -> list[list[str]]:
    """Each one's median wall time, CPU time and peak memory, with its imports and no cache. They take turns."""
    commands = [[sys.executable, "-c", MEASURED.format(program)] for program in programs]
    runs = [[json.loads(subprocess.check_output(command)) for command in commands] for _ in range(RUNS)]
    medians = (map(statistics.median, zip(*own, strict=True)) for own in zip(*runs, strict=True))
    return [[ms(wall), ms(cpu), f"{peak:.0f} MB"] for wall, cpu, peak in medians]


def times() -> None:
    table("Solving, in a fresh process", "Game", "Solver", "Wall time", "CPU time", "Peak memory")
    row("`pig`", "tablelog", *fresh(OURS.format("pig"))[0])
    for rules, options, variant, _ in VARIANTS:
        if not options:
            ours, theirs = fresh(OURS.format(rules), THEIRS.format(variant))
            row(f"`{rules}`", "tablelog", *ours)
            row(f"`{rules}`", "`yatzy-solver`", *theirs)


class LuckyDice(KeyedLuck):
    """One roll in six is all of one face, so that jokers and bonuses are well sampled."""

    def dice(self, round_number: int, actor: str, count: int, sides: int = 6) -> tuple[int, ...]:
        faces = super().dice(round_number, actor, count, sides)
        return faces[:1] * count if self.chance(round_number, actor, "alike") < 1 / 6 else faces


def action(verb: str, words: tuple[str, ...]) -> str:
    if verb == "fill":
        return f"score {THEIR_BOXES.get(words[0], words[0].replace('-', '_'))}"
    return f"keep {' '.join(words).replace('none', '-')}"


def gaps(rules, analyst, variant: str) -> list[float]:
    """For every move at every decision of some games, in which three moves in ten are made at random."""
    solver, found = yatzy_solver.Solver.build(yatzy_solver.Variant(variant)), []
    for game in range(GAMES):
        referee, card = Referee(Position(rules)), yatzy_solver.Game(solver.variant)
        luck, erring = LuckyDice("solving", game), random.Random(game)
        while (node := Node(referee)).offers:
            dice, left, _ = referee.key
            if len(dice) == 5:
                situation = f"dice {' '.join(map(str, dice))} | rolls {left} | {card.state}"
                theirs = dict(solver.option_values(situation))
                ours = {action(m.verb, m.words): worth_of(m, node, analyst.solution())[0] for m in node.moves()}
                assert ours.keys() == theirs.keys(), situation
                found += [abs(ours[move] - card.total - theirs[move]) for move in ours]
            move = (Bot() if erring.random() < 0.3 else analyst.bots["default"]).decide(referee, node.offers, luck)
            if move.verb == "fill":
                card.score(list(dice), action(move.verb, move.words).split()[1])
            referee.take_up(filled(move, referee.table.turns.round, luck))
    return found


def agreement() -> None:
    table("Beside `yatzy-solver`", "Rules", "Average", "Published", "Moves compared", "Largest difference", "Target")
    for name, options, variant, published in VARIANTS:
        rules = rules_under(make_header(name, ["Ann"], options))
        analyst = analyst_for(rules)
        found, (average,) = gaps(rules, analyst, variant), analyst.odds()
        title = " ".join([name, *(f"{key}={value}" for key, value in options.items())])
        row(f"`{title}`", f"{average.exact:.4f}", f"{published:.4f}", f"{len(found):,}", f"{max(found):.6f}", 0.001)


def main() -> None:
    times()
    agreement()
