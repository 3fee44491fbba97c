"""A pool of processes that leave Ctrl-C to their parent, and drop a task that is no longer wanted."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import count, islice
from multiprocessing.context import BaseContext
from multiprocessing.sharedctypes import RawArray
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_SLOTS = 2**14  # Far more than the tasks that are ever in flight.
_BETWEEN_CHECKS = 0.1  # Seconds.
_CLUSTER = 256  # The workers assumed of an executor that does not say.
_slots: Any = None
"""In a worker, the memory that it shares with the pool."""
_task_number = 0


class _Slot(ctypes.Structure):
    """A task's progress. The task is dropped once `dropped` holds its number."""

    _fields_ = (("dropped", ctypes.c_int64), ("done", ctypes.c_int64), ("total", ctypes.c_int64))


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


def _start_worker(slots: Any, niceness: int) -> None:
    global _slots
    _slots = slots
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A fork has its parent's handler.
    threading.Thread(target=_follow_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(niceness)


def report(done: int, total: int) -> None:
    """In a worker, tell the pool how far the present task has got."""
    slot = _slots[_task_number % _SLOTS]
    slot.done, slot.total = done, total


def is_dropped() -> bool:
    """In a worker, whether the present task is no longer wanted."""
    return _slots[_task_number % _SLOTS].dropped == _task_number


def _run(number: int, work: Callable[[T], R], task: T) -> R:
    global _task_number
    _task_number = number
    return work(task)


class Workers(ProcessPoolExecutor):
    """They end if their parent is killed."""

    def __init__(self, context: BaseContext | None = None, niceness: int = 0, size: int | None = None) -> None:
        self._slots = RawArray(_Slot, _SLOTS)
        self._next_number = count(1)
        self._numbers: dict[Future[Any], int] = {}
        with _ctrl_c_later():
            super().__init__(size, context, _start_worker, (self._slots, niceness))

    @property
    def is_broken(self) -> bool:
        """One of them was killed, so it takes no more tasks."""
        return bool(self._broken)

    def start(self, work: Callable[[T], R], task: T) -> Future[R]:
        """As `submit`, for a task that can be dropped."""
        number = next(self._next_number)
        self._slots[number % _SLOTS] = _Slot()
        with _ctrl_c_later(), _deaf_children():
            future = self.submit(_run, number, work, task)
            self._numbers[future] = number
            future.add_done_callback(self._numbers.pop)
        return future

    def run(self, work: Callable[[T], R], task: T, follow: Callable[[int, int], None]) -> R:
        """Wait for one task. `follow` is told its progress, and drops it by raising."""
        future = self.start(work, task)
        slot = self._slots[self._numbers.get(future, 0) % _SLOTS]
        try:
            while not future.done():
                follow(slot.done, slot.total)
                wait([future], _BETWEEN_CHECKS)
            return future.result()
        finally:
            self.drop(future)

    def drop(self, future: Future[Any]) -> None:
        """A task that is running stops at its next checkpoint."""
        if not future.cancel() and (number := self._numbers.get(future)):
            self._slots[number % _SLOTS].dropped = number

    def close(self) -> None:
        with _ctrl_c_later():
            for future in self._numbers.copy():
                self.drop(future)
            self.shutdown()


def spread(executor: Executor, work: Callable[[T], R], waiting: Iterator[T], check: Callable[[], None]) -> Iterator[R]:
    """Only the tasks in flight are in memory. `check` is called often, and drops them by raising."""
    running: deque[Future[R]] = deque()
    # Enough to keep every worker busy, and few enough that another job on the same pool gets a turn.
    in_flight: int = 4 * getattr(executor, "_max_workers", _CLUSTER)
    start = executor.start if isinstance(executor, Workers) else executor.submit
    try:
        while True:
            for task in islice(waiting, in_flight - len(running)):
                running.append(start(work, task))
            if not running:
                return
            check()
            if not isinstance(executor, Workers) or wait([running[0]], _BETWEEN_CHECKS).done:
                yield running.popleft().result()
    finally:
        for future in running:
            if isinstance(executor, Workers):
                executor.drop(future)
            else:
                future.cancel()
