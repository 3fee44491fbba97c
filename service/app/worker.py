"""The Python of one worker. `page/app/worker.js` calls it, and stores the files that each call has changed.

A tab has one worker for taps and other quick requests, which also keeps the lab. Jobs go to other workers.
"""

import json
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from attrs import asdict

from ...events import Refusal
from ...replay import Logbook
from ...replay.job import Job
from ..lab import LAB_OPERATIONS, Lab, LabOperation
from ..operations import OPERATIONS
from ..operations.lab import Finished, Trial, check_trial, run_trial
from ..operations.table import read_request
from ..wire import Rejected, answer_to, refusal_of, request_of
from .extras import Extras, Missing
from .last_playtest import restore_playtest, save_playtest
from .routes import find_route

Reply = tuple[dict[str, Any], bytes | None]

_BETWEEN_REPORTS = 0.1  # Seconds.
_FAULT = "tablelog has a fault here, and nothing was lost. The browser's console says more."


class Worker:
    """`report` is told what a job is doing, how much of it is done, and how much there is."""

    def __init__(self, extras: str, report: Callable[[str, int, int], object]) -> None:
        self._log, self._extras, self._lab = Logbook(), Extras(Path(extras)), Lab(self._expect_playtest)
        self._report, self._reported = report, 0.0
        self._routes = OPERATIONS | LAB_OPERATIONS
        self._playtest = Job(), Future[Finished]()  # A worker that replaces a broken one still gets that one's news.

    def call(self, name: str, fields: str, buffer: Any) -> tuple[str, bytes | None]:
        """Call a method with its fields as JSON, and perhaps a JavaScript buffer.

        The reply has `missing` if an extra has to be added first.
        """
        data = None if buffer is None else buffer.to_bytes()
        try:
            reply, body = getattr(self, name)(data, **json.loads(fields))
        except Missing as missing:
            reply, body = {"missing": missing.name}, None
        return json.dumps(reply), body

    def reopen(self) -> None:
        """Forget what was read, since the files have been changed from outside."""
        self._log.close()

    def add_extra(self, archive: bytes, name: str) -> Reply:
        self._extras.add(name, archive)
        return {}, None

    def request(self, body: bytes | None, method: str, url: str, takes_jobs: bool) -> Reply:
        """Answer a request of the page's, or reply with `is_job` if it belongs in another worker.

        A server's limit on a body does not hold here, since a backup of any size must come back in.
        """
        path, _, query = url.partition("?")
        try:
            operation, named = find_route(self._routes, method, path)
            asked = request_of(operation.request, named, query, body)
            if isinstance(operation, LabOperation):
                if isinstance(asked, Trial):
                    check_trial(asked)
                restore_playtest(self._lab)
                result = operation.work(self._lab, asked)
            elif operation.lane_for(asked) == "job" and not takes_jobs:
                return {"is_job": True}, None
            else:
                with Job(listener=self._listen):
                    result = operation.answer(self._log, asked)
            answer = answer_to(method, asked, result)
        except (Refusal, Rejected) as error:
            answer = refusal_of(error)
        except Exception:
            traceback.print_exc()
            answer = refusal_of(Rejected(500, "fault", _FAULT))
        return {"status": answer.status, "headers": {"Content-Type": answer.media_type, **answer.headers}}, answer.body

    def _listen(self, doing: str, done: int, total: int) -> None:
        if time.monotonic() - self._reported > _BETWEEN_REPORTS:
            self._reported = time.monotonic()
            self._report(doing, done, total)

    def _expect_playtest(self, _trial: Trial) -> tuple[Job, Future[Finished]]:
        """The page sees that the lab has a new run, has another worker `playtest` it, and brings back the news."""
        self._playtest = Job(), Future[Finished]()
        return self._playtest

    def playtest(self, _data: None, trial: dict[str, Any]) -> Reply:
        asked = read_request(Trial, trial)
        try:
            with Job(listener=self._listen):
                return {"finished": asdict(run_trial(self._log, asked))}, None
        except Refusal as refusal:
            return {"problem": str(refusal)}, None

    def playtest_progressed(self, _data: None, done: int, total: int) -> Reply:
        job, _ = self._playtest
        job.done, job.total = done, total
        return {}, None

    def playtest_ended(self, _data: None, finished: dict[str, Any] | None = None, problem: str = "") -> Reply:
        """It is called again if another worker stored something meanwhile."""
        job, ending = self._playtest
        if finished and not ending.done():
            job.done = job.total
            ending.set_result(Finished(**finished))
        elif not ending.done():
            ending.set_exception(Refusal("busy", problem))
        save_playtest(self._lab)
        return {}, None
