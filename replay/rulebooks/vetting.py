"""Checking that what rule code hands over is fit to store and to show. Each error names the mistake."""

import inspect
import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, cast

from attrs import fields

from ...events import Consequence, Ended, Lacked, Passed, Scored, TurnBegun, fold, limits
from ...events.codec import TAGS
from ...events.names import UNPRINTABLE
from ...rules import Choose, Draw, Fact, Figures, Line, Option, Order, Panel, Roll, RuleSet, Take, Throw
from ...rules.hands.dealing import DECK
from ...rules.hands.stock import HOLDS
from ...rules.offers import ANY_CARD, Card, Lack, Offer, Outcome
from ...rules.options import hyphenated

_LONGEST_TEXT = 400
_VERB = re.compile(r"[^\W\d_][\w-]*")
_UNTYPABLE = re.compile(r"[#!,:]|^\s|\s$|^$")
_WORDS = {str: "text", int: "a whole number", bool: "True or False"}
_ITEMS: dict[Any, Any] = {tuple[int, ...]: int, tuple[str, ...]: str, tuple[int | str, ...]: int | str}


def _vet_value(name: str, value: object, kind: Any) -> None:
    if kind in _WORDS and type(value) is not kind and not (kind is str and isinstance(value, str)):
        raise TypeError(f"{name} must be {_WORDS[kind]}, not {value!r:.40}")
    if isinstance(value, str) and (len(value) > _LONGEST_TEXT or UNPRINTABLE.search(value)):
        raise ValueError(f"{name} must be one line of at most {_LONGEST_TEXT} characters")
    if kind is int and abs(cast(int, value)) > limits.POINTS:
        raise ValueError(f"{name} is over the limit of {limits.POINTS:,}")
    if of_items := _ITEMS.get(kind):
        for item in cast("Iterable[object]", value):
            either = str if isinstance(item, str) else int
            _vet_value(f"each of {name}", item, of_items if of_items in _WORDS else either)


def vet_event(event: Consequence, rules: RuleSet) -> None:
    if type(event) not in TAGS or not hasattr(event, "rule"):
        raise TypeError(f"{event!r:.40} is not a consequence")
    for field in fields(type(event)):
        _vet_value(field.name, getattr(event, field.name), field.type)
    named = event.winners if isinstance(event, Ended) else (event.who,) if isinstance(event, Scored) else ()
    for name in named:
        if name not in rules.players:
            raise ValueError(f"{name!r} is not a player")
    if isinstance(event, Passed) and not event.source and event.target not in rules.everyone:
        raise ValueError(f'{event.target!r} is not at this table: deal cards that nobody holds to "table"')
    if isinstance(event, Lacked) and rules.secret_stock and (odd := {*event.cards} - {*rules.secret_stock.cards}):
        raise ValueError(f"{min(odd)!r} is not something that a hand can hold")
    if isinstance(event, TurnBegun) and event.who not in ("", *rules.everyone):
        raise ValueError(f"{event.who!r} is not at this table")


@lru_cache(maxsize=1024)
def _vet_words(verb: str, choices: tuple[tuple[str, ...], ...]) -> None:
    if verb in ("roll", "draw", "note", "shows") or not _VERB.fullmatch(verb) or verb != fold(verb):
        raise ValueError(f"{verb!r} cannot be a verb: expected one small word, but not roll, draw, shows or note")
    for word in (word for words in choices for word in words):
        if _UNTYPABLE.search(word) or UNPRINTABLE.search(word):
            raise ValueError(f'the choice {word!r} could not be typed: it is empty, or has one of "#!,:" in it')


