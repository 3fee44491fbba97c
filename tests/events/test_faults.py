"""Real processes and real files."""

import contextlib
import ctypes
import os
import random
import sqlite3
import subprocess
import sys
import time

import pytest
from helpers import ROOT, TABLELOG, run

from tablelog.replay import Logbook, Refusal

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="limits a process in ways that only Linux has")


def notes(db):
    with Logbook(db) as log:
        assert log.audit("g").ok
        return [event["fields"]["text"] for event in log.events("g") if event["event"] == "noted"]


def writer(db):
    pipe = subprocess.PIPE
    return subprocess.Popen([*TABLELOG, "--db", db, "record", "g"], stdin=pipe, stdout=pipe, encoding="utf-8")


def assert_refused(done, saying):
    assert (done.returncode, saying in done.stderr, "Traceback" in done.stderr) == (1, True, False), done.stderr


def test_eight_processes_appending_at_once_lose_and_duplicate_nothing(log, db):
    log.new("g", rules="freeform", players="Ann")
    writers = [writer(db) for _ in range(8)]
    for number, process in enumerate(writers):
        process.stdin.write("".join(f"note {number} {line}\n" for line in range(25)))
        process.stdin.flush()
    for process in writers:
        process.communicate()
    assert [process.returncode for process in writers] == [0] * 8
    assert sorted(notes(db), key=lambda note: note[0]) == [f"{n} {line}" for n in range(8) for line in range(25)]


def test_processes_that_create_the_log_at_once_all_get_their_game(db):
    commands = [[*TABLELOG, "--db", db, "new", f"g{n}", "--rules", "freeform", "--players", "A"] for n in range(4)]
    assert [process.wait() for process in [subprocess.Popen(c, stdout=subprocess.DEVNULL) for c in commands]] == [0] * 4
    with Logbook(db) as log:
        assert len(log.audit_all().games) == 4


def test_a_killed_writer_leaves_whole_writes_and_every_acknowledged_line(log, db):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1000})
    rng, entries = random.Random(1), 0
    for _ in range(6):
        with writer(db) as process:
            process.stdin.write("1 2 stop\n" * 400)
            process.stdin.flush()
            first = process.stdout.readline()
            time.sleep(rng.random() / 25)
            process.kill()
            acknowledged = (first + process.stdout.read()).count(": stop")
        with Logbook(db) as reopened:
            at = reopened.show("g").at
            assert reopened.audit("g").ok
        assert (at % 3, acknowledged <= (at - entries) // 3 <= acknowledged + 1) == (0, True)
        entries = at


def limit(name, amount):
    import resource

    return lambda: resource.setrlimit(getattr(resource, name), (amount, amount))


@linux_only
def test_a_full_disk_gets_a_message_and_does_no_damage(friday, db):
    before, full = db.read_bytes(), limit("RLIMIT_FSIZE", db.stat().st_size)
    assert_refused(run(db, "import", str(ROOT / "samples/goblin-tribe.tlog"), preexec_fn=full), "disk")
    assert (friday.audit_all().ok, db.read_bytes()) == (True, before)


@linux_only
@pytest.mark.parametrize("command", [["export", "friday", "--format", "jsonl", "-o"], ["backup"]])
def test_a_file_that_cannot_be_finished_is_not_left_half_written(friday, db, tmp_path, command):
    target = tmp_path / "out"
    if "export" in command:
        target.write_text("yesterday's")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert_refused(run(db, *command, str(target), preexec_fn=limit("RLIMIT_FSIZE", 1000)), str(target))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@linux_only
def test_a_read_only_log_can_be_read_and_refuses_writes(friday, db):
    def obey_permissions():
        if os.geteuid() == 0:
            ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE

    db.chmod(0o444)
    assert run(db, "audit", preexec_fn=obey_permissions).returncode == 0
    assert_refused(run(db, "undo", "friday", preexec_fn=obey_permissions), "read-only")


def test_a_busy_log_says_so_and_works_again_afterwards(friday, db):
    hold = "import sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.execute('BEGIN IMMEDIATE'); input('\\n')"
    with Logbook(db, wait=0.05) as log:
        with subprocess.Popen([sys.executable, "-c", hold, db], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
            other.stdout.readline()
            with pytest.raises(Refusal, match="is busy"):
                log.undo("friday")
            other.communicate(b"\n")
        assert log.undo("friday").state.at == 8


def execute(db, statement):
    with contextlib.closing(sqlite3.connect(db, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda db: db.write_bytes(db.read_bytes()[:4096] + b"\xff" * 20_000), "damaged"),
        (lambda db: db.write_bytes(db.read_bytes()[:6000]), "damaged"),
        (lambda db: db.write_text("rules: kirkbuzzer\n" * 20), "not a tablelog log"),
        (lambda db: (db.unlink(), execute(db, "CREATE TABLE recipes (name)")), "another program's database"),
        (lambda db: execute(db, "PRAGMA user_version = 2"), "upgrade tablelog"),
    ],
)
def test_a_file_that_is_no_usable_log_gets_a_message_and_is_left_alone(friday, db, cli, spoil, saying):
    friday.close()
    spoil(db)
    before = db.read_bytes()
    for command in (["games"], ["show", "friday"], ["audit"], ["new", "g", "--rules", "freeform", "--players", "A"]):
        assert saying in cli(*command, status=1).stderr
    assert db.read_bytes() == before


def test_a_folder_is_no_log(tmp_path, cli):
    assert str(tmp_path) in cli("--db", tmp_path, "games", status=1).stderr


def test_reading_creates_no_log(db, cli):
    assert "No games yet" in cli("games").stdout
    for command in (["show", "g"], ["rename", "g", "h"], ["record", "g", "3"]):
        assert "There is no log" in cli(*command, status=1).stderr
    assert "no games to audit" in cli("audit", status=1).stderr
    assert "no games to back up" in cli("backup", "x", status=1).stderr
    assert not db.exists()


@linux_only
@pytest.mark.parametrize(("start", "saying"), [(b"rules: freeform\n", "8 MB"), (b'{"format":1,"x":"', "1 MB")])
def test_a_huge_file_is_refused_without_being_read_into_memory(db, tmp_path, start, saying):
    with (huge := tmp_path / "huge").open("wb") as file:
        file.write(start + b"x" * 200)
        file.truncate(4 * 2**30)
    assert_refused(run(db, "import", str(huge), preexec_fn=limit("RLIMIT_AS", 2**29)), saying)
