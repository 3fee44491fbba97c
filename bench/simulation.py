"""Playing games out: beside OpenSpiel, as whole commands, and bot against bot."""

import io
import itertools
import json
import random
import statistics
import subprocess
from pathlib import Path

from measure import NAMES, ms, played, row, seconds, table, tlog
from storage import TABLELOG

from tablelog.replay import Logbook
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


def commands(folder: Path) -> None:
    def timed(*words: str, runs: int = 3) -> tuple[float, dict]:
        command, printed = [TABLELOG, "--db", str(folder / "studies.db"), *words, "--json"], []
        taken = [seconds(lambda: printed.append(subprocess.check_output(command))) for _ in range(runs)]
        return statistics.median(taken), json.loads(printed[0])

    table(
        "Studies, as whole commands",
        "Rules",
        "10,000 continuations",
        "`whatif` a line",
        "`whatif` every choice",
        "`review`",
    )
    with Logbook(folder / "studies.db") as log:
        for rules, players in TABLES.items():
            game = played(rules, players, {}, lambda _: False, seed=1)
            log.import_file(io.BytesIO(tlog(game)), name=rules)
            verbs = [getattr(added.entry, "verb", "") for added in game.added]
            ref = f"{rules}@{1 + next(n for n, verb in enumerate(verbs) if verb not in ('', 'ability'))}"
            every, found = timed("whatif", ref)
            assert all(win["high"] - win["low"] <= 0.04 for line in found["lines"] for win in line["worth"].values())
            row(
                f"`{rules}`",
                ms(timed("chances", f"{rules}@0", "--games", "10000")[0]),
                ms(timed("whatif", ref, found["lines"][1]["entry"])[0]),
                f"{ms(every)} ({len(found['lines'])} lines)",
                ms(timed("review", rules, runs=1)[0]),
            )


def solved_verdicts(folder: Path) -> None:
    def timed(*words: str) -> str:
        command = [TABLELOG, "--db", str(folder / "solved.db"), *words]
        return ms(statistics.median([seconds(lambda: subprocess.check_output(command)) for _ in range(6)][1:]))

    table("Verdicts from a solved table, as whole commands", "Rules", "Players", "`whatif`", "`review`")
    with Logbook(folder / "solved.db") as log:
        for rules, players in (("yahtzee", 1), ("yahtzee", 4), ("yatzy", 4), ("pig", 2)):
            name = f"{rules}-{players}"
            log.import_file(io.BytesIO(tlog(played(rules, players, {}, lambda _: False, seed=1))), name=name)
            row(f"`{rules}`", players, timed("whatif", f"{name}@2"), timed("review", name))


def bots() -> None:
    table("The default bot's wins", "Rules", "Players", "An even share", "Against `simple`", "Against `random`")
    for rules, seats in TABLES.items():
        rates = []
        for baseline in ("simple", "random"):
            wins: list[float] = []
            for seat in range(seats):
                names = ["default" if other == seat else baseline for other in range(seats)]
                wins += play_out(Playouts([StartingPoint(start_of(rules))], names, str(seat), range(3000 // seats)))[0][
                    seat
                ]
            rates.append(f"{chance(wins).p:.1%} ± {100 * chance(wins).margin:.1f}")
        row(f"`{rules}`", seats, f"{1 / seats:.1%}", *rates)
