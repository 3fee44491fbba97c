"""Simulations: their lanes, their limits, and the answers that are kept.

Only the event loop's thread uses a `Studies`. A lane gets a frozen question, the pool, and two events that stop it.
"""

import asyncio
import threading
import time
from collections import OrderedDict
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from pathlib import Path
from typing import Any

from ..replay import Logbook, Refusal
from ..replay.desk.studies import Answer, Pinned, Question, answer, new_pool, pin
from ..replay.report import Report
from .busy import STOPPING, WORKER_LOST, Busy, Crowded
from .lanes import Lane
from .preparation import Preparation

MOST_GAMES = 20_000
MOST_SECONDS = 60
_MOST_WAITING = 8
_ANSWERS_KEPT = 256
_NICENESS = 5  # Recording comes first, but a busy machine must not starve a study.


class _StudyLane(Lane):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.turn = asyncio.Lock()
        """Studies wait here and not in the thread's queue, so that one can find its answer kept when its turn comes."""


class Studies:
    def __init__(self, path: Path, finder: Lane) -> None:
        """Positions are found on the lane `finder`, so that a kept answer waits for no study."""
        self._finder = finder
        self._positions = _StudyLane(path)
        self._reviews = _StudyLane(path)
        self._pool = new_pool(_NICENESS)
        self._kept: OrderedDict[str, Report] = OrderedDict()
        self._waiting = 0
        self._stopping = threading.Event()
        self.preparation = Preparation(self._stopping)

    def stop(self) -> None:
        """End every study, running or waiting. Any thread may call this."""
        self._stopping.set()

    def close(self) -> None:
        self.stop()
        self._positions.close()
        self._reviews.close()
        self._pool.close()
        self.preparation.close()

    async def ask(self, question: Question) -> dict[str, Any]:
        """An answer is kept under its position's content, so no correction can leave a stale one.

        Cancelling this stops the work, whether it is waiting or running.
        """
        if (question.games or 0) > MOST_GAMES:
            raise Refusal("limit", f"The server plays at most {MOST_GAMES:,} games a line. Use the command for more.")
        pinned = await self._finder.run(pin, question)
        report = self._recall(pinned.key) or await self.preparation.when_ready(lambda: self._in_turn(pinned))
        return report.json()

    def _recall(self, key: str) -> Report | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def _keep(self, found: Answer) -> None:
        self._kept[found.key] = found.report
        if len(self._kept) > _ANSWERS_KEPT:
            self._kept.popitem(last=False)

    async def _in_turn(self, pinned: Pinned) -> Report:
        if self._waiting >= _MOST_WAITING:
            raise Crowded("Too many simulations are waiting. Try again shortly.")
        lane = self._reviews if pinned.question.study == "review" else self._positions
        self._waiting += 1
        try:
            async with lane.turn:
                return self._recall(pinned.key) or await self._run(lane, pinned)
        finally:
            self._waiting -= 1

    async def _run(self, lane: Lane, pinned: Pinned) -> Report:
        pool, unwanted = self._pool, threading.Event()
        try:
            found = await lane.run(_study, pinned, pool, self._stopping, unwanted)
        except BrokenExecutor as error:
            if self._stopping.is_set():
                raise Busy(STOPPING) from error
            if self._pool is pool:  # The other lane may have met the same broken pool first.
                self._pool = new_pool(_NICENESS)
            raise Busy(WORKER_LOST) from error
        finally:
            unwanted.set()
        self._keep(found)
        return found.report


def _study(
    log: Logbook, pinned: Pinned, pool: Executor, stopping: threading.Event, unwanted: threading.Event
) -> Answer:
    """This runs on a lane."""
    deadline = time.monotonic() + MOST_SECONDS

    def check() -> None:
        if stopping.is_set():
            raise Busy(STOPPING)
        if unwanted.is_set():
            raise CancelledError
        if time.monotonic() > deadline:
            raise Refusal("limit", f"The server stops a simulation after {MOST_SECONDS} seconds. Use the command.")

    check()
    return answer(log, pinned, pool, check)
