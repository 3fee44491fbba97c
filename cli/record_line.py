"""Recording a line at a time, from a pipe or from the prompt."""

from ..replay import Logbook
from ..replay.edits.branch_writes import Recorded
from .telling import tell_changes, tell_recorded


def take_line(log: Logbook, ref: str, line: str, head: str | None = None, quiet: bool = False) -> Recorded:
    """Save one line, or `undo` the last, and only then say what it did."""
    if line.strip().lower() == "undo":
        undone = log.undo(ref, line=True, head=head)
        tell_changes(() if quiet else undone.changes)
        return Recorded((), undone.state)
    recorded = log.record(ref, line, head=head)
    if not quiet:
        tell_recorded(recorded)
    return recorded
