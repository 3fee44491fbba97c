"""The designer's lab: one playtest at a time, which goes on until it is done or cancelled.

It has a lane and workers of its own, at a low priority. Only the event loop's thread uses a `Lab`.
"""

import asyncio
import threading
from concurrent.futures import BrokenExecutor, CancelledError
from pathlib import Path
from typing import Any, Literal

from attrs import Factory, define

from ..replay import Refusal
from ..replay.desk.lab import Finished, Trial, run_trial, vet
from ..replay.desk.studies import new_pool
from ..replay.report import plain
from .busy import WORKER_LOST, Busy
from .lanes import Lane
from .preparation import Preparation

_NICENESS = 10  # Any lower, and a busy machine would starve it.


@define
class _Run:
    number: int
    trial: Trial
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    progress: tuple[int, int] = (0, 0)
    problem: str | None = None
    finished: Finished | None = None
    unwanted: threading.Event = Factory(threading.Event)

    def report(self, done: int, total: int) -> None:
        self.progress = done, total

    def check(self) -> None:
        if self.unwanted.is_set():
            raise CancelledError


class Lab:
    def __init__(self, path: Path, finder: Lane, preparation: Preparation) -> None:
        self._finder, self._preparation = finder, preparation
        self._lane, self._pool = Lane(path), new_pool(_NICENESS)
        self._run: _Run | None = None
        self._task: asyncio.Task[None] | None = None

    def close(self) -> None:
        self.cancel()
        self._lane.close()
        self._pool.close()

    def status(self) -> dict[str, Any]:
        """Of the latest playtest."""
        if not (run := self._run):
            return {"run": None}
        (done, total), finished = run.progress, run.finished
        about = {"number": run.number, "asked": plain(run.trial), "state": run.state, "problem": run.problem}
        found = {"result": finished and finished.result, "drawing": finished and finished.drawing}
        return {"run": about | {"done": done, "total": total} | found}

    def report(self) -> str:
        if not (self._run and self._run.finished):
            raise Refusal("not-found", "No playtest has been finished here.")
        return self._run.finished.report

    async def start(self, trial: Trial) -> dict[str, Any]:
        """Asking again for the one that is running, as after a lost answer, does not start another."""
        await self._finder.run(vet, trial)
        if self._run and self._run.state == "running":
            if self._run.trial != trial:
                raise Refusal("conflict", "Another playtest is running.", "Wait for it, or cancel it.")
        else:
            self._run = _Run(self._run.number + 1 if self._run else 1, trial)
            self._task = asyncio.create_task(self._play(self._run))
        return self.status()

    def cancel(self, number: int | None = None) -> dict[str, Any]:
        """With a number, only that playtest."""
        if (run := self._run) and self._task and run.state == "running" and number in (None, run.number):
            run.state = "cancelled"
            run.unwanted.set()
            self._task.cancel()
        return self.status()

    async def _play(self, run: _Run) -> None:
        try:
            run.finished = await self._preparation.when_ready(
                lambda: self._lane.run(run_trial, run.trial, self._pool, run.report, run.check)
            )
        except (Refusal, Busy) as error:
            run.problem = str(error)
        except BrokenExecutor:
            run.problem, self._pool = WORKER_LOST, new_pool(_NICENESS)
        finally:
            if run.state == "running":
                run.state = "done" if run.finished else "failed"
