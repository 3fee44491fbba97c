"""Solving a game or learning a bot: a job of its own, with progress and with no cap on its time.

It goes on when whoever asked has left, since they will ask again. Only the event loop's thread uses a `Preparation`.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from typing import Any, NamedTuple, TypeVar

from ..replay.desk.preparing import Needed, Unprepared, hold, prepare
from ..replay.desk.studies import new_pool
from .busy import STOPPING, WORKER_LOST, Busy, Crowded

T = TypeVar("T")

_MOST_JOBS = 8
_NICENESS = 5
_BETWEEN_CHECKS = 0.1  # Seconds.


class _Job(NamedTuple):
    doing: str
    result: "asyncio.Future[dict[str, Any]]"


class Preparation:
    def __init__(self, stopping: threading.Event) -> None:
        self._stopping = stopping
        self._pool = new_pool(_NICENESS, 1)
        self._jobs: dict[str, _Job] = {}

    def close(self) -> None:
        self._pool.close()

    def progress(self) -> dict[str, Any]:
        """The first job is running, and any others are waiting."""
        done, total = self._pool.progress[:]
        jobs = enumerate(self._jobs.values())
        return {"jobs": [{"doing": job.doing, "done": 0 if n else done, "total": max(1, total)} for n, job in jobs]}

    async def when_ready(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try some work, and again after making each thing that it lacks."""
        while True:
            try:
                return await attempt()
            except Unprepared as lack:
                needed: Needed = lack.args
            try:
                await self._made(needed)
            except BrokenExecutor as error:
                self._pool = new_pool(_NICENESS, 1)
                raise Busy(WORKER_LOST) from error

    async def _made(self, needed: Needed) -> None:
        key, doing, _ = needed
        if key not in self._jobs:
            if len(self._jobs) >= _MOST_JOBS:
                raise Crowded("Too many games are being prepared. Try again shortly.")
            self._jobs[key] = _Job(doing, asyncio.wrap_future(self._pool.start(prepare, needed)))
            self._jobs[key].result.add_done_callback(lambda _: self._finish(key))
        result = self._jobs[key].result
        while not result.done():
            if self._stopping.is_set():
                raise Busy(STOPPING)
            await asyncio.wait([result], timeout=_BETWEEN_CHECKS)
        hold(key, result.result())

    def _finish(self, key: str) -> None:
        result = self._jobs.pop(key).result
        if not result.cancelled() and not result.exception():
            hold(key, result.result())
