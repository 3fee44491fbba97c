"""The operations need only a log: no server, no threads and no processes, as in a browser."""

import subprocess
import sys

from helpers import ROOT

BARE = """
import _thread, os, sys, threading
from pathlib import Path

for name in ("_multiprocessing", "starlette", "uvicorn", "rich", "prompt_toolkit"):
    sys.modules[name] = None

def refuse(*_):
    raise SystemExit("A thread or a process was started.")

threading.Thread.start = _thread.start_new_thread = os.fork = refuse

from tablelog.replay import Logbook, job
from tablelog.service.operations import OPERATIONS
from tablelog.service.operations.lab import Trial, run_trial
from tablelog.service.operations.table import read_request

job._WORTH_A_POOL = 0
log, asked = Logbook(":memory:"), set()

def ask(name, /, **fields):
    asked.add(name)
    operation = OPERATIONS[name]
    named = {"game": "g"} if "{game}" in name else {}
    return operation.answer(log, read_request(operation.request, fields, **named))

def post(part, **fields):
    return ask("POST /games/{game}/" + part, **fields)

ask("POST /games", name="g", rules="kirkbuzzer", players=["Ann", "Bob", "Cy"], options={"rounds": 1})
head = post("entries", line="3 5 stop 2 4 stop 6 1 stop")["head"]
post("undo", head=head)
post("restore", ago=1)
post("branches", name="b", at=3)
post("play", branch="b", seed=1)
ask("GET /games/{game}/hint", at="1", seat="Ann")
post("amend", at=2, line="6")
post("carry", branch="b", preview=True)
post("revert")
post("options", options={"rounds": 2}, preview=True)
post("rematch")
post("rename", name="Annie", player="Ann")
ask("POST /players/rename", player="Annie", name="Anna")
post("archive", branch="b")
ask("POST /import", name="copy", file=ask("GET /games/{game}/export").data)
ask("GET /games/{game}/export", format="html")
ask("GET /games/{game}/chances", at="1", bot="simple", games=1000)
packed = ask("GET /games/{game}/link")["packed"]
ask("POST /link/open", packed=packed)
ask("POST /link/keep", packed=packed)
rules = {"file": Path(sys.argv[1]).read_bytes(), "file_name": "mine.py"}
sha256 = ask("POST /rules/read", **rules)["rules"]["sha256"]
ask("POST /rules/add", **rules, sha256=sha256, name="mine")
log.branch("g@0", "mine", rules="mine")
post("trust", sha256=sha256)
for name in OPERATIONS.keys() - asked:
    ask(name)
run_trial(log, Trial(rules="kirkbuzzer", players=3, bot="simple", games=200))
print(*ask("GET /games/{game}/state")["winners"])
"""


def test_every_operation_runs_where_there_are_no_threads_processes_or_server():
    done = subprocess.run(
        [sys.executable, "-c", BARE, ROOT / "replay/rulebooks/starter.txt"], capture_output=True, text=True
    )
    assert (done.stderr, done.stdout) == ("", "Anna\n")
