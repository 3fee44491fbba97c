"""The table of finished games' results. It is outside the hash, and can always be made again from the journals."""

# sqlite-utils leaves the parameters of `execute` untyped.
# pyright: reportUnknownMemberType=false

from collections.abc import Iterable

from .log import Log, Named

_TABLE = "CREATE TABLE IF NOT EXISTS results (game INTEGER PRIMARY KEY, hash TEXT NOT NULL, text TEXT NOT NULL)"
_VIEW = """CREATE VIEW IF NOT EXISTS plays AS
SELECT games.name AS game, json_extract(text, '$.date') AS date, json_extract(text, '$.playing') AS playing,
    json_extract(text, '$.rules') AS rules, json_extract(place.value, '$.player') AS player,
    json_extract(place.value, '$.team') AS team, json_extract(place.value, '$.score') AS score,
    json_extract(place.value, '$.rank') AS rank, json_extract(place.value, '$.won') AS won
FROM results JOIN games USING (game), json_each(text, '$.places') AS place
WHERE NOT games.archived AND json_extract(text, '$.counts')"""
# A result is current only while the row that it was made from is its game's last.
_CURRENT = """SELECT game, CAST(text AS TEXT) FROM results
WHERE hash = (SELECT hash FROM journal WHERE journal.game = results.game ORDER BY seq DESC LIMIT 1)"""


def _is_there(log: Log) -> bool:
    return bool(log.select("SELECT 1 FROM sqlite_master WHERE name = 'results'"))


def current(log: Log) -> dict[int, str]:
    """By game, the text of each result that is up to date."""
    return dict(log.select(_CURRENT)) if _is_there(log) else {}


def current_of(log: Log, game: Named) -> str | None:
    rows = log.select(f"{_CURRENT} AND game = ?", game.game) if _is_there(log) else []
    return next((text for _, text in rows), None)


def kept(log: Log, game: int | None = None) -> set[int]:
    """The games that have a result, current or not: among all, or just this one."""
    sql = "SELECT game FROM results" if game is None else f"SELECT game FROM results WHERE game = {game:d}"
    return {found for (found,) in log.select(sql)} if _is_there(log) else set()


def keep(log: Log, results: Iterable[tuple[int, str, str]], dropped: Iterable[int]) -> None:
    """Each result is a game, the hash of its last row, and a text."""
    with log.writing():
        db = log.writable()
        db.execute(_TABLE)
        db.execute(_VIEW)
        db.conn.executemany("DELETE FROM results WHERE game = ?", ((game,) for game in dropped))
        db.conn.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", results)
