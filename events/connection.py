"""Opening a log's file, and telling whether it is still the one that was opened."""

import os
import sqlite3
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

MEMORY = ":memory:"

DURABLE = ("PRAGMA synchronous = EXTRA", "PRAGMA fullfsync = ON")
"""A commit is the removal of the journal, which only EXTRA syncs. On macOS, only fullfsync reaches the disk."""


class Stamp(NamedTuple):
    """`file` changes when another file takes the path, and `content` when anything writes to this one."""

    file: tuple[int, int]
    content: tuple[int, int, int]


def stamp_of(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return Stamp((found.st_dev, found.st_ino), (found.st_size, found.st_mtime_ns, found.st_ctime_ns))


def uri_of(absolute: PurePath) -> str:
    """A network share's host goes in the path, since SQLite refuses it as the authority."""
    path = quote(os.fsencode(absolute.as_posix()), safe="/:")
    return f"file://{path}" if path.startswith("/") else f"file:///{path}"


def connect(path: Path, mode: str, wait: float) -> sqlite3.Connection:
    """The mode "rw" creates no file and, unlike "ro", rolls back what a crashed writer left behind."""
    uri = MEMORY if str(path) == MEMORY else f"{uri_of(path.absolute())}?mode={mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=wait, isolation_level=None)
    try:
        for pragma in DURABLE:
            connection.execute(pragma)
        connection.execute("PRAGMA cache_spill = OFF")  # Or one long import would lock every reader out.
    except sqlite3.Error:
        connection.close()
        raise
    return connection
