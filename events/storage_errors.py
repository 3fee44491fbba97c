"""What SQLite's and the system's errors mean to someone who keeps a log."""

import sqlite3
from pathlib import Path

from .refusal import Refusal

_SPACE = "Nothing was written. Free some space, and try again."
_RIGHTS = "Check the permissions of the file and its folder, or choose another file."
_MEANINGS = {
    "FULL": ("cannot grow: the disk is full", _SPACE),
    "IOERR": ("could not be read or written: the disk may be full or failing", _SPACE),
    "READONLY": ("is read-only", _RIGHTS),
    "PERM": ("is read-only", _RIGHTS),
    "CANTOPEN": ("cannot be opened", _RIGHTS),
    "BUSY": ("is busy: another program holds a lock on it", "Close that program, or try again."),
    "TOOBIG": ("has a row that is over the limit of 2 MB", "Expected a log that tablelog wrote."),
    "NOTADB": ("is not a tablelog log", "Check the path. If it was one, use a backup."),
    "CORRUPT": ("is damaged", "It was left as it is. Use a backup, or export the games that still open."),
}
_UNKNOWN = ("cannot be used", "It was left as it is. Check the path, or choose another file.")


class Replaced(Refusal):
    """The file at the log's path is no longer the one that was read."""

    def __init__(self, path: Path) -> None:
        super().__init__("storage", f"{path} was removed or replaced just now, so nothing was recorded.", "Try again.")


def storage_refusal(path: Path, error: sqlite3.Error | OSError) -> Refusal:
    if isinstance(error, OSError):
        return Refusal("storage", f"Cannot use {path}: {(error.strerror or str(error)).lower()}.")
    name: str = getattr(error, "sqlite_errorname", None) or "SQLITE_ERROR"
    if name == "SQLITE_READONLY_DBMOVED":
        return Replaced(path)
    state, advice = _MEANINGS.get(name.split("_")[1], _UNKNOWN)
    return Refusal("storage", f"{path} {state} ({error}).", advice)
