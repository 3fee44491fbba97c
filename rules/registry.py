"""The rule sets by name, and the checks that a game's header must pass."""

import re
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..events import SUPPLY, TABLE, Header, Options, Refusal, fold, limits, quoted
from ..events.names import as_typed, tidy, visible
from .dice import dice_kind
from .offers import listed
from .ruleset import Option, RuleSet

if TYPE_CHECKING:
    from .analysis import Analyst

# Name to "package:Class". A package is imported only when one of its games is opened.
RULE_SETS = {
    "kirkbuzzer": "kirkbuzzer:Original",
    "kirkbuzzer-runs": "kirkbuzzer:Runs",
    "kirkbuzzer-simple": "kirkbuzzer:Simple",
    "kirkbuzzer-alternating": "alternating:Alternating",
    "goblin-tribe": "goblin_tribe:GoblinTribe",
    "freeform": "freeform:Freeform",
}
# A game's bots import its rules, so they are named here and not there. Any other game has a bot that plays at random.
ANALYSTS = {
    "kirkbuzzer": "kirkbuzzer.bots:ChurchAnalyst",
    "kirkbuzzer-runs": "kirkbuzzer.bots:ChurchAnalyst",
    "kirkbuzzer-simple": "kirkbuzzer.bots:ChurchAnalyst",
    "kirkbuzzer-alternating": "alternating.bots:AreaAnalyst",
    "goblin-tribe": "goblin_tribe.bots:TribeAnalyst",
}
HEADER_KEYS = ("rules", "version", "players", "options", "title", "date", "game")

_SWITCH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def rule_name(typed: str) -> str:
    name = re.sub("[ _]", "-", fold(typed))
    if name not in RULE_SETS:
        raise Refusal("invalid", f"There is no rule set {quoted(typed)}.", f"Expected {listed(RULE_SETS, 'or')}.")
    return name


def _load(path: str) -> Any:
    module, _, name = path.partition(":")
    return getattr(import_module(f"..games.{module}", __name__), name)


def rule_set(name: str) -> type[RuleSet]:
    return _load(RULE_SETS[rule_name(name)])


def analyst_for(rules: RuleSet) -> "Analyst":
    from .analysis import Analyst

    path = ANALYSTS.get(rules.header.rules)
    return _load(path)(rules) if path else Analyst()


def rules_of(header: Header) -> RuleSet:
    """The rules that a stored game runs under. Refused if this version cannot run them."""
    if header.rules not in RULE_SETS or header.version > rule_set(header.rules).version:
        why = f"The rules {quoted(header.rules)}, version {header.version}, are not known: upgrade tablelog."
        raise Refusal("upgrade", why)
    # An option that is newer than the game is missing from it, and its default is the old behaviour.
    version, players = _version(header.rules, header.version), check_players(header.rules, header.players)
    options = read_options(header.rules, header.options, version)
    return rule_set(header.rules).at_version(version)(Header(header.rules, version, players, options))


def make_header(
    rules: str, players: Iterable[str], options: Mapping[str, object], version: int | None = None
) -> Header:
    name = rule_name(rules)
    version = _version(name, version)
    return Header(name, version, read_players(name, players), read_options(name, options, version))


def _version(name: str, version: int | None) -> int:
    newest = rule_set(name).version
    if version is not None and not 1 <= version <= newest:
        why = f"There is no version {version} of {name} here: the newest is {newest}."
        raise Refusal("upgrade", why, "Check the number, or upgrade tablelog.")
    return version or newest


def seats_in_words(seats: range) -> str:
    return f"{seats[0]} or more" if seats[-1] == limits.PLAYERS else f"{seats[0]} to {seats[-1]}"


def check_seats(rules: str, count: int, *advice: str) -> None:
    limits.within(count, limits.PLAYERS, "players")
    if count not in (seats := rule_set(rules).seats):
        why = f"{rules} is for {seats_in_words(seats)} players, not {count}."
        raise Refusal("invalid", why, *advice)


def read_players(rules: str, typed: Iterable[str]) -> tuple[str, ...]:
    """New names. They lose what cannot be seen, and must differ in what can be typed."""
    return check_players(rules, map(visible, typed), as_typed)


def check_players(rules: str, given: Iterable[str], key_of: Callable[[str], str] = fold) -> tuple[str, ...]:
    """A stored game's names stay as they are, since its events spell them so."""
    names = list(given)
    check_seats(rules, len(names), "Expected their names in seat order, with commas between them.")
    reserved = {TABLE, SUPPLY, *HEADER_KEYS, *rule_set(rules).actors}
    players: dict[str, str] = {}
    for name in (tidy(name, "player", ":,#!") for name in names):
        if not (key := key_of(name)):
            raise Refusal("invalid", "A player needs a name.")
        if key.replace(" ", "").isdigit():
            raise Refusal("invalid", f"The name {quoted(name)} would be read as dice.", "Add a letter to it.")
        if key in reserved:
            taken = f"Expected any name but {listed(sorted(reserved), 'or')}."
            raise Refusal("invalid", f"The name {quoted(name)} has a meaning in the notation.", taken)
        if key in players:
            raise Refusal("invalid", f"Two players are named {quoted(name)}.", "Expected different names.")
        players[key] = name
    return tuple(players.values())


def read_options(rules: str, typed: Mapping[str, object], version: int | None = None) -> Options:
    """Every option of the rule set, with the typed values in place of their defaults."""
    newest = rule_set(rules)
    known = {option.name: option for option in newest.at_version(version or newest.version).options}
    options = {name: option.default for name, option in known.items()}
    for key, value in typed.items():
        name = re.sub("[ _]", "-", fold(key))
        if name not in known:
            allowed = f"Expected {listed(known, 'or')}." if known else "It has no options."
            if any(option.name == name for option in newest.options):
                allowed = f"Version {newest.version} has it, but this game is of version {version}."
            raise Refusal("invalid", f"{rules} has no option {quoted(key)}.", allowed)
        options[name] = _value(known[name], fold(str(value)))
    return {name: value for name, value in options.items() if not (known[name].tacit and value == known[name].default)}


def _value(option: Option, text: str) -> int | bool | str:
    if isinstance(option.default, bool):
        if text in _SWITCH:
            return _SWITCH[text]
        expected = "yes or no"
    elif isinstance(option.default, str):
        if text in (option.default, *option.choices):
            return text
        if option.example and (kind := dice_kind(text)) and 0 < kind.number <= limits.DICE and len(kind.faces) > 1:
            return str(kind)
        expected = listed(option.choices, "or") or f"dice such as {option.example}, or {option.default}"
    elif re.fullmatch("[0-9]{1,9}", text) and option.least <= int(text) <= option.most:
        return int(text)
    else:
        expected = f"a whole number from {option.least} to the limit of {option.most:,}"
    raise Refusal("invalid", f"The option {option.name} cannot be {quoted(text)}.", f"Expected {expected}.")
