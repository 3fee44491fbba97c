"""Playing games out: beside OpenSpiel, and bot against bot."""

import itertools
import json
import random
import statistics
import subprocess
from pathlib import Path

from measure import NAMES, row, seconds, table

from tablelog.replay.analysis.bots.seating import seated
from tablelog.replay.analysis.intervals import chance
from tablelog.replay.analysis.playout import Playouts, StartingPoint, decide, play_out
from tablelog.rules.analysis import filled
from tablelog.rules.referee import Position, Referee
from tablelog.rules.registry import make_header, rules_under

TABLES = {"kirkbuzzer": 3, "kirkbuzzer-runs": 3, "kirkbuzzer-simple": 3, "kirkbuzzer-alternating": 3, "goblin-tribe": 4}
RUNS = 7


class PlainLuck:
    """One stream from `random`, as the peer is driven. Keyed luck is for comparing lines, and costs a hash."""

    def __init__(self) -> None:
        self.uniform = random.Random(0).random

    def dice(self, _round: int, _actor: str, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple([1 + int(self.uniform() * sides) for _ in range(count)])

    def chance(self, _round: int, _actor: str, _purpose: str) -> float:
        return self.uniform()


def start_of(rules: str) -> Position:
    return Position(rules_under(make_header(rules, NAMES[: TABLES[rules]], {})))


def random_play(rules: str) -> float:
    """Entries a second, each checked by the referee."""
    start, entries, luck = start_of(rules), itertools.count(), PlainLuck()
    bots = seated(start.rules, ["random"] * TABLES[rules])

    def games() -> None:
        for _ in range(200):
            referee = Referee(start, rewinds=False)
            while referee.offers:
                referee.enter(filled(decide(referee, bots, luck), referee.table.turns.round, luck))
                next(entries)

    taken = seconds(games)
    return next(entries) / taken


def continuations() -> float:
    job = Playouts([StartingPoint(start_of("kirkbuzzer"))], ["default"] * 3, "0", range(5000))
    return len(job.games) / seconds(lambda: play_out(job))


def beside_open_spiel(peers: str) -> None:
    def peer(game: str) -> dict[str, float]:
        return json.loads(subprocess.check_output([peers, Path(__file__).with_name("open_spiel_peer.py"), game]))

    table("Playouts on one core", "Work", "tablelog", "OpenSpiel", "Ratio", "Target")
    rates = [[peer("python_block_dominoes")["steps"], *map(random_play, TABLES)] for _ in range(RUNS)]
    theirs, *ours = map(statistics.median, zip(*rates, strict=True))
    for rules, rate in zip(TABLES, ours, strict=True):
        row(f"Random `{rules}` entries a second", f"{rate:,.0f}", f"{theirs:,.0f}", f"{rate / theirs:.1f}x", "2x")
    rates = [[peer("pig")["games"], continuations()] for _ in range(RUNS)]
    theirs, rate = map(statistics.median, zip(*rates, strict=True))
    row("Whole Kirkbuzzer games a second", f"{rate:,.0f}", f"{theirs:,.0f}", f"{rate / theirs:.1f}x", "1x")


def bots() -> None:
    table("The default bot's wins", "Rules", "Players", "An even share", "Against `simple`", "Against `random`")
    for rules, seats in TABLES.items():
        rates = []
        for baseline in ("simple", "random"):
            wins: list[float] = []
            for seat in range(seats):
                names = ["default" if other == seat else baseline for other in range(seats)]
                games = Playouts([StartingPoint(start_of(rules))], names, str(seat), range(3000 // seats))
                wins += play_out(games)[0][seat]
            rates.append(f"{chance(wins).p:.1%} ± {100 * chance(wins).margin:.1f}")
        row(f"`{rules}`", seats, f"{1 / seats:.1%}", *rates)
