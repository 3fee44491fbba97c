"""Bars, graphs, figures and progress for studies in a terminal."""

import sys
import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Protocol

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

from ..replay.analysis.intervals import Estimate
from ..replay.job import Job
from .drawing import console, wrapped
from .output import safe

PAID_OFF = "It was a bad gamble that paid off."

_EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉█"
_EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
_PATIENCE, _BETWEEN_DRAWINGS = 0.7, 0.1  # Seconds.


class _Verdicts(Protocol):
    @property
    def method(self) -> str: ...

    @property
    def basis(self) -> str: ...


def method(found: _Verdicts, in_detail: bool) -> Text:
    is_all = in_detail or found.method == found.basis
    return wrapped(found.basis if is_all else f"{found.method} --basis says more.", style="dim")


def bar(share: float, width: int = 20) -> str:
    whole, part = divmod(round(max(0.0, min(1.0, share)) * width * 8), 8)
    return ("█" * whole + _EIGHTHS_ACROSS[part]).rstrip().ljust(width, "·")


def graph(shares: Sequence[float], height: int = 3) -> list[str]:
    """Draw a column for each share, and return the rows of text from the top down."""
    levels = [round(share * height * 8) for share in shares]
    return [
        "".join(_EIGHTHS_UP[max(0, min(8, level - 8 * row))] for level in levels) for row in reversed(range(height))
    ]


def percent(estimate: Estimate) -> str:
    if estimate.low == estimate.high:
        return f"{estimate.p:.2%}"
    return f"{estimate.p:.1%} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def change(estimate: Estimate, times: float = 100, sign: str = "+") -> str:
    """Write a difference with its margin, or with its interval's ends if a limit cut the interval short."""
    p, low, high = (times * value for value in (estimate.p, estimate.low, estimate.high))
    if low == high:
        return f"{p:{sign}.2f}"
    if abs(high + low - 2 * p) < 0.01:
        return f"{p:{sign}.1f} ± {high - p:.1f}"
    return f"{p:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


@contextmanager
def progress(doing: str) -> Generator[None]:
    """Give a job that draws a progress bar on standard error, once the work has taken most of a second."""
    screen, drawn = console(stderr=True, width=None), time.monotonic() + _PATIENCE
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    # With no thread of its own to refresh it, the bar is safe to have while workers are forked.
    bars = Progress(*columns, console=screen, transient=True, auto_refresh=False)
    task = bars.add_task(doing)
    with ExitStack() as shown:

        def tell(what: str, done: int, planned: int) -> None:
            nonlocal drawn
            if time.monotonic() - drawn > _BETWEEN_DRAWINGS and sys.stderr.isatty():
                drawn = time.monotonic()
                if not bars.live.is_started:
                    shown.enter_context(bars)
                bars.update(task, description=safe(what), completed=done, total=planned, refresh=True)

        with Job(doing, tell):
            yield
