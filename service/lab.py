"""The designer's lab: one playtest at a time, which goes on until it is done or cancelled."""

import secrets
from collections import deque
from collections.abc import Callable
from typing import Any, Literal, Protocol

from attrs import Factory, asdict, define, frozen

from ..replay import Refusal
from ..replay.job import Cancelled, Job
from ..replay.report import plain
from .operations.lab import Finished, Trial
from .operations.requests import Nothing
from .operations.table import File, read_request

_REPORTS_KEPT = 8


class Ending(Protocol):
    """A future, of asyncio's kind or of a thread's."""

    def add_done_callback(self, callback: Callable[[Any], object], /) -> None: ...
    def result(self) -> Finished: ...


@frozen
class WhichRun:
    """With no id, it means the last playtest that was finished."""

    id: str | None = None


@frozen
class Cancel:
    """If a number or an id is given, it must be that of the running playtest."""

    number: int | None = None
    id: str | None = None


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
    """`play` starts a playtest somewhere that does not hold up the caller."""

    def __init__(self, play: Callable[[Trial], tuple[Job, Ending]]) -> None:
        self._play = play
        self._run: _Run | None = None
        self._done: deque[_Run] = deque(maxlen=_REPORTS_KEPT)

    def status(self, _asked: object = None) -> dict[str, Any]:
        """The latest playtest, and the id of the last one that finished."""
        return {"run": self._run and self._run.json(), "finished": self._done[-1].id if self._done else None}

    def result(self, asked: WhichRun) -> dict[str, Any]:
        return self._finished(asked.id)[0].json()

    def report(self, asked: WhichRun) -> File:
        return File("playtest.html", "text/html", self._finished(asked.id)[1].report.encode())

    def _finished(self, id: str | None) -> tuple[_Run, Finished]:
        for run in reversed(self._done):
            if run.finished and id in (None, run.id):
                return run, run.finished
        raise Refusal("not-found", "That playtest is no longer kept." if id else "No playtest has been finished here.")

    def start(self, trial: Trial) -> dict[str, Any]:
        """Start a playtest that has passed `check_trial`.

        Asking again for the one that is running, as after a lost answer, does not start another.
        """
        if self._run and self._run.state == "running":
            if self._run.trial != trial:
                raise Refusal("conflict", "Another playtest is running.", "Wait for it, or cancel it.")
            return self.status()
        job, ending = self._play(trial)
        self._run = run = _Run(self._run.number + 1 if self._run else 1, trial, job)
        ending.add_done_callback(lambda _: self._end(run, ending))
        return self.status()

    def cancel(self, asked: Cancel) -> dict[str, Any]:
        run = self._run
        if run and run.state == "running" and asked.number in (None, run.number) and asked.id in (None, run.id):
            run.state = "cancelled"
            run.job.cancel()
        return self.status()

    @property
    def is_new(self) -> bool:
        return self._run is None

    def last_finished(self) -> dict[str, Any] | None:
        """As JSON, for `restore`."""
        run = self._done[-1] if self._done else None
        if not run or not run.finished:
            return None
        return {"number": run.number, "id": run.id, "trial": plain(run.trial), "finished": asdict(run.finished)}

    def restore(self, saved: dict[str, Any]) -> None:
        trial, finished = read_request(Trial, saved["trial"]), Finished(**saved["finished"])
        self._run = _Run(saved["number"], trial, Job(), saved["id"], "done", finished=finished)
        self._done.append(self._run)

    def _end(self, run: _Run, ending: Ending) -> None:
        try:
            run.finished = ending.result()
        except (Refusal, Cancelled) as error:
            run.problem = str(error) or None
        finally:
            if run.state == "running":
                run.state = "done" if run.finished else "failed"
            if run.state == "done":
                self._done.append(run)


@frozen
class LabOperation:
    """Like an `Operation`, but its work is on the lab and not on the log."""

    request: type[Any]
    work: Callable[[Lab, Any], object]


LAB_OPERATIONS = {
    "GET /lab": LabOperation(Nothing, Lab.status),
    "POST /lab": LabOperation(Trial, Lab.start),
    "POST /lab/cancel": LabOperation(Cancel, Lab.cancel),
    "GET /lab/result": LabOperation(WhichRun, Lab.result),
    "GET /lab/report": LabOperation(WhichRun, Lab.report),
}
