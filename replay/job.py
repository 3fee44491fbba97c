"""Long work. A job has its progress, its cancelling and its budget, and spreads its tasks over the cores.

Work is done inside `with job:`. Code at any depth, such as a playout's dice, finds that job with `current_job()`.
"""

import os
import pickle
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Self, TypeVar

from ..events import Refusal

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .workers import Workers

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[int, int], None]
"""Is told how much is done, and how much there is to do."""
Listener = Callable[[str, int, int], None]
"""Is told what a job is doing, and its progress with that."""

WORKER_LOST = "A worker process was killed, so the simulation stopped."
_WORTH_A_POOL = 0.3  # Seconds of work. Less is done before the workers would have started.
_BETWEEN_TRIES = 0.02  # Seconds.

_current = ContextVar["Job | None"]("job", default=None)
_claims: dict[str, "Job"] = {}


class Cancelled(Exception):
    """Nobody wants the job's result any more."""


class Job:
    """With no `executor`, it starts a pool of its own once its tasks are worth one, where there are processes.

    `preparer` is a pool in which to solve a game or learn a bot, for a process that must stay quick meanwhile.
    `seconds` is its budget, which such preparing and waiting for other jobs do not use up.
    """

    def __init__(
        self,
        doing: str = "",
        listener: Listener | None = None,
        *,
        executor: "Executor | None" = None,
        preparer: "Workers | None" = None,
        seconds: float | None = None,
        is_unwanted: Callable[[], bool] = lambda: False,
    ) -> None:
        self.doing = doing
        self.done = self.total = 0
        """Its tasks so far."""
        self.preparing: tuple[str, int, int] | None = None
        """What its `preparer` is doing, and the progress of that."""
        self._listener, self._executor, self._preparer = listener, executor, preparer
        self._seconds, self._deadline = seconds, None if seconds is None else time.monotonic() + seconds
        self._is_unwanted = is_unwanted
        self._stop: Exception | None = None
        self._own_pool: Workers | None = None

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """A pool that was given is its owner's to close, and to replace if it breaks."""
        _current.reset(self._token)
        if self._own_pool:
            self._own_pool.close()
            if error and self._own_pool.is_broken:
                raise Refusal("busy", WORKER_LOST, "The system may be short of memory. Try again.") from error

    def cancel(self, why: Exception | None = None) -> None:
        """Stop it at its next check, whatever it is doing. Any thread may call this."""
        self._stop = why or Cancelled()

    def check(self) -> None:
        """Raise if the job should stop. One that is only unwanted ends its preparing first, since that is kept."""
        if self._stop:
            raise self._stop
        if self._is_unwanted() and not self.preparing:
            raise Cancelled
        if self._deadline and time.monotonic() > self._deadline:
            raise Refusal("limit", f"A simulation is stopped here after {self._seconds} seconds.")

    def report(self, doing: str, done: int, total: int) -> None:
        self.check()
        if self._listener:
            self._listener(doing, done, total)

    def map(self, work: Callable[[T], R], tasks: Iterable[T], count: int) -> Iterator[R]:
        """Results come in the tasks' order, so the number of workers changes no answer."""
        self.total += count
        for result in self._results(work, iter(tasks), count):
            self.done += 1
            self.report(self.doing, self.done, self.total)
            yield result

    def _results(self, work: Callable[[T], R], waiting: Iterator[T], left: int) -> Iterator[R]:
        while left and self._executor is None:
            started, task, left = time.perf_counter(), next(waiting), left - 1
            result = work(task)
            if left > 1 and (time.perf_counter() - started) * left > _WORTH_A_POOL and _can_be_spread(task):
                from .workers import Workers

                self._executor = self._own_pool = Workers()
            yield result
        if self._executor:
            from .workers import Workers, spread

            wrapped = partial(_in_a_worker, work) if isinstance(self._executor, Workers) else work
            yield from spread(self._executor, wrapped, waiting, self.check)

    def prepare(self, doing: str, make: Callable[[Progress], R]) -> R:
        """Solve a game or learn a bot."""
        if not self._preparer:
            return make(partial(self.report, doing))

        def follow(done: int, total: int) -> None:
            self.preparing = doing, done, max(1, total)
            self.check()

        try:
            with self._off_the_clock():
                return self._preparer.run(partial(_in_a_worker, make), progress_of(doing), follow)
        finally:
            self.preparing = None

    @contextmanager
    def alone_with(self, key: str) -> Generator[None]:
        """Wait until no other job of this process is working on `key`, so that nothing is worked out twice."""
        with self._off_the_clock():
            while _claims.setdefault(key, self) is not self:
                self.check()
                time.sleep(_BETWEEN_TRIES)
        try:
            yield
        finally:
            del _claims[key]

    @contextmanager
    def _off_the_clock(self) -> Generator[None]:
        deadline, self._deadline, started = self._deadline, None, time.monotonic()
        try:
            yield
        finally:
            self._deadline = deadline and deadline + time.monotonic() - started


def _can_be_spread(task: object) -> bool:
    """Not in a browser, which has no processes, and not if the task's bot is a lambda, say."""
    try:
        pickle.dumps(task)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return (os.cpu_count() or 1) > 1 and find_spec("_multiprocessing") is not None


def _in_a_worker(work: Callable[[T], R], task: T) -> R:
    from . import workers

    _claims.clear()  # A forked worker has a copy of its parent's.
    with Job(listener=lambda _, done, total: workers.report(done, total), is_unwanted=workers.is_dropped):
        return work(task)


def running_job() -> Job | None:
    return _current.get()


def current_job() -> Job:
    """Outside any job, one that nobody watches."""
    return _current.get() or Job()


def checkpoint() -> None:
    """A place where nothing is half done, so that the job may stop here."""
    if job := _current.get():
        job.check()


def _report(doing: str, done: int, total: int) -> None:
    if job := _current.get():
        job.report(doing, done, total)


def progress_of(doing: str) -> Progress:
    return partial(_report, doing)
