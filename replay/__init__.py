"""Record, replay, branch, audit and study games from Python. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..events import Refusal
from .logbook import Logbook
from .views.state import State

if TYPE_CHECKING:
    from .analysis.continuation import play
    from .analysis.dice import dice
    from .analysis.lab.playtest import balance, sweep
    from .analysis.odds import odds
    from .analysis.season.html_file import season_html
    from .analysis.season.outcome import outcome
    from .analysis.season.player import player_season
    from .analysis.season.recap import recap
    from .analysis.season.standings import results_csv, standings
    from .analysis.seat import dilemma, hint
    from .analysis.verdicts.review import review
    from .analysis.verdicts.whatif import chances, whatif
    from .rule_check import check_rules
    from .rulebooks.adding import add_rules, new_rules, remove_rules
    from .views.catalogue import rule_sets

__all__ = [
    "Logbook", "Refusal", "State", "add_rules", "balance", "chances", "check_rules", "dice", "dilemma", "hint",
    "new_rules", "odds", "outcome", "play", "player_season", "recap", "remove_rules", "results_csv", "review",
    "rule_sets", "season_html", "standings", "sweep", "whatif",
]  # fmt: skip

# These load on first use, so that recording a line does not wait for them.
_LATE = {
    "views.catalogue": ("rule_sets",),
    "rule_check": ("check_rules",),
    "rulebooks.adding": ("add_rules", "new_rules", "remove_rules"),
    "analysis.dice": ("dice",),
    "analysis.season.html_file": ("season_html",),
    "analysis.season.outcome": ("outcome",),
    "analysis.season.player": ("player_season",),
    "analysis.season.recap": ("recap",),
    "analysis.season.standings": ("results_csv", "standings"),
    "analysis.continuation": ("play",),
    "analysis.seat": ("dilemma", "hint"),
    "analysis.odds": ("odds",),
    "analysis.lab.playtest": ("balance", "sweep"),
    "analysis.verdicts.review": ("review",),
    "analysis.verdicts.whatif": ("chances", "whatif"),
}


def __getattr__(name: str) -> Any:
    for module, names in _LATE.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
