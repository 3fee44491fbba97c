"""Record, replay, branch, audit and study games from Python. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..events import Refusal
from .logbook import Logbook
from .state import State

if TYPE_CHECKING:
    from .catalogue import rule_sets
    from .season import dice, standings
    from .simulation.continuation import play
    from .simulation.playtest import balance, odds
    from .simulation.review import review
    from .simulation.whatif import chances, whatif

__all__ = [
    "Logbook", "Refusal", "State", "balance", "chances", "dice", "odds", "play", "review", "rule_sets", "standings",
    "whatif",
]  # fmt: skip

# These load on first use, so that recording a line does not wait for them.
_LATE = {
    "catalogue": ("rule_sets",),
    "season": ("dice", "standings"),
    "simulation.continuation": ("play",),
    "simulation.playtest": ("balance", "odds"),
    "simulation.review": ("review",),
    "simulation.whatif": ("chances", "whatif"),
}


def __getattr__(name: str) -> Any:
    for module, names in _LATE.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
