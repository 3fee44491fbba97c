"""What every study is asked for, and the job that it runs in."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypedDict, TypeVar

from ...events import Refusal, limits
from ..job import Job, Progress, running_job

T = TypeVar("T")
R = TypeVar("R")

AskedBot = str | Path | Callable[[Any], str]
"""A name, a file that ends in `.py`, or a function."""


class Settings(TypedDict, total=False):
    """`games` fixes the number of playouts. Without it, a study plays until it is good to 2 points.

    `rough` asks for a quick first answer, which has wide intervals and no verdicts.
    `progress` is called with the tasks done and the tasks planned so far, and may raise to stop the study.
    """

    games: int | None
    rough: bool
    seed: int
    bot: AskedBot | None
    executor: Executor | None
    progress: Progress | None


class Study(ExitStack):
    """It joins the job that is running, unless there is none or its settings call for one of its own."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
        self.games, self.seed, self.bot = settings.get("games"), settings.get("seed", 0), settings.get("bot")
        self.is_rough = settings.get("rough", False)
        if self.games is not None:
            limits.within(self.games, limits.GAMES, "games a study")
            if self.games < 1:
                raise Refusal("invalid", "A study needs at least 1 game.")
        executor, progress = settings.get("executor"), settings.get("progress")

        def listen(doing: str, done: int, total: int) -> None:
            if progress and not doing:
                progress(done, total)

        self._running = None if executor or progress else running_job()
        self.job = self._running or Job("", listen, executor=executor)

    def __enter__(self) -> Self:
        if not self._running:
            self.enter_context(self.job)
        return self

    def map(self, work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
        return self.job.map(work, tasks, len(tasks))


def batches(start: int, stop: int, size: int) -> Iterator[range]:
    return (range(first, min(stop, first + size)) for first in range(start, stop, size))
