"""A pool of processes that leave Ctrl-C to their parent, and drop a job that is no longer wanted."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import count
from multiprocessing.context import BaseContext
from multiprocessing.sharedctypes import RawArray
from typing import Any, TypeVar

from .stopping import watched

J = TypeVar("J")
R = TypeVar("R")

_SLOTS = 2**14  # Far more than the jobs that are ever in flight.
_dropped: Any = None
"""In a worker, the memory that it shares with the pool. A job is dropped once its slot holds its number."""
_progress: Any = None


@contextmanager
def _deaf_children() -> Generator[None]:
    """A process that starts within it inherits a deafness to Ctrl-C, however it is started."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def _ctrl_c_later() -> Generator[None]:
    """A worker whose parent is interrupted half way through starting it would print a traceback."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    pressed: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker(dropped: Any, progress: Any, niceness: int) -> None:
    global _dropped, _progress
    _dropped, _progress = dropped, progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A fork has its parent's handler.
    threading.Thread(target=_follow_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(niceness)


def report(done: int, total: int) -> None:
    """From a worker, to its pool's `progress`."""
    _progress[:] = done, total


def _run(number: int, work: Callable[[J], R], job: J) -> R:
    def check() -> None:
        if _dropped[number % _SLOTS] == number:
            raise CancelledError

    with watched(check):
        return work(job)


class Workers(ProcessPoolExecutor):
    """They end if their parent is killed."""

    def __init__(self, context: BaseContext | None = None, niceness: int = 0, size: int | None = None) -> None:
        self._dropped = RawArray(ctypes.c_int64, _SLOTS)
        self.progress = RawArray(ctypes.c_int64, 2)
        self._next_number = count(1)
        self._numbers: dict[Future[Any], int] = {}
        with _ctrl_c_later():
            super().__init__(size, context, _start_worker, (self._dropped, self.progress, niceness))

    def start(self, work: Callable[[J], R], job: J) -> Future[R]:
        """As `submit`, for a job that can be dropped."""
        number = next(self._next_number)
        with _ctrl_c_later(), _deaf_children():
            future = self.submit(_run, number, work, job)
            self._numbers[future] = number
            future.add_done_callback(self._numbers.pop)
        return future

    def drop(self, future: Future[Any]) -> None:
        """A job that is running stops at its next checkpoint."""
        if not future.cancel() and (number := self._numbers.get(future)):
            self._dropped[number % _SLOTS] = number

    def close(self) -> None:
        with _ctrl_c_later():
            for future in self._numbers.copy():
                self.drop(future)
            self.shutdown()
