"""Commands that are stopped, run out of room, or meet hostile text."""

import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from helpers import TABLELOG

from tablelog.events import chain

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and process limits")
LAB = ("balance", "pig", "--players", "2", "--games", "100000")


def test_sigterm_leaves_no_unfinished_file(tmp_path):
    with subprocess.Popen([*TABLELOG, *LAB, "--bot", "random", "--rows", tmp_path / "games.csv"]) as command:
        while command.poll() is None and not list(tmp_path.glob(".*.part")):
            time.sleep(0.02)
        command.terminate()
    assert (command.returncode, list(tmp_path.glob("*.*"))) == (-signal.SIGTERM, [])


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs workers")
def test_a_killed_worker_is_reported_in_words(tmp_path):
    bot = tmp_path / "doomed.py"
    bot.write_text(DOOMED)
    done = subprocess.run([*TABLELOG, *LAB, "--bot", bot], capture_output=True, text=True)
    assert (done.returncode, "worker process was killed" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


DOOMED = """
import multiprocessing, os

def choose(view):
    if multiprocessing.parent_process():
        os._exit(9)
    return "stop"
"""


@pytest.mark.parametrize("is_piped", [False, True])
def test_no_room_for_a_merge_is_not_blamed_on_the_file_that_is_read(friday, tmp_path, is_piped):
    import resource

    (room := tmp_path / "room").mkdir()
    done = subprocess.run(
        [*TABLELOG, "--db", tmp_path / "new.db", "import", "-" if is_piped else friday.path],
        input=friday.path.read_bytes(),
        capture_output=True,
        env=os.environ | {"TMPDIR": str(room), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)),
    )
    assert (done.returncode, str(room) in done.stderr.decode(), "log.db" in done.stderr.decode()) == (1, True, False)


def test_no_command_passes_on_an_escape_code_from_a_game(log, cli):
    log.new("g", rules="freeform", players="Ann, Bob", title="aQQ", playing="bQQ", options={"wins": "highest"})
    log.record("g", "table: team cQQ = Ann", "Bob: score 3 dQQ", "table: note eQQ", "Bob: score 1 ! fQQ", "table: end")
    log.amend("g@3", "table: note gQQ")
    log.branch("g@3", "other")
    rows, last = log.export("g", "jsonl").replace("QQ", r"\u001b]0;x\u0007\u009b2J").splitlines()[:-1], ""
    for row in rows:
        last = chain.link(last, row)
    file = "\n".join([*rows, json.dumps({"seal": chain.seal(len(rows), last)})])
    log.import_file(io.BytesIO(file.encode()), name="bad")
    commands = ["standings", "standings --format csv", "standings --json", "games", "diff bad bad/other"]
    commands += [f"{verb} bad" for verb in ("show", "replay", "log", "history", "branches", "export --format csv")]
    for command in commands:
        assert not set(cli(*command.split(), color=False).stdout_bytes.decode()) & set("\x1b\x07\x9b"), command
