"""The rule sets, described for people and for the page."""

from attrs import frozen

from ...rules import Option
from ...rules.forms import Form
from ...rules.registry import RULE_SETS, make_header, rule_name, rule_set, rules_of, seats_in_words
from ..report import Report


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
    refereed: bool


def form_shape(form: Form) -> str:
    who = {"table": "table", "player": "PLAYER", "anyone": "table" if form.ruling else "WHO"}[form.by]
    return f"{who}: {form.shape()} ! [REASON]" if form.ruling else f"{who}: {form.shape()}"


def describe(name: str) -> RuleSetInfo:
    name = rule_name(name)
    cls = rule_set(name)
    rules = rules_of(make_header(name, [f"P{seat}" for seat in range(cls.seats[0])], {}))
    anytime = {form_shape(form): form.meaning for form in rules.forms}
    anytime["table: note TEXT"] = "A note, which takes the rest of its line. It is legal after the end too."
    seats = seats_in_words(cls.seats)
    return RuleSetInfo(
        name,
        cls.title,
        cls.about,
        cls.version,
        seats,
        cls.options,
        dict(cls.entries),
        anytime,
        cls.settled,
        cls.refereed,
    )


def rule_sets() -> list[RuleSetInfo]:
    """Every rule set that a game can be played under."""
    return [describe(name) for name in RULE_SETS]
