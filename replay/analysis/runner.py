"""Spreading jobs over cores. Jobs have a fixed size and order, so the number of workers changes no answer."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from typing import Self, TypedDict, TypeVar

from ...events import Refusal, limits
from .stopping import checkpoint
from .workers import Workers

J = TypeVar("J")
R = TypeVar("R")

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
    bot: str | None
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

    def __exit__(self, *_: object) -> None:
        if self._own_pool:
            self._own_pool.close()

    def map(self, work: Callable[[J], R], jobs: Sequence[J]) -> Iterator[R]:
        self._planned += len(jobs)
        for result in self._results(work, deque(jobs)):
            self._done += 1
            if self._progress:
                self._progress(self._done, self._planned)
            yield result

    def _results(self, work: Callable[[J], R], waiting: deque[J]) -> Iterator[R]:
        while waiting and self._executor is None:
            started = time.perf_counter()
            result = work(waiting.popleft())
            is_long = (time.perf_counter() - started) * len(waiting) > _WORTH_A_POOL
            if is_long and len(waiting) > 1 and (os.cpu_count() or 1) > 1:
                self._executor = self._own_pool = Workers()
            yield result
        if self._executor:
            yield from _spread(self._executor, work, waiting)


def _spread(executor: Executor, work: Callable[[J], R], waiting: deque[J]) -> Iterator[R]:
    running: deque[Future[R]] = deque()
    # Enough to keep every worker busy, and few enough that another study on the same pool gets a turn.
    in_flight: int = 4 * getattr(executor, "_max_workers", _CLUSTER)
    start = executor.start if isinstance(executor, Workers) else executor.submit
    try:
        while waiting or running:
            while waiting and len(running) < in_flight:
                running.append(start(work, waiting.popleft()))
            checkpoint()
            if not isinstance(executor, Workers) or wait([running[0]], _BETWEEN_CHECKS).done:
                yield running.popleft().result()
    finally:
        for future in running:
            if isinstance(executor, Workers):
                executor.drop(future)
            else:
                future.cancel()


def batches(start: int, stop: int, size: int) -> list[range]:
    return [range(first, min(stop, first + size)) for first in range(start, stop, size)]
