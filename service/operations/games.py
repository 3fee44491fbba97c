"""The log's games: listing, starting, renaming and archiving them."""

from attrs import Factory, asdict, frozen

from ... import replay
from ...events import MAIN
from ...replay import Logbook
from ...replay.exchange.samples import add_samples
from ...replay.logbook import store_of
from ...replay.rulebooks.lookup import check_is_a_name, title_of
from ...replay.setups import setups
from ...replay.store.refs import compose
from ...rules.registry import SCORE_SHEET
from .requests import AtPosition, Filters, HouseRules, Nothing
from .table import operation


@operation("GET /rules")
def rule_sets(_log: Logbook, _asked: Nothing) -> object:
    return replay.rule_sets()


@operation("GET /setups")
def list_setups(log: Logbook, _asked: Nothing) -> object:
    return {"pad_rules": SCORE_SHEET, "setups": setups(store_of(log).log)}


@operation("GET /games/{game}/rules")
def own_rules(log: Logbook, asked: AtPosition) -> object:
    """The rules that a game holds, which may be older than those that have their name now."""
    rules = store_of(log).locate(asked.position).timeline.rules
    return {"title": title_of(rules), "options": rules.options}


@frozen(kw_only=True)
class ListGames(Filters):
    player: str | None = None
    archived: bool = False


@operation("GET /games")
def list_games(log: Logbook, asked: ListGames) -> object:
    return {"games": log.games(**asdict(asked))}


@frozen
class NewGame:
    """`game` is what is played."""

    name: str
    players: tuple[str, ...]
    rules: str | None = None
    options: HouseRules = Factory(HouseRules)
    title: str = ""
    date: str = ""
    game: str = ""
    practice: bool = False
    seat: str | None = None
    key: str | None = None


@operation("POST /games", "taps")
def new_game(log: Logbook, asked: NewGame) -> object:
    check_is_a_name(asked.rules or "")
    given = asdict(asked)
    return log.new(given.pop("name"), playing=given.pop("game"), **given)


@operation("POST /samples")
def samples(log: Logbook, _asked: Nothing) -> object:
    return {"games": add_samples(store_of(log))}


@frozen
class Rematch:
    game: str
    date: str = ""
    head: str | None = None


@operation("POST /games/{game}/rematch", "taps")
def rematch(log: Logbook, asked: Rematch) -> object:
    return log.rematch(compose(asked.game, MAIN), date=asked.date, head=asked.head)


@frozen(kw_only=True)
class GameOrBranch:
    game: str
    branch: str | None = None

    def ref(self) -> str:
        compose(self.game, MAIN if self.branch is None else self.branch)  # It refuses a name with a REF inside it.
        return self.game if self.branch is None else f"{self.game}/{self.branch}"


@frozen(kw_only=True)
class Rename(GameOrBranch):
    name: str
    player: str | None = None


@operation("POST /games/{game}/rename")
def rename(log: Logbook, asked: Rename) -> object:
    log.rename(asked.ref(), asked.name, player=asked.player)
    return {"renamed": asked.player or asked.ref(), "to": asked.name}


@frozen(kw_only=True)
class Archive(GameOrBranch):
    undo: bool = False


@operation("POST /games/{game}/archive")
def archive(log: Logbook, asked: Archive) -> object:
    log.archive(asked.ref(), undo=asked.undo)
    return {"ref": asked.ref(), "archived": not asked.undo}
