"""The tables of a log, the guards that keep them append-only, and the view of events."""

# sqlite-utils leaves the parameters of `execute` untyped.
# pyright: reportUnknownMemberType=false

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"TLOG")
VERSION = 1


def _guards(table: str, same_key: str) -> dict[str, str]:
    # INSERT OR REPLACE fires neither an UPDATE nor a DELETE trigger, so inserts have a guard too.
    moments = {
        "update": f"UPDATE ON {table}",
        "delete": f"DELETE ON {table}",
        "replace": f"INSERT ON {table} WHEN EXISTS (SELECT 1 FROM {table} WHERE {same_key})",
    }
    return {
        f"{table}_no_{verb}": f"CREATE TRIGGER {table}_no_{verb} BEFORE {moment} "
        "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        for verb, moment in moments.items()
    }


GUARDS = _guards("journal", "game = NEW.game AND seq = NEW.seq") | _guards("names", "id = NEW.id")

# WITHOUT ROWID keeps a game's rows together, and leaves no second key for a REPLACE to aim at.
_JOURNAL = """CREATE TABLE journal (
    game INTEGER NOT NULL, seq INTEGER NOT NULL, text TEXT NOT NULL, hash TEXT NOT NULL,
    PRIMARY KEY (game, seq)
) WITHOUT ROWID"""

_GAMES = """SELECT game, name, folded, archived FROM names
WHERE id = (SELECT max(id) FROM names AS later WHERE later.game = names.game)"""

_EVENTS = """SELECT game, seq, 0 AS number, json_extract(text, '$.entry.event') AS event,
    json_extract(text, '$.entry') AS fields
FROM journal WHERE json_extract(text, '$.kind') = 'entry'
UNION ALL
SELECT game, seq, caused.key + 1, json_extract(caused.value, '$.event'), caused.value
FROM journal, json_each(text, '$.consequences') AS caused"""


def create(db: Database) -> None:
    db.execute(_JOURNAL)
    columns = {"id": int, "game": int, "name": str, "folded": str, "archived": int, "time": str}
    names = db.create_table("names", columns, pk="id", not_null=set(columns) - {"id"})
    names.create_index(["game"])
    names.create_index(["folded"])
    db.create_view("games", _GAMES)
    db.create_view("events", _EVENTS)
    for guard in GUARDS.values():
        db.execute(guard)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")


def is_ours(made: dict[str, str]) -> bool:
    """Given the SQL that made each thing in a database, by name: whether games can safely be read from it."""
    has_tables = made.get("journal") == _JOURNAL and made.get("names", "").startswith("CREATE TABLE")
    return has_tables and made.get("games", "").partition(" AS ")[2] == _GAMES
