"""The designer's lab: one playtest at a time, which goes on until it is done or cancelled.

It has a lane and workers of its own, at a low priority. Only the event loop's thread uses a `Lab`.
"""

import asyncio
import secrets
import threading
from collections import deque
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
_REPORTS_KEPT = 8


@define
class _Run:
    number: int
    trial: Trial
    id: str = Factory(lambda: secrets.token_hex(8))
    """Numbers start again when the server does, but no two runs ever have one id."""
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

    def json(self) -> dict[str, Any]:
        (done, total), finished = self.progress, self.finished
        about = {"number": self.number, "id": self.id, "asked": plain(self.trial), "state": self.state}
        found = {"result": finished and finished.result, "drawing": finished and finished.drawing}
        return about | {"problem": self.problem, "done": done, "total": total} | found


class Lab:
    def __init__(self, path: Path, finder: Lane, preparation: Preparation) -> None:
        self._finder, self._preparation = finder, preparation
        self._lane, self._pool = Lane(path), new_pool(_NICENESS)
        self._run: _Run | None = None
        self._done: deque[_Run] = deque(maxlen=_REPORTS_KEPT)
        self._task: asyncio.Task[None] | None = None

    def close(self) -> None:
        self.cancel()
        self._lane.close()
        self._pool.close()

    def status(self) -> dict[str, Any]:
        """The latest playtest, and the id of the last one that finished."""
        return {"run": self._run and self._run.json(), "finished": self._done[-1].id if self._done else None}

    def finished(self, id: str | None) -> dict[str, Any]:
        return self._finished(id)[0].json()

    def report(self, id: str | None) -> str:
        return self._finished(id)[1].report

    def _finished(self, id: str | None) -> tuple[_Run, Finished]:
        """With no id, the last one."""
        for run in reversed(self._done):
            if run.finished and id in (None, run.id):
                return run, run.finished
        raise Refusal("not-found", "That playtest is no longer kept." if id else "No playtest has been finished here.")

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

    def cancel(self, number: int | None = None, id: str | None = None) -> dict[str, Any]:
        """With a number or an id, only that playtest."""
        run = self._run
        if run and self._task and run.state == "running" and number in (None, run.number) and id in (None, run.id):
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
            if run.state == "done":
                self._done.append(run)
