"""What a keypad needs besides a position's offers, so that a page can know no game's rules."""

from typing import Any

from ...rules.offers import Possible
from ..report import plain
from ..rulebooks.sampling import every_offer, has_bots
from ..store.store import Location
from .hands import offers_ahead

_FORM_KEYS = ("verb", "meaning", "slots", "by", "ruling", "lists_players")


def _cut_off_fields(possible: Possible) -> dict[str, Any]:
    return possible.offer.json() | {"optional": False, "actors": list(possible.actors)}


def keys_at(location: Location) -> dict[str, Any]:
    """The entries that may be made at any time, who could go out of turn, and the keys to show when cut off."""
    referee = location.timeline.referee(location.at)
    rules = referee.rules
    likeliest = sorted(rules.players, key=lambda player: referee.table.turns.taken.get(player, 0))
    return {
        "refereed": rules.refereed,
        "has_bots": has_bots(rules),
        "ahead": offers_ahead(referee) if rules.has_sheet_notes else None,
        "stock": rules.secret_stock.json() if rules.secret_stock else None,
        "forms": [plain({key: getattr(form, key) for key in _FORM_KEYS}) for form in referee.forms],
        "out_of_turn": [offer.json() for player in likeliest for offer in referee.offers_out_of_turn(player)],
        "cut_off": [_cut_off_fields(possible) for possible in every_offer(rules)],
    }
