"""Going back to a backup."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers import run
from starlette.testclient import TestClient

from tablelog.events import connection
from tablelog.replay import Logbook, Refusal
from tablelog.service.http.app import make_app


@pytest.fixture
def backup(friday, tmp_path):
    """It lacks the log's second game."""
    friday.backup(tmp_path / "backup.db")
    friday.new("later", rules="pig", players="Ann, Bob")
    return tmp_path / "backup.db"


def names(path):
    with Logbook(path) as book:
        assert book.audit_all().ok
        return [game.name for game in book.games()]


def crash_in_mid_write(db):
    """Leave the log half written, with the journal that would undo it."""
    files = [db, Path(f"{db}-journal")]
    with closing(sqlite3.connect(db, isolation_level=None)) as writer:
        writer.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(200000)")
        left = [file.read_bytes() for file in files]
    for file, content in zip(files, left, strict=True):
        file.write_bytes(content)


def test_the_replaced_log_is_kept_and_can_itself_be_restored(backup, db, cli):
    kept = json.loads(cli("restore-backup", backup, "--json").stdout)["kept"]
    assert (names(db), names(kept)) == (["friday"], ["friday", "later"])
    assert "replaced" in cli("restore-backup", kept).stdout
    assert (names(db), len(list(db.parent.glob("log-replaced-*")))) == (["friday", "later"], 2)


def test_a_program_that_has_the_log_open_goes_on_with_the_backup(friday, backup, db):
    head = friday.record("friday", "table: note after the backup").state.head
    with Logbook(db) as other:
        other.restore_backup(backup)
    with pytest.raises(Refusal, match="changed since"):
        friday.record("friday", "table: note late", head=head)
    assert (friday.record("friday", "table: note again").state.at, names(db)) == (10, ["friday"])


def test_a_crashed_write_is_rolled_back_into_the_kept_log(log, backup, db):
    crash_in_mid_write(db)
    kept = log.restore_backup(backup)
    assert (names(db), names(kept)) == (["friday"], ["friday", "later"])


def test_a_missing_logs_journal_does_not_touch_the_backup(log, backup, db):
    crash_in_mid_write(db)
    db.unlink()
    assert (log.restore_backup(backup), names(db)) == (None, ["friday"])


@pytest.mark.parametrize("start", [0, 200, 4096])
def test_a_damaged_log_is_kept_as_it_was(log, backup, db, start):
    db.write_bytes(damaged := db.read_bytes()[:start] + b"\xff" * 9000)
    assert (log.restore_backup(backup).read_bytes(), names(db)) == (damaged, ["friday"])


def change_a_row(file):
    with closing(sqlite3.connect(file)) as db:
        db.executescript("DROP TRIGGER journal_no_update; UPDATE journal SET text = replace(text, 'Ann', 'Eve')")


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: file.write_text("Ann: 3 5 stop\n" * 20), "not a tablelog log"),
        (lambda file: file.write_bytes(b""), "no games"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (change_a_row, 'Row 1 of "friday"'),
        (Path.unlink, "There is no file"),
    ],
)
def test_a_file_that_is_no_sound_log_is_refused(log, backup, db, spoil, why):
    spoil(backup)
    before = db.read_bytes()
    with pytest.raises(Refusal, match=why) as refused:
        log.restore_backup(backup)
    assert (str(backup) in str(refused.value), db.read_bytes()) == (True, before)
    assert not list(db.parent.glob("*replaced*"))


def test_a_log_in_mid_write_is_waited_for(backup, db):
    shutil.copy(db, before := db.with_name("before.db"))
    with closing(sqlite3.connect(db)) as writer, Logbook(db, wait=0.05) as book:
        writer.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="busy"):
            book.restore_backup(backup)
    assert db.read_bytes() == before.read_bytes()


def test_a_running_server_goes_on_with_the_backup(log, backup, db):
    with TestClient(make_app(db), base_url="http://localhost") as client:
        assert client.post("/api/games/later/entries", json={"line": "4"}).status_code == 201
        kept = log.restore_backup(backup)
        assert client.post("/api/games/later/entries", json={"line": "5"}).status_code == 404
        assert client.post("/api/games/friday/entries", json={"line": "table: note on"}).status_code == 201
    with Logbook(kept) as replaced:
        assert (names(db), log.show("friday").at, replaced.show("later").at) == (["friday"], 10, 1)


def test_another_programs_database_is_not_replaced(backup, tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "recipes.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with Logbook(path) as book, pytest.raises(Refusal, match="another program's database"):
        book.restore_backup(backup)
    assert path.read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="uses process limits")
def test_no_room_for_the_replaced_log_changes_nothing(log, backup, db):
    import resource

    log.record("later", *[f"table: note {'x' * 200}"] * 100)
    before, room = db.read_bytes(), backup.stat().st_size
    done = run(db, "restore-backup", backup, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert (done.returncode, "disk may be full" in done.stderr, db.read_bytes()) == (1, True, before)
    assert sorted(db.parent.glob("*.*")) == [backup, db]


def test_no_room_for_a_larger_backup_changes_nothing(log, backup, db, monkeypatch):
    with Logbook(backup) as larger:
        larger.record("friday", *[f"table: note {'x' * 200}"] * 100)
    before = db.read_bytes()
    monkeypatch.setattr(connection, "DURABLE", ["PRAGMA max_page_count = 1"])  # The log cannot grow.
    with pytest.raises(Refusal, match="disk is full"):
        log.restore_backup(backup)
    assert (db.read_bytes(), sorted(db.parent.glob("*.*"))) == (before, [backup, db])
