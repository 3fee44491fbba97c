"""Whole `chances`, `whatif` and `review` commands, at every position of every sample and of two games from files.

With $EVERY set to a number, only one position in so many is timed.
"""

import io
import json
import os
import resource
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from measure import ms, played, row, table, tlog
from storage import TABLELOG

from tablelog.replay import Logbook
from tablelog.replay.home import Home
from tablelog.replay.logbook import store_of
from tablelog.replay.rulebooks.lookup import find_rules
from tablelog.replay.rulebooks.sampling import has_bots

ROOT = Path(__file__).parents[1]
EVERY = int(os.environ.get("EVERY", 1))


class Commands:
    def __init__(self, db: Path) -> None:
        self.db = db

    def run(self, *words: str) -> tuple[float, dict]:
        started = time.perf_counter()
        printed = subprocess.check_output([TABLELOG, "--db", str(self.db), *words, "--json"])
        return time.perf_counter() - started, json.loads(printed)

    def cpu_of(self, *words: str) -> float:
        """The processor time of a command and its workers."""
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        self.run(*words)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def widest(answer: dict) -> float:
    """The largest margin, in points, of a chance of winning: everyone's in `chances`, and the chooser's in `whatif`."""
    lines = answer.get("lines", []) if answer.get("unit") == "win" else []
    shown = [
        *answer.get("win", {}).values(),
        *(each for line in lines for each in (line["worth"][line["who"]], line["gain"])),
    ]
    return max((50 * (each["high"] - each["low"]) for each in shown if each), default=0)


def usual_and_worst(times: dict[int, float]) -> str:
    worst = max(times, key=times.__getitem__)
    return f"{ms(statistics.median(times.values()))} ({ms(times[worst])} at @{worst})"


def measure(commands: Commands, name: str, length: int, readying: str = "") -> None:
    positions = range(length, 0, -EVERY)
    answers = [{at: commands.run(study, f"{name}@{at}") for at in positions} for study in ("chances", "whatif")]
    times = [usual_and_worst({at: taken for at, (taken, _) in each.items()}) for each in answers]
    margin = max(widest(answer) for each in answers for _, answer in each.values())
    shutil.rmtree(Home.find().cache / "reviews", ignore_errors=True)
    reviews = [ms(commands.run("review", ref)[0]) for ref in (f"{name}@{length - 1}", name, name)]
    row(f"`{name}`", len(positions), *times, f"{margin:.1f}", *reviews, readying)


def main(folder: Path) -> None:
    commands = Commands(folder / "verdicts.db")
    studies = ("`chances`", "`whatif`", "Widest margin", "`review`", "After one more entry", "Again")
    table("Verdicts, as whole commands: the median, and the worst", "Game", "Positions", *studies, "Bot ready")
    with Logbook(commands.db) as log:
        for sample in sorted(ROOT.glob("samples/*.tlog")):
            log.import_file(sample)
            if has_bots((timeline := store_of(log).locate(sample.stem).timeline).rules):
                commands.run("chances", f"{sample.stem}@0")
                measure(commands, sample.stem, timeline.end)
        for file in sorted(ROOT.glob("bench/games/*.py")):
            log.new(f"new-{file.stem}", rules=file, players="Ann, Bob, Cy")
            readying = commands.cpu_of("chances", f"new-{file.stem}", "--games", "1")
            game = played(find_rules(file), 3, {}, lambda _: False, seed=1)
            log.import_file(io.BytesIO(tlog(game)), name=file.stem)
            measure(commands, file.stem, game.end, f"{readying:.0f} CPU-s")
