"""Why work cannot be done just now."""

STOPPING = "The server is stopping. Try again once it is back."
WORKER_LOST = "A simulation's worker was stopped. Try again."


class Busy(Exception):
    """It may be asked for again."""


class Crowded(Busy):
    """Too many are waiting."""
