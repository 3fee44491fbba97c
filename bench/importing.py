"""Importing plays by command, into an empty log and into a full one."""

import json
import random
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

from measure import NAMES, ms, row, seconds, table

TABLELOG = str(Path(sys.executable).with_name("tablelog"))
PLAYS = 1000


def _day(number: int) -> date:
    return date(2000, 1, 1) + timedelta(number // 3)


def season(plays: int, game: str) -> str:
    luck = random.Random(game)
    lines = [f"{_day(n)},{game},{','.join(str(luck.randrange(200)) for _ in range(4))}" for n in range(plays)]
    return "\n".join([f"Date,Game,{','.join(NAMES[:4])}", *lines])


def export(plays: int) -> str:
    luck = random.Random(0)

    def play(number: int) -> dict:
        scores = [f"{luck.randrange(99)}+{luck.randrange(99)}" for _ in range(4)]
        seats = [{"playerRefId": n, "score": score, "winner": n == number % 4} for n, score in enumerate(scores)]
        when = f"{_day(number)} 20:00:00"
        return {"uuid": str(number), "playDate": when, "gameRefId": 1, "durationMin": 45, "playerScores": seats}

    players = [{"id": n, "name": name} for n, name in enumerate(NAMES)]
    return json.dumps({"games": [{"id": 1, "name": "Uno"}], "players": players, "plays": list(map(play, range(plays)))})


def main(folder: Path) -> None:
    def timed(db: str, file: str) -> str:
        command = [TABLELOG, "--db", folder / db, "import", folder / file]
        return ms(seconds(lambda: subprocess.run(command, check=True, capture_output=True)))

    files = {"season.csv": season(PLAYS, "Go"), "export.json": export(PLAYS), "past.csv": season(10_000, "Rummy")}
    for name, text in files.items():
        (folder / name).write_text(text)
    timed("full.db", "past.csv")
    table(f"Importing {PLAYS:,} plays of four", "File", "Into an empty log", "Among 10,000 games", "Again, unchanged")
    for title, file in (("A season", "season.csv"), ("A BG Stats export", "export.json")):
        row(title, timed(f"{file}.db", file), timed("full.db", file), timed("full.db", file))
