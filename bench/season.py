"""The standings of a long season."""

import os
import random
import statistics
import subprocess
from pathlib import Path

from measure import ms, row, seconds, table
from storage import TABLELOG

from tablelog.replay import Logbook
from tablelog.replay.logbook import store_of

GAMES = 10_000


def main(folder: Path) -> None:
    table(
        f"`standings` of {GAMES:,} games for 4 of 12 players, as a whole process", "Asked for", "Time", "CPU", "Target"
    )
    rng, path = random.Random(0), folder / "season.db"
    with Logbook(path) as log, store_of(log).log.writing():
        for number in range(GAMES):
            players = rng.sample([f"Player {letter}" for letter in "ABCDEFGHIJKL"], 4)
            about = {"playing": f"Game {rng.randrange(20)}", "date": f"{2000 + number // 400}-06-01"}
            log.new(f"g{number}", rules="freeform", players=players, options={"wins": "highest"}, **about)
            log.record(f"g{number}", "table: scores " + " ".join(str(rng.randrange(99)) for _ in players), "table: end")

    def once(*words: str) -> tuple[float, float]:
        """The time on the clock, and the time on a processor."""
        command, before = [TABLELOG, "--db", path, *words], os.times()
        taken = seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))
        return taken, sum(os.times()[2:4]) - sum(before[2:4])

    def timed(runs: int, *words: str) -> list[str]:
        return [ms(statistics.median(times)) for times in zip(*(once(*words) for _ in range(runs)), strict=True)]

    row("The standings", *timed(5, "standings"), "2 s")
    row("A player's page", *timed(5, "standings", "--player", "Player A"), "2 s")
    row("The recap of a night of 400 games", *timed(5, "recap"), "")
    row("The standings, with every result made again", *timed(1, "standings", "--rebuild"), "")
