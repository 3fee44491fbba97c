"""The rule sets by name, and the checks that a game's header must pass."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from ..events import SUPPLY, TABLE, Header, Options, Refusal, fold, limits, quoted
from ..events.names import as_typed, tidy, visible
from .options import hyphenated, read_value
from .ruleset import API, RuleSet
from .wording import listed

if TYPE_CHECKING:
    from .analysis import Analyst

# Name to "package:Class". A package is imported only when one of its games is opened.
RULE_SETS = {
    "kirkbuzzer": "kirkbuzzer:Original",
    "kirkbuzzer-runs": "kirkbuzzer:Runs",
    "kirkbuzzer-simple": "kirkbuzzer:Simple",
    "kirkbuzzer-alternating": "alternating:Alternating",
    "goblin-tribe": "goblin_tribe:GoblinTribe",
    "pig": "pig:Pig",
    "farkle": "farkle:Farkle",
    "yahtzee": "yahtzee:Yahtzee",
    "yatzy": "yatzy:Yatzy",
    "hearts": "tricks:Hearts",
    "spades": "tricks:Spades",
    "oh-hell": "tricks:OhHell",
    "wizard": "tricks:Wizard",
    "freeform": "freeform:Freeform",
}
# A game's bots import its rules, so the rules cannot name them. A game that is not listed is solved or learned.
ANALYSTS = {
    "kirkbuzzer": "kirkbuzzer.bots:ChurchAnalyst",
    "kirkbuzzer-runs": "kirkbuzzer.bots:ChurchAnalyst",
    "kirkbuzzer-simple": "kirkbuzzer.bots:ChurchAnalyst",
    "kirkbuzzer-alternating": "alternating.bots:AreaAnalyst",
    "goblin-tribe": "goblin_tribe.bots:TribeAnalyst",
    "pig": "solvers.pig:PigAnalyst",
    "farkle": "solvers.farkle:FarkleAnalyst",
    "yahtzee": "solvers.yahtzee:YahtzeeAnalyst",
    "yatzy": "solvers.yahtzee:YahtzeeAnalyst",
    "hearts": "tricks.analysts:HeartsAnalyst",
    "spades": "tricks.analysts:SpadesAnalyst",
    "oh-hell": "tricks.analysts:OhHellAnalyst",
}
SCORE_SHEET = "freeform"
"""The rule set of a game that is only its scores, as an imported one is."""
HEADER_KEYS = ("rules", "version", "players", "options", "title", "date", "game")
DETAIL_KEYS = ("bgg-id", "location", "minutes", "automata")
"""More keys of a header. A player may have one of these names, and the key must then stand above `players:`."""


class Rulebook(NamedTuple):
    """A rule set under its name.

    If it came from a file, `source` is that file's text. If it was found by the name of saved house rules, `options`
    has those, and a new game starts from them.
    """

    name: str
    rules: type[RuleSet]
    source: str = ""
    options: tuple[tuple[str, int | bool | str], ...] = ()
    saved_as: str = ""
    api: int = API


Named = str | Rulebook
"""A built-in rule set's name, or any rule set that has been found."""


def rule_name(typed: str, others: Iterable[str] = ()) -> str:
    """Match a typed name to a rule set's name. `others` are the names to accept besides the built-in ones."""
    known = [*RULE_SETS, *others]
    if (name := hyphenated(typed)) not in known:
        raise Refusal("invalid", f"There is no rule set {quoted(typed)}.", f"Expected {listed(known, 'or')}.")
    return name


def _load(path: str) -> Any:
    module, _, name = path.partition(":")
    return getattr(import_module(f"..games.{module}", __name__), name)


def rule_set(name: str) -> type[RuleSet]:
    return _load(RULE_SETS[rule_name(name)])


def score_pads() -> Mapping[str, Options]:
    """By title, the options of the built-in pads for `SCORE_SHEET`."""
    return _load("freeform.pads:PADS")


def book_of(named: Named) -> Rulebook:
    return Rulebook(rule_name(named), rule_set(named)) if isinstance(named, str) else named


