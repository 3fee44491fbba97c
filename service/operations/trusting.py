"""Reading rules, and then letting them run. Only the user of the device that holds the log may do that."""

from attrs import frozen

from ...replay import Logbook
from ...replay.rulebooks import received
from .requests import OnBranch
from .table import operation


@operation("GET /games/{game}/sources", app_only=True)
def sources(log: Logbook, asked: OnBranch) -> object:
    return log.rule_sources(asked.game)


@frozen
class Trust:
    game: str
    sha256: str


@operation("POST /games/{game}/trust", app_only=True)
def trust(log: Logbook, asked: Trust) -> object:
    return log.trust(asked.game, asked.sha256)


@frozen
class ReadRules:
    file: bytes
    file_name: str


@operation("POST /rules/read", app_only=True)
def read_rules(_log: Logbook, asked: ReadRules) -> object:
    """Nothing is run or kept. `rules` is null for a file that is neither rules nor house rules."""
    return {"rules": received.read(asked.file, asked.file_name)}


@frozen
class AddRules(ReadRules):
    """`sha256` is that of the text which the user was shown."""

    sha256: str
    name: str


@operation("POST /rules/add", app_only=True)
def add_rules(_log: Logbook, asked: AddRules) -> object:
    return received.add(asked.file, asked.file_name, asked.sha256, asked.name)
