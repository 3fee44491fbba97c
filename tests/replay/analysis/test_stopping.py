"""A study stops in the middle of a job, and Ctrl-C is quiet even while its workers start."""

import asyncio
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablelog.events import Refusal
from tablelog.replay import chances
from tablelog.replay.analysis.stopping import watched
from tablelog.replay.analysis.whatif import chances_at
from tablelog.service import lanes
from tablelog.service.errors import Rejected


@pytest.fixture
def study(friday, db):
    """One job of this game takes minutes."""
    options = {"rounds": 1000, "forgiven": 1000}
    friday.new("huge", rules="kirkbuzzer-runs", players=[f"P{seat}" for seat in range(100)], options=options)
    served = lanes.Lanes(db)
    yield served, lambda game, games: asyncio.run(served.study(game, ("chances",), {"games": games}, chances_at))
    served.close()


def test_the_cap_holds_inside_a_job_and_frees_the_workers(study, monkeypatch):
    _, ask = study
    monkeypatch.setattr(lanes, "MOST_SECONDS", 3)
    with pytest.raises(Refusal, match="stops a simulation after 3 seconds"):
        ask("huge", 20_000)
    monkeypatch.undo()
    assert ask("friday@1", 10)["games"] == 10


def test_a_shutdown_ends_a_job_that_is_running(study):
    served, ask = study
    with ThreadPoolExecutor(1) as viewer:
        asked = viewer.submit(ask, "huge", 250)
        with pytest.raises(TimeoutError):
            asked.result(3)
        served.is_closing = True
        with pytest.raises(Rejected, match="server is stopping"):
            asked.result()


@pytest.mark.parametrize("rules", ["kirkbuzzer", "kirkbuzzer-alternating", "goblin-tribe"])
@pytest.mark.parametrize("bot", ["default", "random"])
def test_every_kind_of_playout_can_be_stopped(log, rules, bot):
    def check():
        raise InterruptedError("stopped")

    log.new("g", rules=rules, players="Ann, Bob, Cy, Dee")
    with watched(check), pytest.raises(InterruptedError, match="stopped"):
        chances(log, "g", games=1, bot=bot)


# Each worker sends Ctrl-C to the script's own process group, before it has run any of its set-up.
INTERRUPTED = """
import multiprocessing, os, signal, sys
from tablelog.replay.analysis.workers import Workers

def ctrl_c():
    os.killpg(0, signal.SIGINT)

if __name__ == "__mp_main__":
    ctrl_c()
if __name__ == "__main__":
    if sys.argv[1] == "fork":
        os.register_at_fork(after_in_child=ctrl_c)
    pool = Workers(multiprocessing.get_context(sys.argv[1]))
    try:
        pool.start(abs, 1).result()
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print("interrupted")
    pool.close()
"""


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_ctrl_c_while_workers_start_prints_nothing(tmp_path, method):
    script = tmp_path / "study.py"
    script.write_text(INTERRUPTED)
    done = subprocess.run(
        [sys.executable, script, method],
        capture_output=True,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.stdout, done.stderr) == ("interrupted\n", "")
