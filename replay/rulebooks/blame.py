"""Running an author's code, and saying where in their file it went wrong."""

import sys
from collections.abc import Callable
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, TypeVar

from ...events import Refusal
from ...rules.faults import RuleFault
from .watch import SECONDS, TICK, Runaway, watch

T = TypeVar("T")
_ADVICE = "Nothing was changed. The mistake is in the rules' code, and not in the log."


def _is_authors(frame: FrameType) -> bool:
    return TICK in frame.f_globals


def running_line() -> int:
    """The innermost line of rule code that is running."""
    frames = walk_stack(sys._getframe())  # pyright: ignore[reportPrivateUsage]
    return next((line for frame, line in frames if _is_authors(frame)), 0)


def waiting_line(turn: Any) -> int:
    """The innermost line of rule code at which a coroutine waits."""
    line = 0
    while frame := getattr(turn, "cr_frame", None):
        line, turn = frame.f_lineno if _is_authors(frame) else line, turn.cr_await
    return line


class Author:
    """One file of rules, which takes the blame for what goes wrong in its code."""

    def __init__(self, file: str, source: str) -> None:
        self.file = file
        self.source = source

    def fault(self, line: int, what: str, *advice: str) -> RuleFault:
        lines = self.source.split("\n")
        quote = [f"  {lines[line - 1].strip()[:200]}"] if 0 < line <= len(lines) else []
        fault = RuleFault(f"{self.file}, line {line}," if line else self.file, what, *quote, *advice or [_ADVICE])
        fault.line = line
        return fault

    def run(self, line: int, work: Callable[..., T], *args: Any, **named: Any) -> T:
        """Call the file's code, and blame `line` for a failure if no line of the file was running.

        What the code prints goes to standard error, so that it cannot spoil JSON output.
        """
        own = watch.__dict__
        if own.get("is_on"):
            return work(*args, **named)
        own["is_on"], own["spent"], own["last"] = True, 0.0, 0.0
        output, sys.stdout = sys.stdout, sys.stderr
        try:
            return work(*args, **named)
        except (RuleFault, StopIteration):
            raise
        except (Exception, SystemExit, Runaway) as error:
            lines = [number for frame, number in walk_tb(error.__traceback__) if _is_authors(frame)]
            what = f"failed with {type(error).__name__}: {str(error)[:300].rstrip('.') or 'no message'}."
            if isinstance(error, Refusal) and error.code == "limit":
                what = f"asked for too much. {error.why}"
            if "'coroutine'" in what:
                what += ' Is an "await" missing?'
            if isinstance(error, Runaway):
                what = f"ran for {SECONDS} seconds without awaiting an entry, and were stopped: a loop never ends."
                if (
                    len(set(lines)) > 1
                ):  # The loop may be in any of these frames, and only the outermost is sure to hold it.
                    what, lines = f"{what} They had got to line {lines[-1]}.", lines[:1]
            raise self.fault(lines[-1] if lines else line, what) from error
        finally:
            own["is_on"] = False
            # If it is, another thread redirected it first, and that thread will put it back.
            if output is not sys.stderr:
                sys.stdout = output
