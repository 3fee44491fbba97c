"""A study stops in the middle of a job, and Ctrl-C is quiet even while its workers start."""

import os
import signal
import subprocess
import sys

import pytest

from tablelog.replay import chances
from tablelog.replay.job import Cancelled, Job


@pytest.mark.parametrize("rules", ["kirkbuzzer", "kirkbuzzer-alternating", "goblin-tribe"])
@pytest.mark.parametrize("bot", ["default", "random"])
def test_every_kind_of_playout_can_be_stopped(log, rules, bot):
    checks = []
    log.new("g", rules=rules, players="Ann, Bob, Cy, Dee")
    with Job(is_unwanted=lambda: checks.append(1) or True) as job, pytest.raises(Cancelled):
        chances(log, "g", games=1, bot=bot)
    assert (len(checks), job.done) == (1, 0)


# Each worker sends Ctrl-C to the script's own process group, before it has run any of its set-up.
INTERRUPTED = """
import multiprocessing, os, signal, sys
from tablelog.replay.workers import Workers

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
