"""Putting another database in a log's place, and keeping what was there."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from . import schema
from .connection import connect
from .files import whole_file
from .refusal import Refusal
from .storage_errors import storage_refusal

_BESIDE = ("-journal", "-wal", "-shm")
"""The endings of the files that SQLite keeps beside a database, and would apply to whatever has its name."""
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
"""These errors happen before a commit, so the log is unchanged and its copy is not needed."""


def _unused_path(log: Path) -> Path:
    stem = f"{log.stem}-replaced-{datetime.now():%Y-%m-%d-%H%M%S}"
    paths = (log.with_name(f"{stem}{f'-{n}' if n > 1 else ''}{log.suffix}") for n in count(1))
    return next(path for path in paths if not any(os.path.lexists(f"{path}{end}") for end in ("", *_BESIDE)))


def _overwrite(log: Path, backup: Path, kept: Path, wait: float) -> bool:
    """Copy the log to `kept` and the backup into the log, under one lock so that no write falls between the two.

    Returns False if the log is too damaged for that.
    """
    try:
        with closing(connect(log, "rw", wait)) as live:
            live.execute("BEGIN EXCLUSIVE")
            if live.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return False
            if live.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID and log.stat().st_size:
                why = f"{log} is another program's database, not a tablelog log."
                raise Refusal("storage", why, "It was left as it is. Choose another file for the log.")
            live.execute("PRAGMA locking_mode = EXCLUSIVE")  # The lock now outlasts the transaction.
            live.execute("COMMIT")
            with whole_file(kept) as scratch, closing(sqlite3.connect(scratch)) as copy:
                live.backup(copy)
                shutil.copymode(log, scratch)
            with closing(sqlite3.connect(backup)) as source:
                source.backup(live)
    except sqlite3.Error as error:
        if error.sqlite_errorname in _NO_ROOM:
            kept.unlink(missing_ok=True)
        if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
        return False
    return True


def _swap(log: Path, backup: Path, kept: Path) -> None:
    """Replace a log that is damaged or missing, which SQLite cannot write to, as a plain file."""
    with whole_file(log) as scratch:
        shutil.copyfile(backup, scratch)
        if log.exists():
            with whole_file(kept) as copy:
                shutil.copy(log, copy)
        for end in _BESIDE:
            with suppress(FileNotFoundError):
                Path(f"{log}{end}").rename(f"{kept}{end}")


def replace_log(path: Path, backup: Path, wait: float) -> Path | None:
    """Return the file that keeps the log that was there, if one was."""
    log = Path(os.path.realpath(path))
    try:
        kept = _unused_path(log)
        if not (log.exists() and _overwrite(log, backup, kept, wait)):
            _swap(log, backup, kept)
    except (sqlite3.Error, OSError) as error:
        raise storage_refusal(path, error) from error
    return kept if kept.exists() else None