def vet_offers(offers: Sequence[Offer], rules: RuleSet) -> None:
    seen: set[tuple[str, str]] = set()
    for offer in cast("Sequence[object]", offers):
        if not isinstance(offer, Offer):
            raise TypeError(f"{offer!r:.40} is not an offer, such as Roll or Choose")
        if offer.actor not in rules.everyone:
            raise ValueError(f"{offer.actor!r} is not at this table")
        if (offer.actor, offer.verb) in seen:
            raise ValueError(f'"{offer.verb}" is offered to {offer.actor} twice: make one offer, with all its choices')
        seen.add((offer.actor, offer.verb))
        if isinstance(offer, Choose | Take):
            _vet_words(offer.verb, offer.words if isinstance(offer, Choose) else ())
        if isinstance(offer, Card | Lack | Outcome):
            _vet_words(offer.verb, (offer.choices,) if isinstance(offer, Outcome) else ())
        if rules.secret_stock and offer.verb == HOLDS:
            raise ValueError(f'"{HOLDS}" cannot be a verb in a game with hands, where it notes what is in one')
        if isinstance(offer, Card) and offer.to not in (None, DECK, *rules.everyone):
            raise ValueError(f'a card goes to someone at this table or to "{DECK}", not to {offer.to!r}')
        if isinstance(offer, Draw) and offer.stock is ANY_CARD:
            raise ValueError(f'there is no deck "{offer.deck}" in the decks of the rule set')
        if isinstance(offer, Throw) and not rules.die_kinds.sides:
            raise ValueError('a throw needs the rule set to have named_dice, as in {"coin": "heads tails"}')
        if isinstance(offer, Take) and offer.has_names:
            for face in (face for face in offer.faces if face not in rules.die_kinds.kind_of):
                raise ValueError(f'"{offer.verb}" is offered {face!r:.40}, which none of the named_dice can show')
        if isinstance(offer, Roll) and rules.header.api > 1:
            limits.within(offer.sides, limits.SIDES, "sides a die")
        if isinstance(offer, Figures) and len(set(offer.players) & set(rules.players)) != len(offer.players):
            raise ValueError(f'"{offer.verb}" needs different players of this game, not {offer.players!r:.60}')
        if isinstance(offer, Order):
            limits.as_tuple(offer.players)
        if isinstance(offer, Take) and offer.legal and not offer.handfuls():
            raise ValueError(f'"{offer.verb}" is offered, but none of {offer.faces} is legal')
    if offers and all(offer.optional and not isinstance(offer, Fact) for offer in offers):
        raise ValueError("every offer is optional, so the game could not go on")


def vet_result(method: str, result: object) -> None:
    """Check what was returned by a method that describes the table."""
    if method == "summary":
        if not isinstance(result, dict):
            raise TypeError("summary must return a dict")
        json.dumps(result, allow_nan=False)
    elif method == "badges":
        _vet_value("the badges", [None] if isinstance(result, str) else result, tuple[str, ...])
    elif method == "sheet_note":
        _vet_value("a note", result, str)
    elif method == "scoring_sides":
        for side in cast("Iterable[object]", result):
            _vet_value("a side", [None] if isinstance(side, str) or not side else side, tuple[str, ...])
    elif method == "panels":
        for panel in cast("Sequence[object]", result if isinstance(result, list | tuple) else [result]):
            if not (isinstance(panel, Panel) and all(type(line) is Line for line in panel.lines)):
                raise TypeError("panels must return a list of Panel, each with a list of Line")
            _vet_value("a line's faces", [face for line in panel.lines for face in line.faces], tuple[int | str, ...])


def vet_class(rules: type[RuleSet]) -> None:
    if rules.turn is RuleSet.turn or not inspect.iscoroutinefunction(rules.turn):
        raise TypeError(f'{rules.__name__} needs a method "async def turn(self, play)"')
    seats, options = cast(object, rules.seats), cast(object, rules.options)
    if not (isinstance(seats, range) and seats and 0 < seats[0] <= min(seats[-1], limits.PLAYERS)):
        raise TypeError("seats must be a range of table sizes, such as range(2, 5) for two to four")
    if not (isinstance(options, list | tuple) and all(type(option) is Option for option in rules.options)):
        raise TypeError("options must be a list, as in options = [Option(...)]")
    for option in rules.options:
        _vet_option(option)
    if not rules.refereed or rules.line_reader:
        raise ValueError("rules from a file must have a referee")
    for name, kind in (("title", str), ("about", str), ("version", int), ("ending", str)):
        _vet_value(name, getattr(rules, name), kind)
    for name in ("actors", "crowds", "settled"):
        if isinstance(getattr(rules, name), str):
            raise TypeError(f"{name} must be a list of texts")
        _vet_value(name, getattr(rules, name), tuple[str, ...])
    for name in ("entries", "wording", "deeds", "aliases"):
        _vet_value(name, [text for pair in getattr(rules, name).items() for text in pair], tuple[str, ...])
    if rules.secret_deck and (rules.secret_deck not in rules.decks or rules.secret_dice):
        raise ValueError("secret_deck must name one of the decks, and cannot go with secret_dice")
    if type(rules.secret_dice) is not int or not (rules.secret_dice == 0 or 2 <= rules.secret_dice <= 100):
        raise ValueError("secret_dice must be the sides of a die, from 2 to 100")
    for card in (card for cards in rules.decks.values() for card in cards):
        if _UNTYPABLE.search(card):
            raise ValueError(f"the card {card!r} could not be typed")


def _vet_option(option: Option) -> None:
    if not _VERB.fullmatch(hyphenated(option.name)) or type(option.default) not in _WORDS:
        raise TypeError(f"the option {option.name!r} needs a plain name, and a whole number, a word, True or False")
    if type(option.default) is int and not option.least <= option.default <= option.most:
        raise ValueError(f"the default of {option.name!r} is not from its least, {option.least}, to its most")
    if isinstance(option.default, str) and any(re.search("[#,;=]", word) for word in (option.default, *option.choices)):
        raise ValueError(f"a word of the option {option.name!r} could not be typed")
