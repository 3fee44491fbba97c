"""Many tables, many games and long games."""

import http.client
import io
import json
import random
import re
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import NAMES, entry_lines, ms, played, row, seconds, side_by_side, table, tlog
from storage import TABLELOG

from tablelog.events import MAIN
from tablelog.replay import Logbook
from tablelog.replay.analysis.bots.seating import seated
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import decide
from tablelog.replay.edits.draft import Draft
from tablelog.replay.logbook import store_of
from tablelog.replay.store.journal import Batch
from tablelog.rules.analysis import filled
from tablelog.rules.registry import make_header

TABLES, TAPS, GAMES = 20, 60, 10_000
PEAK = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"  # noqa: E501


def record_a_table(port: int, game: str, lines: list[str], pause: float) -> list[float]:
    """Taps as a phone makes them, at uneven moments, with its poll for other devices' writes in between."""
    jitter = random.Random(game)
    link, head, times = http.client.HTTPConnection("127.0.0.1", port), None, []
    for number, line in enumerate(lines):
        time.sleep(jitter.uniform(0, 2 * pause))
        started = time.perf_counter()
        link.request("POST", f"/api/games/{game}/entries", json.dumps({"line": line, "head": head, "key": str(number)}))
        head = json.load(link.getresponse())["head"]
        times.append(time.perf_counter() - started)
        if pause:
            link.request("GET", f"/api/games/{game}/seal")
            link.getresponse().read()
    link.close()
    return times


def review_until(port: int, done: threading.Event) -> None:
    link = http.client.HTTPConnection("127.0.0.1", port)
    for seed in range(20):
        if not done.is_set():
            link.request("GET", f"/api/games/whole/review?seed={seed}")
            assert link.getresponse().read().startswith(b'{"ref"')
    link.close()


def playtest_until(port: int, done: threading.Event) -> None:
    link = http.client.HTTPConnection("127.0.0.1", port)
    link.request("POST", "/api/lab", json.dumps({"rules": "goblin-tribe", "players": 6, "games": 500_000}))
    link.getresponse().read()
    while not done.wait(0.5):
        link.request("GET", "/api/lab")
        assert json.load(link.getresponse())["run"]["state"] == "running"
    link.request("POST", "/api/lab/cancel", "{}")
    link.getresponse().read()
    link.close()


def taps(folder: Path) -> None:
    table(f"A tap's round trip, with {TABLES} tables of Goblin Tribe", "Each table", "Median", "95% under", "Target")
    game, path = played("goblin-tribe", 4, {}, lambda _: False), folder / "served.db"
    command = [TABLELOG, "--db", path, "serve", "--port", "0"]
    loads = [
        ("Taps 4 times a second", 0.25, None),
        ("The same, while a review runs", 0.25, review_until),
        ("The same, while the lab runs", 0.25, playtest_until),
        ("Taps with no pause", 0, None),
    ]
    with Logbook(path) as log, subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = next(int(found[1]) for line in server.stdout if (found := re.search(r":(\d+)/", line)))
            log.import_file(io.BytesIO(tlog(game)), name="whole")
            for run, (load, pause, meanwhile) in enumerate(loads):
                names = [log.new(f"{run}-{n}", rules="goblin-tribe", players=NAMES[:4]).game for n in range(TABLES)]
                with ThreadPoolExecutor(TABLES + 1) as phones:
                    done, lines = threading.Event(), entry_lines(game)[:TAPS]
                    studies = [phones.submit(meanwhile, port, done)] if meanwhile else []
                    tables = [phones.submit(record_a_table, port, name, lines, pause) for name in names]
                    times = [taken for each in tables for taken in each.result()]
                    done.set()
                    [study.result() for study in studies]
                row(load, ms(statistics.median(times)), ms(statistics.quantiles(times, n=20)[-1]), "50 ms")
        finally:
            server.terminate()


def many_games(folder: Path) -> None:
    table("One game's commands, as whole processes", "Command", "In a log of 1", f"In a log of {GAMES:,}")
    game, paths = played("goblin-tribe", 4, {}, lambda _: False), [folder / "one.db", folder / "many.db"]
    game.write(batch := Batch(0, ""), MAIN, "import")
    for path, count in zip(paths, (1, GAMES), strict=True):
        with Logbook(path) as logbook, (log := store_of(logbook).log).writing():
            for number in range(1, count + 1):
                log.append(number, batch.stored)
                log.name(number, "g" if number == (count + 1) // 2 else f"other {number}")
    for words in (["show", "g"], ["replay", "g"], ["audit", "g"], ["record", "g", "note x"]):
        commands = [[TABLELOG, "--db", path, *words] for path in paths]
        runs = [lambda command=command: subprocess.check_output(command) for command in commands]
        row(f"`{words[0]}`", *map(ms, side_by_side(15, *runs)))


def long_game(entries: int) -> bytes:
    header = make_header("kirkbuzzer", [f"P{seat}" for seat in range(16)], {"rounds": 1000, "forgiven": 1000})
    draft, luck = Draft.fresh(header), KeyedLuck(0, 0)
    bots = seated(draft.referee.rules, ["simple"] * len(header.players))
    while draft.end < entries:
        draft.enter(filled(decide(draft.referee, bots, luck), draft.referee.table.turns.round, luck), "import")
    return tlog(draft)


def long_games(folder: Path) -> None:
    table("Long games of Kirkbuzzer for 16: time and peak memory", "Entries", "`import`", "`audit`", "`replay`")
    for entries in (5_000, 50_000):
        (file := folder / f"{entries}.tlog").write_bytes(long_game(entries))
        cells = []
        for words in (["import", file], ["audit", str(entries)], ["replay", str(entries)]):
            command, peak = [sys.executable, "-c", PEAK, TABLELOG, "--db", folder / "long.db", *words], []
            taken = seconds(lambda command=command, peak=peak: peak.append(int(subprocess.check_output(command))))
            cells.append(f"{ms(taken)}, {peak[0] / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")
        row(f"{entries:,}", *cells)
