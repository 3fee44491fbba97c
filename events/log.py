"""The append-only log: one SQLite file that holds every game's journal."""

# sqlite-utils leaves the parameters of `execute` untyped.
# pyright: reportUnknownMemberType=false

import os
import sqlite3
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sqlite_utils import Database

from . import schema
from .connection import MEMORY, Stamp, connect, stamp_of
from .files import make_folder, whole_file
from .names import fold
from .refusal import Refusal
from .storage_errors import Replaced, storage_refusal

Stored = tuple[int, str, str]
"""A row as it is kept: seq, text and hash."""

# The casts let a row that was overwritten with another type still be read, and so be reported.
_ROWS = "SELECT CAST(seq AS INTEGER), CAST(text AS TEXT), CAST(hash AS TEXT) FROM journal WHERE game = ?"


class Named(NamedTuple):
    game: int
    name: str
    archived: bool


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Log:
    """A file that is not there yet reads as an empty log, and the first write creates it. Use it from one thread."""

    def __init__(self, path: Path, wait: float = 60, longest_row: int = -1) -> None:
        self.path = path
        self.in_memory = str(path) == MEMORY
        self.openings = 0
        """A counter that goes up whenever another connection or program has changed the file."""
        self.wait, self._longest_row = wait, longest_row
        self._db: Database | None = None
        self._has_schema = False
        self._stamp: Stamp | None = None
        self._was_there = os.path.exists(path)  # noqa: PTH110

    def close(self) -> None:
        self._disconnect()
        self._was_there = False

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
        self._db, self._has_schema, self._stamp = None, False, None

    def _connect(self, mode: str) -> Database:
        self._db = Database(connect(self.path, mode, self.wait), execute_plugins=False)
        self._db.conn.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, self._longest_row)
        self.openings += 1
        return self._db

    def _follow(self) -> None:
        """Be connected to what is at the path now.

        A connection would keep an unlinked file, and could keep its cached pages after a copy over this one.
        """
        if self.in_memory or (self._db is not None and self._db.conn.in_transaction):
            return
        stamp = stamp_of(self.path)
        if stamp is None:
            self._disconnect()
            if self._was_there:
                advice = "Put it back, or restore a backup. To begin a new log, start tablelog again."
                raise Refusal("storage", f"{self.path} is gone: it was removed or moved while in use.", advice)
        elif stamp != self._stamp:
            self._disconnect()
            self._connect("rw")
            self._stamp, self._was_there = stamp, True

    def _create(self) -> Database:
        if self.in_memory:
            return self._connect("rwc")
        make_folder(self.path.parent)
        db = self._connect("rwc")
        self._stamp, self._was_there = stamp_of(self.path), True
        return db

    def _confirm_write(self) -> None:
        """Refuse a write if another file has taken the log's path meanwhile."""
        if self.in_memory:
            return
        stamp = stamp_of(self.path)
        if stamp is None or self._stamp is None or stamp.file != self._stamp.file:
            raise Replaced(self.path)
        self._stamp = stamp

    def _ready(self) -> Database | None:
        """The database, if there is one with tables yet."""
        self._follow()
        if self._db is not None and not self._has_schema:
            self._has_schema = self._recognise(self._db)
        return self._db if self._has_schema else None

    def _recognise(self, db: Database) -> bool:
        owner, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (owner or version or tables):
            return False
        if owner != schema.APPLICATION_ID:
            advice = "It was left as it is. Choose another file for the log."
            raise Refusal("storage", f"{self.path} is another program's database, not a tablelog log.", advice)
        if version != schema.VERSION:
            raise Refusal("upgrade", f"{self.path} has the newer format {version}: upgrade tablelog.")
        return True

    def select(self, sql: str, *values: object) -> list[Any]:
        try:
            db = self._ready()
            return db.execute(sql, values).fetchall() if db else []
        except (sqlite3.Error, OSError) as error:
            if self._db and self._db.conn.text_factory is str and "decode" in str(error):
                # A row is not UTF-8. The slower reading lets it through, for the audit to name.
                self._db.conn.text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
                return self.select(sql, *values)
            raise storage_refusal(self.path, error) from error

    @contextmanager
    def writing(self) -> Generator[None]:
        """One transaction that holds the write lock from its start, so that what it checks stays true.

        One inside another is part of that one.
        """
        if self._db is not None and self._db.conn.in_transaction:
            yield
            return
        try:
            self._follow()
            db = self._db or self._create()
            db.execute("BEGIN IMMEDIATE")
            try:
                if self._ready() is None:
                    schema.create(db)
                yield
                db.execute("COMMIT")
            except BaseException:
                self._has_schema = False
                db.conn.rollback()
                raise
            self._confirm_write()
        except (sqlite3.Error, OSError) as error:
            raise storage_refusal(self.path, error) from error

    def writable(self) -> Database:
        assert self._db is not None
        assert self._db.conn.in_transaction, "write inside `writing()`"
        return self._db

    def append(self, game: int, rows: Iterable[Stored]) -> None:
        self.writable().conn.executemany(f"INSERT INTO journal VALUES ({game:d}, ?, ?, ?)", rows)

    def name(self, game: int, name: str, archived: bool = False, time: str = "") -> None:
        """Name, rename or archive a game. A game's latest row counts. A merge gives the `time` from the other log."""
        sql = "INSERT INTO names (game, name, folded, archived, time) VALUES (?, ?, ?, ?, ?)"
        self.writable().execute(sql, (game, name, fold(name), archived, time or self._naming_time(game)))

    def _naming_time(self, game: int) -> str:
        """The present time, or just after the latest stored one, which may come from a device whose clock is ahead."""
        moments = [datetime.now(UTC)]
        for (time,) in self.select("SELECT time FROM names WHERE game = ? OR id = (SELECT max(id) FROM names)", game):
            with suppress(ValueError, OverflowError):
                moments.append(datetime.fromisoformat(str(time)).astimezone(UTC) + timedelta(microseconds=1))
        return max(moments).isoformat(timespec="microseconds").replace("+00:00", "Z")

    def unused_id(self) -> int:
        sql = "SELECT max(game) FROM journal UNION ALL SELECT max(game) FROM names"
        return 1 + max((int(last or 0) for (last,) in self.select(sql)), default=0)

    def games(self) -> list[Named]:
        rows = self.select("SELECT game, name, archived FROM games ORDER BY game")
        return [Named(game, str(name), bool(archived)) for game, name, archived in rows]

    def find(self, name: str) -> Named | None:
        folded = fold(name).encode(errors="replace").decode()
        rows = self.select("SELECT game, name, archived FROM games WHERE folded = ?", folded)
        return next((Named(game, str(name), bool(archived)) for game, name, archived in rows), None)

    def renamed(self, name: str) -> str | None:
        """The present name of the game that last had this one."""
        last = "SELECT game FROM names WHERE folded = ? ORDER BY id DESC LIMIT 1"
        rows = self.select(
            f"SELECT name FROM games WHERE game = ({last})", fold(name).encode(errors="replace").decode()
        )
        return next((str(name) for (name,) in rows), None)

    def rows(self, game: int, after: int = 0) -> Sequence[Stored]:
        return self.select(f"{_ROWS} AND seq > ? ORDER BY seq", game, after)

    def rows_back(self, game: int, last: int, count: int) -> Sequence[Stored]:
        """Up to `count` rows, going back from the seq `last`."""
        return self.select(f"{_ROWS} AND seq <= ? ORDER BY seq DESC LIMIT ?", game, last, count)

    def mentions(self, game: int, text: str) -> bool:
        """Whether any of a game's rows has this text in it."""
        return bool(self.select("SELECT 1 FROM journal WHERE game = ? AND instr(text, ?) LIMIT 1", game, text))

    def last_row(self, game: int) -> tuple[int, str]:
        """The seq and hash of a game's last row."""
        rows = self.rows_back(game, 2**62, 1)
        return next(((seq, row_hash) for seq, _, row_hash in rows), (0, ""))

    def missing_guards(self) -> list[str]:
        present = dict(self.select("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
        return [name for name, sql in schema.GUARDS.items() if present.get(name) != sql]

    def nameless(self) -> list[int]:
        """Games that have rows and no name, which only tampering leaves behind."""
        sql = "SELECT DISTINCT game FROM journal WHERE game NOT IN (SELECT game FROM names)"
        return [game for (game,) in self.select(sql)]

    def backup(self, target: Path) -> None:
        """Copy the log through SQLite, which is safe while others write."""
        if not self.games():
            raise Refusal("not-found", f"There are no games to back up in {self.path}.")
        if os.path.lexists(target):
            raise Refusal("exists", f"{target} already exists.", "Choose a new file for each backup.")
        if Path(f"{target}-journal").exists():
            why = f"{target}-journal is left from another database, and would corrupt the backup."
            raise Refusal("exists", why, "Remove it, or choose another name.")
        assert self._db is not None
        with whole_file(target) as scratch, closing(sqlite3.connect(scratch)) as copy:
            self._db.conn.backup(copy)
