"""The log's file: syncing it, finding it, and following it when another takes its place."""

import os
import re
import shutil
import sqlite3
import subprocess
from pathlib import Path, PureWindowsPath

import pytest
from helpers import TABLELOG, entries
from starlette.testclient import TestClient

from tablelog.events.storage_errors import storage_refusal
from tablelog.replay import Logbook, Refusal
from tablelog.replay.logbook import store_of
from tablelog.service.http.app import make_app

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file be removed")
WAYS = [shutil.copyfile, pytest.param(os.replace, marks=posix_only)]


@pytest.fixture
def saved(log, tmp_path):
    log.new("g", rules="freeform", players="Ann")
    log.record("g", "Ann: roll 1")
    log.backup(tmp_path / "saved.db")
    return tmp_path / "saved.db"


def stored(db):
    with Logbook(db) as log:
        assert log.audit_all().ok
        return [entry.removeprefix("Ann: roll ") for entry in entries(log)]


@pytest.mark.parametrize("put", WAYS)
def test_a_line_posted_after_a_backup_is_put_back_is_kept(saved, db, put):
    with TestClient(make_app(db), base_url="http://localhost") as client:
        assert client.post("/api/games/g/entries", json={"line": "Ann: roll 2"}).status_code == 201
        put(saved, db)
        assert client.get("/api/games/g/state").json()["at"] == 1
        assert client.post("/api/games/g/entries", json={"line": "Ann: roll 3"}).status_code == 201
    assert stored(db) == ["1", "3"]


@pytest.mark.parametrize("put", WAYS)
def test_a_copy_with_as_many_rows_is_not_mistaken_for_the_log(log, saved, db, put):
    with Logbook(saved) as other:
        other.record("g", "Ann: roll 5")
    log.record("g", "Ann: roll 2")
    put(saved, db)
    log.record("g", "Ann: roll 3")
    assert stored(db) == ["1", "5", "3"]


@pytest.mark.parametrize("put", WAYS)
def test_a_write_planned_on_the_old_file_is_refused_under_the_lock(log, saved, db, put):
    with Logbook(saved) as other:
        other.record("g", "Ann: roll 5")
    log.record("g", "Ann: roll 2")
    journal = store_of(log).journal("g")
    put(saved, db)
    with pytest.raises(Refusal, match="removed or replaced"):
        journal.write(lambda batch: batch.add(journal.head(journal.last)))
    assert stored(db) == ["1", "5"]


@posix_only
@pytest.mark.parametrize("is_begun", [False, True])
def test_a_write_to_a_file_that_is_unlinked_meanwhile_is_not_acknowledged(log, saved, db, is_begun):
    file = store_of(log).log

    def write():
        with file.writing():
            if is_begun:
                file.name(1, "h")
            saved.replace(db)
            file.name(1, "i")

    with pytest.raises(Refusal, match="removed or replaced"):
        write()
    assert [game.name for game in log.games()] == ["g"]


@posix_only
def test_a_removed_log_is_said_to_be_gone_until_it_is_back(log, saved, db):
    db.unlink()
    for call in (log.games, lambda: log.record("g", "note x"), lambda: log.new("h", rules="freeform", players="A")):
        with pytest.raises(Refusal, match="is gone"):
            call()
    assert not db.exists()
    shutil.copyfile(saved, db)
    assert log.record("g", "Ann: roll 2").state.at == 2


def test_the_log_syncs_as_a_power_cut_needs(friday, db, monkeypatch):
    monkeypatch.undo()
    with Logbook(db) as log:
        setting = store_of(log).log.select
        assert (setting("PRAGMA synchronous"), setting("PRAGMA fullfsync")) == ([(3,)], [(1,)])


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
@pytest.mark.parametrize("command", ["undo friday", "backup out.db", "export friday -o out.tlog"])
def test_the_folder_is_synced_after_the_step_that_commits(friday, db, tmp_path, command):
    trace = ["strace", "-y", "-o", "trace", "-e", "trace=/^(unlink|rename|f.*sync)"]
    if subprocess.run([*trace, "true"], cwd=tmp_path, capture_output=True).returncode:
        pytest.skip("strace is not allowed to trace")
    subprocess.run([*trace, *TABLELOG, "--db", db, *command.split()], cwd=tmp_path, check=True, capture_output=True)
    last = [line for line in (tmp_path / "trace").read_text().splitlines() if line.endswith("= 0")][-1]
    assert re.match(rf"f(data)?sync\(\d+<{re.escape(str(tmp_path))}>\)", last)


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\nas\games\a b.db", "file:////nas/games/a%20b.db"), (r"C:\Zoë\#1.db", "file:///C:/Zo%C3%AB/%231.db")],
)
def test_a_windows_path_makes_a_uri_with_no_authority(path, uri):
    from tablelog.events.connection import uri_of

    assert uri_of(PureWindowsPath(path)) == uri


def test_only_what_sqlite_calls_corrupt_is_called_damaged():
    with pytest.raises(sqlite3.Error) as caught:
        sqlite3.connect("file://nas/games/log.db", uri=True)
    for error in (caught.value, sqlite3.ProgrammingError("closed")):
        assert "log.db cannot be used" in storage_refusal(Path("log.db"), error).why


def test_a_log_in_memory_is_private_and_makes_no_file(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    with Logbook(":memory:") as log, Logbook(":memory:") as other:
        log.new("g", rules="freeform", players="Ann")
        assert (log.record("g", "Ann: roll 2").state.at, log.audit("g").ok, other.games()) == (1, True, [])
        cli("--db", ":memory:", "new", "g", "--rules", "freeform", "--players", "A")
        assert "The log is :memory:" in cli("--db", ":memory:", "games").stdout
        assert list(tmp_path.iterdir()) == []
        log.backup("kept.db")
    assert stored("kept.db") == ["2"]
    assert "cannot be served" in cli("--db", ":memory:", "serve", "--port", "0", status=1).stderr


@posix_only
def test_a_file_called_memory_is_reached_through_its_folder(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    cli("--db", "./:memory:", "new", "g", "--rules", "freeform", "--players", "A")
    assert (tmp_path / ":memory:").exists()
