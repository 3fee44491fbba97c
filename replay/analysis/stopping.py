"""Stopping a study in the middle of a job, or of a game, at points where nothing is half done."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from contextvars import ContextVar

_check = ContextVar[Callable[[], None] | None]("check", default=None)


@contextmanager
def watched(check: Callable[[], None]) -> Generator[None]:
    """Within it, every `checkpoint` of this thread calls `check`, which raises to stop the work."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def checkpoint() -> None:
    if check := _check.get():
        check()
