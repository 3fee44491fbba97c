"""The SQL of imports: queries over all the games of a log, and the table `imports`, which is outside the hash."""

# sqlite-utils leaves the parameters of `execute` untyped.
# pyright: reportUnknownMemberType=false

from typing import Any, NamedTuple

from .log import Log, now

_HEADS = """SELECT game, seq, text FROM journal
WHERE text GLOB '{"format":[12],"kind":"head"*"branch":"main",*' AND instr(text, ?) AND json_valid(text)"""
_KEYS = f"SELECT game, json_extract(text, '$.key') FROM ({_HEADS}) ORDER BY game, seq"
_SEATINGS = f"""SELECT head.game, json_extract(head.text, '$.why'), json_extract(start.text, '$.header.players')
FROM ({_HEADS} AND game IN (SELECT game FROM ({_HEADS}))) AS head
JOIN journal AS start ON start.game = head.game AND start.seq = json_extract(head.text, '$.start')
WHERE json_valid(start.text) ORDER BY head.game, head.seq"""
_UNDATED = """SELECT game FROM games JOIN journal USING (game) WHERE seq = 1 AND instr(text, '"date":""')"""
_ENDS = """SELECT game, (SELECT max(seq) FROM journal WHERE journal.game = games.game), name, archived FROM games"""
_TABLE = """CREATE TABLE IF NOT EXISTS imports (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, choices TEXT NOT NULL, games TEXT NOT NULL, undone TEXT
)"""


class End(NamedTuple):
    """Where a game stands. `seq` is its last row's, or 0 if there is no such game."""

    seq: int = 0
    name: str = ""
    archived: bool = True


def keys_starting(log: Log, prefix: str) -> list[tuple[int, str]]:
    """Each game and key of a write to main whose key has this prefix, oldest first."""
    return [(game, str(key)) for game, key in log.select(_KEYS, f'"key":"{prefix}')]


def seatings(log: Log) -> list[tuple[int, str, str]]:
    """For each write to the main of a game in which a player was renamed: the game, why, and its players as JSON."""
    return log.select(_SEATINGS, '"why":', '"why":"rename-player"')


def undated(log: Log) -> set[int]:
    """The games that began with no date."""
    return {game for (game,) in log.select(_UNDATED)}


def ends(log: Log) -> dict[int, End]:
    return {game: End(seq or 0, str(name), bool(archived)) for game, seq, name, archived in log.select(_ENDS)}


def _imports(log: Log, sql: str) -> list[Any]:
    """A log has the table only from its first import on."""
    return log.select(sql) if log.select("SELECT 1 FROM sqlite_master WHERE name = 'imports'") else []


def add_import(log: Log, choices: str, games: str) -> None:
    log.writable().execute(_TABLE)
    log.writable().execute("INSERT INTO imports (time, choices, games) VALUES (?, ?, ?)", (now(), choices, games))


def choices_made(log: Log) -> list[str]:
    """Those of the imports that stand, oldest first."""
    sql = "SELECT choices FROM imports WHERE undone IS NULL AND choices != '{}' ORDER BY id"
    return [text for (text,) in _imports(log, sql)]


def last_import(log: Log) -> tuple[int, str, str] | None:
    """The id, time and games of the last import that changed a game and still stands."""
    sql = "SELECT id, time, games FROM imports WHERE undone IS NULL AND games != '[]' ORDER BY id DESC LIMIT 1"
    return next(iter(_imports(log, sql)), None)


def mark_undone(log: Log, number: int, undone: str) -> None:
    """Later imports that changed no game go with it."""
    sql = "UPDATE imports SET undone = CASE id WHEN ?1 THEN ?2 ELSE '[]' END WHERE id >= ?1 AND undone IS NULL"
    log.writable().execute(sql, (number, undone))


def undone_imports(log: Log) -> list[str]:
    return [text for (text,) in _imports(log, "SELECT undone FROM imports WHERE undone IS NOT NULL ORDER BY id")]
