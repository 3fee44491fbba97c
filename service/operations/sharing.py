"""How the app's log meets others: by a backup, or by one game in a link."""

from datetime import date
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import frozen

from ...events import import_queries
from ...replay import Logbook
from ...replay.exchange import links
from ...replay.exchange.import_summary import ImportedMany
from ...replay.logbook import store_of
from .. import exports
from .requests import Nothing, OnBranch
from .table import File, operation


@operation("GET /contents", app_only=True)
def contents(log: Logbook, _: Nothing) -> object:
    """`version` changes with every write, new name or archiving, so it shows whether a backup is out of date."""
    ends = sorted(import_queries.ends(store_of(log).log).items())
    return {"games": len(ends), "version": sha256(ascii(ends).encode()).hexdigest()}


@operation("GET /backup", app_only=True)
def backup(log: Logbook, _: Nothing) -> File:
    with TemporaryDirectory() as folder:
        log.backup(copy := Path(folder, f"tablelog-{date.today()}.db"))
        return File(copy.name, "application/vnd.sqlite3", copy.read_bytes())


@operation("GET /games/{game}/link", app_only=True)
def link(log: Logbook, asked: OnBranch) -> object:
    return {"packed": links.pack(store_of(log), asked.game)}


@frozen
class Link:
    packed: str


@operation("POST /link/open", app_only=True)
def open_link(_log: Logbook, asked: Link) -> object:
    """The game as an exported viewer has it. The log is not touched."""
    with Logbook(":memory:") as linked:
        return exports.viewer_data(linked, links.unpack(asked.packed, store_of(linked)))


@operation("POST /link/keep", app_only=True)
def keep_link(log: Logbook, asked: Link) -> object:
    """The game is merged as a log of one game would be. `game` is its name here."""
    with TemporaryDirectory() as folder, Logbook(Path(folder, "linked.db")) as linked:
        links.unpack(asked.packed, store_of(linked))
        merged = log.import_file(linked.path)
        game = links.name_here(store_of(log), store_of(linked))
    assert isinstance(merged, ImportedMany)
    outcome = "new" if merged.new else "updated" if merged.updated else "unchanged"
    return {"game": game, "outcome": outcome, "adapted": merged.adapted}
