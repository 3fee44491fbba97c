"""The rule sets, described for people and for the page."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve, frozen

from ...events import Entry, Options, Refusal
from ...rules import Option, RuleSet
from ...rules.forms import Form
from ...rules.offers import verb_of
from ...rules.registry import RULE_SETS, Rulebook, make_header, rules_under, seats_in_words
from ..notation.canonical import entry_text
from ..report import Report
from ..rulebooks.lookup import Rules, added_names, find_rules, named_rules
from ..rulebooks.sampling import example_players, has_bots, sample

_MOST_PRACTICE_SEATS = 10


@frozen
class RuleSetInfo(Report):
    """`entries` and `anytime` map an example or a shape to its meaning. `rulings` settle the published rules.

    Saved house rules are `based_on` another rule set, and their `house_rules` are the defaults of its `options`.
    `practice_seats` are the numbers of players, up to ten, that a game against bots may have.
    """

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
    has_bots: bool
    practice_seats: tuple[int, ...]
    based_on: str
    house_rules: Options


def form_shape(form: Form) -> str:
    who = {"table": "table", "player": "PLAYER", "anyone": "table" if form.ruling else "WHO"}[form.by]
    return f"{who}: {form.shape()} ! [REASON]" if form.ruling else f"{who}: {form.shape()}"


def _examples(rules: RuleSet) -> dict[str, str]:
    """For a rule set that gives none: the first entry with each verb in a random game."""
    first: dict[str, Entry] = {}
    for _, entry in sample(rules):
        first.setdefault(verb_of(entry), entry)
    return {entry_text(entry, rules): "" for entry in first.values()}


def _practice_seats(book: Rulebook) -> Iterator[int]:
    seats = book.rules.seats
    for count in seats[: max(1, _MOST_PRACTICE_SEATS + 1 - seats[0])]:
        with suppress(Refusal):
            if not rules_under(make_header(book, example_players(count), {}), book).why_no_bots:
                yield count


def _describe(book: Rulebook) -> RuleSetInfo:
    cls, saved = book.rules, dict(book.options)
    rules = rules_under(make_header(book, example_players(cls.usual_seats or cls.seats[0]), {}), book)
    anytime = {form_shape(form): form.meaning for form in rules.forms}
    anytime["table: note TEXT"] = "A note, which takes the rest of its line. It is legal after the end too."
    return RuleSetInfo(
        book.saved_as or book.name,
        f"{book.saved_as} ({cls.title})" if book.saved_as else cls.title,
        cls.about,
        cls.version,
        seats_in_words(cls.seats),
        tuple(evolve(option, default=saved.get(option.name, option.default)) for option in cls.options),
        dict(cls.entries) or _examples(rules),
        anytime,
        tuple(cls.settled),
        cls.refereed,
        has_bots(rules),
        tuple(_practice_seats(book)) if has_bots(rules) else (),
        book.name if book.saved_as else "",
        saved,
    )


def describe(rules: Rules) -> RuleSetInfo:
    return _describe(find_rules(rules))


def rule_sets() -> list[RuleSetInfo]:
    """Every rule set that a game can be played under: those built in, and then those added that still load."""
    found = [describe(name) for name in RULE_SETS]
    for name in added_names():
        with suppress(Refusal):
            found.append(_describe(named_rules(name)))
    return found
