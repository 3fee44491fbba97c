"""The learned bot against each game's own: its share of the wins, and what it costs to learn and to play."""

import time

from measure import NAMES, ms, row, table

from tablelog.replay.analysis.bots.seating import ready
from tablelog.replay.analysis.intervals import chance
from tablelog.replay.analysis.playout import Playouts, StartingPoint, play_out
from tablelog.rules.referee import Position
from tablelog.rules.registry import make_header, rules_under

TARGETS = {
    "pig": (2, 0.47),
    "kirkbuzzer": (3, 0.31),
    "kirkbuzzer-simple": (3, 0.31),
    "kirkbuzzer-runs": (3, 0.31),
    "goblin-tribe": (4, 0.22),
}
GAMES = 6_000
TIMED_GAMES = 100


def game_time(start: StartingPoint, bots: list) -> float:
    """Through the referee, with no shortcut."""
    started = time.process_time()
    play_out(Playouts([start], bots, "timed", range(TIMED_GAMES), shortcut=False))
    return (time.process_time() - started) / TIMED_GAMES


def match(name: str, games: int = GAMES) -> None:
    """The learned bot takes each seat in turn."""
    seats, target = TARGETS[name]
    rules = rules_under(make_header(name, NAMES[:seats], {}))
    start, default = StartingPoint(Position(rules)), ready(rules, "default")
    started = time.process_time()
    learned = ready(rules, "learned")
    learning = time.process_time() - started
    wins: list[float] = []
    for seat in range(seats):
        bots = [learned if other == seat else default for other in range(seats)]
        wins += play_out(Playouts([start], bots, f"match {seat}", range(games // seats)))[0][seat]
    won, times = chance(wins), [ms(game_time(start, [bot] * seats)) for bot in (learned, default)]
    row(
        f"`{name}`", seats, f"{won.p:.1%} ({won.low:.1%} to {won.high:.1%})", f"{target:.0%}", f"{learning:.0f}", *times
    )


def main() -> None:
    headings = ("Wins (95% interval)", "Target", "CPU-seconds to learn", "A game, learned", "A game, `default`")
    table("The learned bot against `default`", "Rules", "Players", *headings)
    for name in TARGETS:
        match(name)