def analyst_for(rules: RuleSet) -> "Analyst":
    """Return the analyst for a rule set. Rules from a file never get a built-in game's, whatever they are called."""
    from .analysis import Analyst

    path = None if rules.header.source else ANALYSTS.get(rules.header.rules)
    return _load(path)(rules) if path else Analyst()


def built_in(header: Header) -> Rulebook:
    """Return the built-in rulebook for a stored game. It is refused if this version of tablelog cannot run the game."""
    if header.source or header.rules not in RULE_SETS:
        why = f"The rules {quoted(header.rules)} are not built in, and the game does not hold their source."
        raise Refusal("upgrade", why).suggest("other-rules")
    if header.version > rule_set(header.rules).version:
        why = f"The rules {quoted(header.rules)}, version {header.version}, are not known: upgrade tablelog."
        raise Refusal("upgrade", why)
    return book_of(header.rules)


def rules_under(header: Header, book: Rulebook | None = None) -> RuleSet:
    """Make the rule set for a game's header, from the rulebook that is given, or else from the built-in one."""
    book = book or built_in(header)
    # An option that is newer than the game is missing from it, and its default is the old behaviour.
    version, players = _version(book, header.version), check_players(book, header.players)
    options = read_options(book._replace(options=()), header.options, version)
    if header.api > API:
        raise Refusal("upgrade", f"The game needs edition {header.api} of the rules API: upgrade tablelog.")
    return book.rules.at_version(version)(
        Header(book.name, version, players, options, source=book.source, api=header.api)
    )


def make_header(
    rules: Named, players: Iterable[str], options: Mapping[str, object], version: int | None = None
) -> Header:
    book = book_of(rules)
    version = _version(book, version)
    names, chosen = read_players(book, players), read_options(book, options, version)
    return Header(book.name, version, names, chosen, source=book.source, api=book.api if book.source else 1)


def _version(book: Rulebook, version: int | None) -> int:
    newest = book.rules.version
    if version is not None and not 1 <= version <= newest:
        why = f"There is no version {version} of {book.name} here: the newest is {newest}."
        raise Refusal("upgrade", why, "Check the number, or upgrade tablelog.")
    return version or newest


def seats_in_words(seats: range) -> str:
    if len(seats) == 1:
        return str(seats[0])
    return f"{seats[0]} or more" if seats[-1] >= limits.PLAYERS else f"{seats[0]} to {seats[-1]}"


def check_seats(rules: Named, count: int, *advice: str) -> None:
    limits.within(count, limits.PLAYERS, "players")
    book = book_of(rules)
    if count not in book.rules.seats:
        why = f"{book.name} is for {seats_in_words(book.rules.seats)} players, not {count}."
        raise Refusal("invalid", why, *advice)


def read_players(rules: Named, typed: Iterable[str]) -> tuple[str, ...]:
    """Read the names for a new game.

    Invisible characters are dropped, and the names must differ when they are typed.
    """
    return check_players(rules, map(visible, typed), as_typed)


def check_players(rules: Named, given: Iterable[str], key_of: Callable[[str], str] = fold) -> tuple[str, ...]:
    """Check a stored game's names without changing them, since its events use the same spelling."""
    names = list(given)
    check_seats(rules, len(names), "Expected their names in seat order, with commas between them.")
    reserved = {TABLE, SUPPLY, *HEADER_KEYS, *book_of(rules).rules.actors}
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


def read_options(rules: Named, typed: Mapping[str, object], version: int | None = None) -> Options:
    """Every option of the rule set, with any saved values and then the typed ones in place of their defaults."""
    book = book_of(rules)
    name, newest = book.name, book.rules
    known = {hyphenated(option.name): option for option in newest.at_version(version or newest.version).options}
    values = {option: option.default for option in known.values()}
    for key, value in (*book.options, *typed.items()):
        if not (option := known.get(hyphenated(key))):
            allowed = f"Expected {listed(known, 'or')}." if known else "It has no options."
            if any(other.name == hyphenated(key) for other in newest.options):
                allowed = f"Version {newest.version} has it, but this game is of version {version}."
            raise Refusal("invalid", f"{name} has no option {quoted(key)}.", allowed)
        values[option] = read_value(option, value)
    return {option.name: value for option, value in values.items() if not (option.tacit and value == option.default)}
