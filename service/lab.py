"""The designer's lab: one playtest at a time, which goes on until it is done or cancelled."""

import asyncio
import secrets
from collections import deque
from typing import Any, Literal

from attrs import Factory, define

from ..replay import Refusal
from ..replay.job import Cancelled, Job
from ..replay.report import plain
from .lanes import Jobs
from .operations.lab import Finished, Trial, run_trial

_REPORTS_KEPT = 8


@define
class _Run:
    number: int
    trial: Trial
    job: Job
    id: str = Factory(lambda: secrets.token_hex(8))
    """Numbers start again when the server does, but no two runs ever have one id."""
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    problem: str | None = None
    finished: Finished | None = None

    def json(self) -> dict[str, Any]:
        finished = self.finished
        about = {"number": self.number, "id": self.id, "asked": plain(self.trial), "state": self.state}
        found = {"result": finished and finished.result, "drawing": finished and finished.drawing}
        return about | {"problem": self.problem, "done": self.job.done, "total": self.job.total} | found


class Lab:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._run: _Run | None = None
        self._done: deque[_Run] = deque(maxlen=_REPORTS_KEPT)

    def status(self) -> dict[str, Any]:
        """The latest playtest, and the id of the last one that finished."""
        return {"run": self._run and self._run.json(), "finished": self._done[-1].id if self._done else None}

    def result(self, id: str | None) -> dict[str, Any]:
        return self._finished(id)[0].json()

    def report(self, id: str | None) -> str:
        return self._finished(id)[1].report

    def _finished(self, id: str | None) -> tuple[_Run, Finished]:
        """Find the finished playtest with this id or, with no id, the last one."""
        for run in reversed(self._done):
            if run.finished and id in (None, run.id):
                return run, run.finished
        raise Refusal("not-found", "That playtest is no longer kept." if id else "No playtest has been finished here.")

    def start(self, trial: Trial) -> None:
        """Start a playtest.

        Asking again for the one that is running, as after a lost answer, does not start another.
        """
        if self._run and self._run.state == "running":
            if self._run.trial != trial:
                raise Refusal("conflict", "Another playtest is running.", "Wait for it, or cancel it.")
            return
        job, ending = self._jobs.playtest(lambda log: run_trial(log, trial))
        self._run = run = _Run(self._run.number + 1 if self._run else 1, trial, job)
        ending.add_done_callback(lambda _: self._end(run, ending))

    def cancel(self, number: int | None, id: str | None) -> None:
        """Cancel the running playtest. If a number or an id is given, it must be that playtest's."""
        if (run := self._run) and run.state == "running" and number in (None, run.number) and id in (None, run.id):
            run.state = "cancelled"
            run.job.cancel()

    def _end(self, run: _Run, ending: "asyncio.Future[Finished]") -> None:
        try:
            run.finished = ending.result()
        except (Refusal, Cancelled) as error:
            run.problem = str(error) or None
        finally:
            if run.state == "running":
                run.state = "done" if run.finished else "failed"
            if run.state == "done":
                self._done.append(run)
