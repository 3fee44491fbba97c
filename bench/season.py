"""The standings of a long season."""

import random
import subprocess
from pathlib import Path

from measure import ms, row, seconds, side_by_side, table
from storage import TABLELOG

from tablelog.replay import Logbook
from tablelog.replay.logbook import store_of

GAMES = 10_000


def main(folder: Path) -> None:
    table(f"`standings` of {GAMES:,} games for 4 of 12 players, as a whole process", "Results", "Time", "Target")
    rng, path = random.Random(0), folder / "season.db"
    with Logbook(path) as log, store_of(log).log.writing():
        for number in range(GAMES):
            players = rng.sample([f"Player {letter}" for letter in "ABCDEFGHIJKL"], 4)
            about = {"playing": f"Game {rng.randrange(20)}", "date": f"{2000 + number // 400}-06-01"}
            log.new(f"g{number}", rules="freeform", players=players, options={"wins": "highest"}, **about)
            log.record(f"g{number}", "table: scores " + " ".join(str(rng.randrange(99)) for _ in players), "table: end")

    def standings(*flags: str) -> None:
        subprocess.run([TABLELOG, "--db", path, "standings", *flags], check=True, stdout=subprocess.DEVNULL)

    row("Kept, as after any write", ms(*side_by_side(5, standings)), "2 s")
    row("Made again, as for a log from release 1.0", ms(seconds(lambda: standings("--rebuild"))), "")
