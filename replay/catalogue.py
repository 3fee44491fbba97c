"""The rule sets, described for people and for the page."""

from typing import Any

from attrs import frozen

from ..rules import Option
from ..rules.forms import Form
from ..rules.registry import RULE_SETS, make_header, rule_name, rule_set, rules_of, seats_in_words
from .report import Report, plain
from .shelf import Spot
from .state import offer_fields


@frozen
class RuleSetInfo(Report):
    """`entries` and `anytime` map an example or a shape to its meaning. `rulings` settle the published rules."""

    name: str
    title: str
    about: str
    version: int
    players: str
    options: tuple[Option, ...]
    entries: dict[str, str]
    anytime: dict[str, str]
    rulings: tuple[str, ...]


def form_shape(form: Form) -> str:
    who = {"table": "table", "player": "PLAYER", "anyone": "table" if form.ruling else "WHO"}[form.by]
    return f"{who}: {form.shape()}" + " ! [REASON]" * form.ruling


def keys_at(spot: Spot) -> dict[str, Any]:
    """What a keypad needs besides a position's offers.

    That is the entries that may be made at any time, who could go out of turn and how, and the verbs to
    show while it is cut off from the server.
    """
    rules, referee = spot.timeline.rules, spot.timeline.referee(spot.at)
    form_keys = ("verb", "meaning", "slots", "by", "ruling", "lists_players")
    examples = [example.split()[1:] for example in rules.entries]
    likeliest = sorted(rules.players, key=lambda player: referee.table.turns.taken.get(player, 0))
    offers = [offer for player in likeliest for offer in referee.offers_out_of_turn(player)]
    return {
        "refereed": rules.refereed,
        "forms": [plain({key: getattr(form, key) for key in form_keys}) for form in rules.forms],
        "out_of_turn": [offer_fields(offer) for offer in offers],
        "verbs": {verb: bool(words) for verb, *words in examples if verb != "roll"},
    }


def describe(name: str) -> RuleSetInfo:
    name = rule_name(name)
    cls = rule_set(name)
    rules = rules_of(make_header(name, [f"P{seat}" for seat in range(cls.seats[0])], {}))
    anytime = {form_shape(form): form.meaning for form in rules.forms}
    anytime["table: note TEXT"] = "A note, which takes the rest of its line. It is legal after the end too."
    seats = seats_in_words(cls.seats)
    return RuleSetInfo(
        name, cls.title, cls.about, cls.version, seats, cls.options, dict(cls.entries), anytime, cls.settled
    )


def rule_sets() -> list[RuleSetInfo]:
    """Every rule set that a game can be played under."""
    return [describe(name) for name in RULE_SETS]
