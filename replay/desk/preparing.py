"""Solving and learning for a process that must stay quick: it hands them to a worker, and keeps the result."""

from collections.abc import Callable
from typing import Any

from ...rules.analysis import Arrays, Progress
from ..analysis.bots.cache import Unprepared, hold, keep, told_of_preparing, without_preparing
from ..analysis.workers import report

__all__ = ["Needed", "Unprepared", "hold", "prepare", "without_preparing"]

Needed = tuple[str, str, Callable[[Progress], Arrays]]
"""The `args` of an `Unprepared`: a key, words for the wait, and the work."""


def prepare(needed: Needed) -> dict[str, Any]:
    """A job for a worker."""
    report(0, 1)
    with told_of_preparing(lambda _doing, done, total: report(done, total)):
        return dict(keep(*needed))
