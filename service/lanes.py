"""Where the server does its work, so that nothing slow stands in front of a tap.

A connection belongs to one thread, so each lane and each job has a thread and a Logbook of its own. Only the event
loop's thread calls what is here.
"""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, TypeVar

from ..replay import Logbook, Refusal
from ..replay.job import WORKER_LOST, Job
from ..replay.workers import Workers
from .operations.lab import Finished, Trial, run_trial

T = TypeVar("T")
Pool = Literal["studies", "lab", "preparing"]

STUDY_SECONDS = 60
_MOST_JOBS = 8
# Workers run at low priority so that recording comes first. Any lower, and a busy machine would starve a job.
_NICENESS: dict[Pool, int] = {"studies": 5, "lab": 10, "preparing": 5}


class Lane:
    def __init__(self, path: Path) -> None:
        self._log = Logbook(path)
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[Logbook], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, self._log))

    def close(self) -> None:
        self._thread.submit(self._log.close)
        self._thread.shutdown()


class Jobs:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._threads = ThreadPoolExecutor(_MOST_JOBS)
        self._pools: dict[Pool, Workers] = {}
        self._running: list[Job] = []
        self._is_stopping = False

    def _pool(self, name: Pool) -> Workers:
        """Make a pool of workers. They are spawned, since forking a process that has threads is not safe."""
        if name not in self._pools or self._pools[name].is_broken:
            size = 1 if name == "preparing" else None
            self._pools[name] = Workers(multiprocessing.get_context("spawn"), _NICENESS[name], size)
        return self._pools[name]

    def study(self, work: Callable[[Logbook], T], is_unwanted: Callable[[], bool]) -> "asyncio.Future[T]":
        executor, preparer = self._pool("studies"), self._pool("preparing")
        return self._start(
            Job(executor=executor, preparer=preparer, seconds=STUDY_SECONDS, is_unwanted=is_unwanted), work
        )

    def playtest(self, trial: Trial) -> tuple[Job, "asyncio.Future[Finished]"]:
        """Run a playtest, with workers of its own and no time limit."""
        job = Job(executor=self._pool("lab"), preparer=self._pool("preparing"))
        return job, self._start(job, lambda log: run_trial(log, trial))

    def _start(self, job: Job, work: Callable[[Logbook], T]) -> "asyncio.Future[T]":
        if self._is_stopping:
            raise _stopping()
        if len(self._running) >= _MOST_JOBS:
            raise Refusal("busy", "Too many simulations are running. Try again shortly.")
        self._running.append(job)
        return asyncio.wrap_future(self._threads.submit(self._run, job, work))

    def _run(self, job: Job, work: Callable[[Logbook], T]) -> T:
        """Run the job. This is the only method that runs on the job's thread."""
        try:
            with job, Logbook(self._path) as log:
                return work(log)
        except BrokenExecutor as error:
            raise _stopping() if self._is_stopping else Refusal("busy", WORKER_LOST, "Try again.") from error
        finally:
            self._running.remove(job)

    def preparing(self) -> list[dict[str, Any]]:
        """The games that are being solved and the bots that are being learned."""
        found = [preparing for job in self._running.copy() if (preparing := job.preparing)]
        return [{"doing": doing, "done": done, "total": total} for doing, done, total in found]

    def stop(self) -> None:
        self._is_stopping = True
        for job in self._running.copy():
            job.cancel(_stopping())

    def close(self) -> None:
        self.stop()
        self._threads.shutdown()
        for pool in self._pools.values():
            pool.close()


def _stopping() -> Refusal:
    return Refusal("busy", "The server is stopping. Try again once it is back.")
