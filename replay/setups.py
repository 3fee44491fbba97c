"""How to start a game of which only the title is known: under its rule set, or on a score pad."""

from typing import Literal

from attrs import evolve, frozen

from ..events import Options, fold
from ..events.log import Log
from ..rules.options import hyphenated
from ..rules.registry import SCORE_SHEET, rule_set, score_pads
from .exchange.plays.marks import all_marks
from .report import Report
from .views import listing
from .views.catalogue import rule_sets

_PLAIN: Options = {"wins": "highest"}


@frozen
class Setup(Report):
    """`source` is "rules" for a rule set, "last" for the pad that the game last had, "built-in" or "plain".

    `players` and `house_rules` are those of the last such game, for a form to offer.
    """

    title: str
    rules: str
    source: Literal["rules", "last", "built-in", "plain"]
    options: Options
    players: tuple[str, ...] = ()
    house_rules: Options | None = None


def _pad(title: str, options: Options, source: Literal["last", "built-in", "plain"]) -> Setup:
    """That one play did not count says nothing of the next."""
    return Setup(title, SCORE_SHEET, source, {name: value for name, value in options.items() if name != "counts"})


def setups(log: Log) -> list[Setup]:
    """The games that this log has played, the latest first, and then every other rule set and pad."""
    by_name = {info.name: Setup(info.title, info.name, "rules", {}) for info in rule_sets() if info.refereed}
    found = {fold(setup.title): setup for setup in by_name.values()}
    for title, options in score_pads().items():
        found.setdefault(fold(title), _pad(title, _PLAIN | options, "built-in"))
    marks, untitled = all_marks(log), rule_set(SCORE_SHEET).title
    imported = {game.name for game in log.games() if game.game in marks}
    played: dict[str, Setup] = {}
    for game in listing.games(log):
        if game.simulated or game.problem or game.playing == untitled:
            continue
        key = fold(by_name[game.rules].title if game.rules in by_name else game.playing)
        setup = played.pop(key, None) or found.get(key)
        if game.rules in by_name and setup:
            setup = evolve(setup, house_rules=game.options)
        elif game.rules != SCORE_SHEET:
            continue  # Its rules came from a file that has not been added.
        elif not (setup and setup.source == "rules"):
            # An import knows who wins, and nothing else of the pad.
            if game.name not in imported:
                setup = _pad(setup.title if setup else game.playing, game.options, "last")
            elif setup is None:
                setup = _pad(game.playing, _PLAIN | {"wins": game.options.get("wins", "highest")}, "last")
        if setup:
            played[key] = evolve(setup, players=game.players)
    return [*reversed(played.values()), *(setup for key, setup in found.items() if key not in played)]


def setup_for(log: Log, title: str) -> Setup:
    every = setups(log)
    by_title = (setup for setup in every if fold(setup.title) == fold(title))
    by_name = (setup for setup in every if setup.source == "rules" and setup.rules == hyphenated(title))
    return next(by_title, None) or next(by_name, None) or _pad(title.strip(), _PLAIN, "plain")
