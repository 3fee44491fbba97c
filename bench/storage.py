"""Storing and rebuilding games, beside eventsourcing and plain sqlite3."""

import itertools
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from measure import entry_lines, ms, played, row, side_by_side, table

from tablelog.events import MAIN, Event, Head, codec
from tablelog.events.connection import DURABLE
from tablelog.replay import Logbook
from tablelog.replay.edits.draft import Draft
from tablelog.replay.logbook import store_of
from tablelog.replay.store.journal import Batch

EVENTS = 1000
TABLELOG = str(Path(sys.executable).with_name("tablelog"))


class PeerGame(Aggregate):
    """It is given the same events with the same fields, and folds only scores and pools."""

    def __init__(self) -> None:
        self.totals: dict[str, int] = {}

    @event("Happened")
    def happen(self, fields: dict) -> None:
        if fields["event"] in ("scored", "moved"):
            who = fields.get("who") or fields["target"]
            self.totals[who] = self.totals.get(who, 0) + fields.get("points", fields.get("count"))


def peer_store(path: Path) -> Application:
    """With the same journal and sync as tablelog's. Left alone it would use WAL, which syncs less."""
    app = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
    with app.factory.datastore.get_connection(commit=True) as connection:
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode = DELETE")
        assert cursor.fetchone()[0] == "delete"
        for pragma in DURABLE:
            cursor.execute(pragma)
    return app


def events_of(draft: Draft) -> list[Event]:
    return [*draft.referee.opening, *(e for added in draft.added for e in (added.entry, *added.consequences))]


def whole_games(folder: Path, title: str, draft: Draft) -> None:
    events, names = events_of(draft), map(str, itertools.count())
    fields = [codec.event_fields(each) for each in events]
    log, peer = Logbook(folder / f"{title}.db"), peer_store(folder / f"{title}-peer.db")

    def store() -> None:
        draft.write(batch := Batch(0, ""), MAIN, "import")
        store_of(log).add(next(names), batch)

    def peer_stores() -> PeerGame:
        game = PeerGame()
        for each in fields:
            game.happen(each)
        peer.save(game)
        return game

    def rebuild(at: int) -> None:
        store_of(log).forget()
        store_of(log).locate(f"0@{at}").timeline.table(at)

    store()
    stored, middle = peer_stores().id, draft.end // 2
    version = len(events) - sum(1 + len(added.consequences) for added in draft.added[middle:]) + 1
    for work, target, ours, theirs in (
        ("Rebuild, chain verified", "3x", lambda: rebuild(draft.end), lambda: peer.repository.get(stored)),
        ("Open in mid-game", "3x", lambda: rebuild(middle), lambda: peer.repository.get(stored, version=version)),
        ("Store whole", "2x", store, peer_stores),
    ):
        ours, theirs = side_by_side(40, ours, theirs)
        row(f"{work}: {title}, {len(events):,} events", ms(ours), ms(theirs), f"{theirs / ours:.1f}x faster", target)


def one_append(folder: Path, lines: Iterator[str], log: Logbook, game: Draft) -> None:
    plain = sqlite3.connect(folder / "plain.db", isolation_level=None)
    for pragma in DURABLE:
        plain.execute(pragma)
    plain.execute("CREATE TABLE journal (text)")
    text = "".join(log.export("g", "jsonl").splitlines()[-3:-1])
    log.new("rows", rules=game.header.rules, players=game.header.players, options=game.header.options)
    journal, entries = store_of(log).journal("rows"), enumerate(game.added, 1)

    def entry_and_head(batch: Batch) -> None:
        at, added = next(entries)
        tip = batch.add(added.step(batch.time, journal.last - 1))
        batch.add(Head(batch.time, MAIN, 1, tip, at, "record", "", False, None))

    append, whole, theirs = side_by_side(
        300,
        lambda: journal.write(entry_and_head),
        lambda: log.record("g", next(lines)),
        lambda: plain.execute("INSERT INTO journal VALUES (?)", (text,)),
    )
    assert log.audit("rows").ok
    for work, ours, target in (
        ("One durable append, beside plain `sqlite3`", append, "1.5x"),
        ("The same from a typed line to the new table", whole, ""),
    ):
        row(work, ms(ours), ms(theirs), f"{ours / theirs:.2f}x its time", target)


def one_process(lines: Iterator[str], log: Logbook) -> None:
    def run(*words: str) -> None:
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)

    ours, theirs = side_by_side(
        30,
        lambda: run(TABLELOG, "--db", str(log.path), "record", "g", next(lines)),
        lambda: run(sys.executable, "-c", "import attrs, cattrs, click, sqlite_utils"),
    )
    work = "`tablelog record`, whole process, beside importing its four libraries"
    row(work, ms(ours), ms(theirs), f"{ours / theirs:.2f}x its time", "1.6x")


def main(folder: Path) -> None:
    table("Storage", "Work", "tablelog", "Peer", "Ratio", "Target")
    long_evening = {"rounds": 1000, "forgiven": 1000}
    kirkbuzzer = played("kirkbuzzer", 4, long_evening, lambda draft: len(events_of(draft)) >= EVENTS)
    whole_games(folder, "Kirkbuzzer", kirkbuzzer)
    goblins = (played("goblin-tribe", 6, {}, lambda _: False, seed) for seed in range(10))
    whole_games(folder, "Goblin Tribe", max(goblins, key=lambda draft: draft.end))
    for run, measure in enumerate((lambda lines, log: one_append(folder, lines, log, kirkbuzzer), one_process)):
        lines = iter(entry_lines(kirkbuzzer))
        with Logbook(folder / f"{run}.db") as log:
            log.new("g", rules="kirkbuzzer", players=kirkbuzzer.header.players, options=long_evening)
            log.record("g", *itertools.islice(lines, 100))
            measure(lines, log)
