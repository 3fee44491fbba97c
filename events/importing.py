"""What an import asks of a whole log at once, and a copy of another log to read from."""

import sqlite3
from contextlib import closing
from pathlib import Path

from .connection import uri_of
from .faults import storage_refusal
from .log import Log

_KEYS = """SELECT game, json_extract(text, '$.key') FROM journal
WHERE text GLOB '{"format":[12],"kind":"head"*' AND instr(text, ?) AND json_valid(text) ORDER BY game, seq"""
_ENDS = """SELECT game, CAST(hash AS TEXT), (SELECT CAST(max(seq) AS INTEGER) FROM journal WHERE game = first.game)
FROM journal AS first WHERE seq = 1"""


def keys_starting(log: Log, prefix: str) -> list[tuple[int, str]]:
    """Each game and key of a write whose key has this prefix, oldest first."""
    return [(game, str(key)) for game, key in log.select(_KEYS, f'"key":"{prefix}')]


def game_ends(log: Log) -> dict[int, tuple[str, int]]:
    """For each game, the hash of its first row and the seq of its last."""
    return {game: (first, last) for game, first, last in log.select(_ENDS)}


def snapshot(source: Path, target: Path) -> None:
    """Copy a database as it stands between writes. It is opened read-only."""
    try:
        with (
            closing(sqlite3.connect(f"{uri_of(source.absolute())}?mode=ro", uri=True, timeout=60)) as original,
            closing(sqlite3.connect(target)) as copy,
        ):
            original.execute("BEGIN")  # A busy file then ends in an error, where the backup alone would wait for ever.
            original.execute("SELECT count(*) FROM sqlite_master").fetchall()
            original.backup(copy)
    except sqlite3.Error as error:
        raise storage_refusal(source, error) from error
