"""The designer's lab: a sweep's time, and a playtest's memory."""

import statistics
import subprocess
import sys

from measure import ms, row, seconds, table
from storage import TABLELOG

PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
)


def main(folder) -> None:
    table("A sweep of five values, 2,000 Kirkbuzzer games each", "Sweep", "Players", "Whole command", "Target")
    for sweep, players in (("rounds=8..12", 3), ("forgiven=0..4", 3), ("rounds=8..12", 4)):
        command = [TABLELOG, "balance", "kirkbuzzer", "--players", str(players), "--sweep", sweep, "--json"]
        taken = [seconds(lambda command=command: subprocess.check_output(command)) for _ in range(3)]
        row(f"`{sweep}`", players, ms(statistics.median(taken)), "15 s")
    table("A playtest's largest process, with `--rows`", "Games", "Peak memory")
    for games in (2_000, 50_000):
        words = f"balance kirkbuzzer --players 3 --option rounds=2 --games {games} --rows".split()
        peak = subprocess.check_output([sys.executable, "-c", PEAK, TABLELOG, *words, folder / "rows.csv"], text=True)
        row(f"{games:,}", f"{peak.strip()} MB")
