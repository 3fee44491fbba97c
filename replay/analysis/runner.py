"""Spreading jobs over cores. Jobs have a fixed size and order, so the number of workers changes no answer."""

import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypedDict, TypeVar

from ...events import Refusal, limits
from .stopping import checkpoint
from .workers import Workers

J = TypeVar("J")
R = TypeVar("R")

AskedBot = str | Path | Callable[[Any], str]
"""A name, a file that ends in `.py`, or a function."""

_WORTH_A_POOL = 0.3  # Seconds of work. Less is done before the workers would have started.
_BETWEEN_CHECKS = 0.1  # Seconds.
_CLUSTER = 256  # The workers assumed of an executor that does not say.


class Settings(TypedDict, total=False):
    """What every study takes.

    `games` fixes the number of playouts; without it, a study plays until it is good to 2 points.
    `progress` is called with the jobs done and the jobs planned so far, and may raise to stop the study.
    """

    games: int | None
    seed: int
    bot: AskedBot | None
    executor: Executor | None
    progress: Callable[[int, int], None] | None


class Runner:
    def __init__(self, settings: Settings) -> None:
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
        self.games = settings.get("games")
        self.seed = settings.get("seed", 0)
        self.bot = settings.get("bot")
        self._executor = settings.get("executor")
        self._progress = settings.get("progress")
        self._own_pool: Workers | None = None
        self._done = self._planned = 0
        if self.games is not None:
            limits.within(self.games, limits.GAMES, "games a study")
            if self.games < 1:
                raise Refusal("invalid", "A study needs at least 1 game.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """An executor that was given is its owner's to close, and to replace if it breaks."""
        if self._own_pool:
            self._own_pool.close()
            if isinstance(error, BrokenExecutor):
                why = "A worker process was killed, so the simulation stopped."
                raise Refusal("limit", why, "The system may be short of memory. Try again.") from error

    def map(self, work: Callable[[J], R], jobs: Sequence[J]) -> Iterator[R]:
        return self.map_lazily(work, jobs, len(jobs))

    def map_lazily(self, work: Callable[[J], R], jobs: Iterable[J], count: int) -> Iterator[R]:
        """Only the jobs in flight are in memory."""
        self._planned += count
        for result in self._results(work, iter(jobs), count):
            self._done += 1
            if self._progress:
                self._progress(self._done, self._planned)
            yield result

    def _results(self, work: Callable[[J], R], waiting: Iterator[J], left: int) -> Iterator[R]:
        while left and self._executor is None:
            started, job, left = time.perf_counter(), next(waiting), left - 1
            result = work(job)
            is_long = (time.perf_counter() - started) * left > _WORTH_A_POOL
            if is_long and left > 1 and (os.cpu_count() or 1) > 1 and _can_travel(job):
                self._executor = self._own_pool = Workers()
            yield result
        if self._executor:
            yield from _spread(self._executor, work, waiting)


def _can_travel(job: object) -> bool:
    """Not if its bot is a lambda, say."""
    try:
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _spread(executor: Executor, work: Callable[[J], R], waiting: Iterator[J]) -> Iterator[R]:
    running: deque[Future[R]] = deque()
    # Enough to keep every worker busy, and few enough that another study on the same pool gets a turn.
    in_flight: int = 4 * getattr(executor, "_max_workers", _CLUSTER)
    start = executor.start if isinstance(executor, Workers) else executor.submit
    try:
        while True:
            for job in islice(waiting, in_flight - len(running)):
                running.append(start(work, job))
            if not running:
                return
            checkpoint()
            if not isinstance(executor, Workers) or wait([running[0]], _BETWEEN_CHECKS).done:
                yield running.popleft().result()
    finally:
        for future in running:
            if isinstance(executor, Workers):
                executor.drop(future)
            else:
                future.cancel()


def batches(start: int, stop: int, size: int) -> Iterator[range]:
    return (range(first, min(stop, first + size)) for first in range(start, stop, size))
