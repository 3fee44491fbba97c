"""What a keypad needs besides a position's offers, so that a page can know no game's rules."""

from functools import lru_cache
from typing import Any

from ..projections.decks import UNSEEN
from ..rules import Choose, Offer, Position, Referee, Roll, RuleSet, Take
from ..rules.cards import CARDS, JOKER
from .report import plain
from .shelf import Spot
from .simulation.luck import KeyedLuck
from .simulation.playout import decide, filled, seated
from .state import offer_fields

_FORM_KEYS = ("verb", "meaning", "slots", "by", "ruling", "lists_players")
_GAMES, _ENTRIES = 5, 200


def _offers_met(rules: RuleSet) -> dict[str, list[Offer]]:
    """By verb, the offers that come up in a few random games."""
    met: dict[str, list[Offer]] = {verb: [] for verb in ("roll", *rules.verbs())}
    bots = seated(rules, ["random"] * len(rules.players))
    for game in range(_GAMES):
        referee, luck = Referee(Position(rules), rewinds=False), KeyedLuck(0, game)
        for _ in range(_ENTRIES):
            for offer in referee.offers:
                met.setdefault(offer.verb, []).append(offer)
            if referee.offers:
                referee.take_up(filled(decide(referee, bots, luck), referee.table.turns.round, luck))
    return met


@lru_cache(maxsize=64)
def _any_offers(rules: RuleSet) -> list[dict[str, Any]]:
    """One offer for each verb, with all that it ever allows."""
    merged: list[dict[str, Any]] = []
    for offers in filter(None, _offers_met(rules).values()):
        widest = max(offers, key=lambda offer: (offer.only, offer.count) if isinstance(offer, Roll) else ())
        fields = offer_fields(widest) | {"actor": None, "optional": False}
        if isinstance(widest, Choose):
            choices = (choice for offer in offers if isinstance(offer, Choose) for choice in offer.choices)
            fields["choices"] = list(dict.fromkeys(choices))
        elif isinstance(widest, Take):
            fields = {key: fields[key] for key in ("actor", "verb", "optional")}
            fields |= {"kind": "choose", "choices": ["all", "none"]}
        elif "cards" in fields:
            fields["cards"] = [*CARDS, JOKER, UNSEEN]
        merged.append(fields)
    return merged


def keys_at(spot: Spot) -> dict[str, Any]:
    """The entries that may be made at any time, who could go out of turn, and the keys to show when cut off."""
    rules, referee = spot.timeline.rules, spot.timeline.referee(spot.at)
    likeliest = sorted(rules.players, key=lambda player: referee.table.turns.taken.get(player, 0))
    return {
        "refereed": rules.refereed,
        "forms": [plain({key: getattr(form, key) for key in _FORM_KEYS}) for form in rules.forms],
        "out_of_turn": [offer_fields(offer) for player in likeliest for offer in referee.offers_out_of_turn(player)],
        "cut_off": _any_offers(rules) if rules.refereed else [],
    }
