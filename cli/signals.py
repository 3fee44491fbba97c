"""Ending tidily when the system asks the command to stop."""

import signal
from collections.abc import Generator
from contextlib import contextmanager


@contextmanager
def tidy_on_sigterm() -> Generator[None]:
    """SIGTERM unwinds the command, which removes its unfinished files, and only then ends the process."""

    def unwind(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second SIGTERM ends the process at once.
        raise SystemExit(128 + number)

    signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    finally:
        if signal.signal(signal.SIGTERM, signal.SIG_DFL) == signal.SIG_DFL:
            signal.raise_signal(signal.SIGTERM)
