"""Reading a log from elsewhere, by way of a copy, and finding where each game began."""

import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from . import limits, schema
from .connection import uri_of
from .log import Log
from .refusal import Refusal
from .storage_errors import storage_refusal

_FIRST_HEADS = """SELECT game, hash, json_extract(text, '$.why'), json_extract(text, '$.time')
FROM games CROSS JOIN journal AS first USING (game) WHERE seq = (
    SELECT seq FROM journal WHERE game = games.game
    AND CASE WHEN json_valid(text) THEN json_extract(text, '$.kind') LIKE '%head' END ORDER BY seq LIMIT 1
)"""
_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC", "SQLITE_IOERR_TRUNCATE")


class FirstHead(NamedTuple):
    """The end of a game's first write."""

    hash: str
    why: str
    time: str


def first_heads(log: Log) -> dict[int, FirstHead]:
    return {game: FirstHead(*map(str, fields)) for game, *fields in log.select(_FIRST_HEADS)}


def is_intact(log: Log) -> bool:
    return log.select("PRAGMA integrity_check(1)") == [("ok",)]


def snapshot(source: Path, target: Path, blamed: Path) -> None:
    """Copy a database as it stands between writes.

    The original is only read, so a failed write is reported against `blamed`.
    """
    try:
        with (
            closing(sqlite3.connect(f"{uri_of(source.absolute())}?mode=ro", uri=True, timeout=60)) as original,
            closing(sqlite3.connect(target)) as copy,
        ):
            original.execute("BEGIN")  # A busy file then ends in an error, where the backup alone would wait for ever.
            original.execute("SELECT count(*) FROM sqlite_master").fetchall()
            original.backup(copy)
    except sqlite3.Error as error:
        raise storage_refusal(blamed if error.sqlite_errorname in _CANNOT_WRITE else source, error) from error


@contextmanager
def open_foreign(copy: Path) -> Generator[Log]:
    """A copy of a log from elsewhere. It must have games, and our own views, since a view can run for ever."""
    with closing(Log(copy, longest_row=2 * limits.ROW_BYTES)) as log:
        found = dict(log.select("SELECT lower(name), sql FROM sqlite_master"))
        if found and not schema.is_ours(found):
            raise Refusal("unreadable", f"{copy} does not have the tables of a tablelog log.")
        if not log.games():
            raise Refusal("unreadable", f"{copy} is a database with no games in it.", "Expected a tablelog log.")
        yield log
