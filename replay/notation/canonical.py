"""The one way that tablelog itself writes headers and entries."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ...events import Chose, Drew, Entry, Header, Intent, Noted, Rolled, RolledNamed, RoundBegun, Start, Step, Threw
from ...rules import RuleSet
from ...rules.dice import throw_text
from ..rulebooks.lookup import rules_line
from .entries import reader_of

SIMULATED = re.compile(r"#\s*simulated, seed (-?[0-9]{1,15})")
"""The comment that marks a simulated entry. It is the only comment that is read back."""


def option_text(value: int | bool | str) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def options_text(options: Mapping[str, int | bool | str]) -> str:
    return ", ".join(f"{name}={option_text(value)}" for name, value in options.items())


def _players_text(players: Sequence[str]) -> str:
    """A list with no comma is split at its semicolons, so a lone name that has one is given a comma."""
    if len(players) == 1 and ";" in players[0]:
        return f"{players[0]},"
    return ", ".join(players)


def header_lines(header: Header) -> list[str]:
    values = {
        "rules": rules_line(header),
        "version": str(header.version),
        "game": header.game,
        # These four stand above the players, where none can be taken for an entry by a player of that name.
        "bgg-id": header.bgg_id,
        "location": header.location,
        "minutes": header.minutes,
        "automata": _players_text(header.automaton_names()),
        "players": _players_text(header.players),
        "options": options_text(header.options),
        "title": header.title,
        "date": header.date,
    }
    return [f"{key}: {value}" for key, value in values.items() if value]


def _size_text(roll: Rolled, rules: RuleSet) -> str:
    """It is left out for a d6, and for an actor of the rules, whose dice the rules name.

    A d6 needs it where the table's usual dice are others, or where one face would be read as their total.
    """
    usual = rules.usual_dice
    goes_unsaid = usual is None or (usual.die == "d6" and len(roll.faces) > 1)
    return "" if (roll.sides == 6 and goes_unsaid) or roll.actor in rules.actors else f"d{roll.sides}"


def entry_text(entry: Entry, rules: RuleSet) -> str:
    match entry:
        case Rolled():
            words = ["roll", _size_text(entry, rules), *map(str, entry.faces), "..." if entry.short else ""]
        case RolledNamed():
            words = ["roll", (", " if any(" " in die for die in entry.faces) else " ").join(entry.faces)]
        case Threw():
            words = ["roll", throw_text(entry.dice)]
        case Drew():
            words = ["draw", entry.card]
        case Chose():
            words = reader_of(rules).spell(entry)
        case Noted():
            return f"{entry.actor}: note {entry.text}"  # It has no comment, so its "#" needs no backslash.
    ruling = [] if entry.ruling is None else ["!", entry.ruling]
    return " ".join(filter(None, [f"{entry.actor}:", *words, *ruling])).replace("#", "\\#")


def tlog_lines(rules: RuleSet, start: Start, steps: Sequence[Step], intents: Sequence[Intent] = ()) -> Iterator[str]:
    choices = {intent.at: [f"# chosen here: {intent.actor}: {intent.verb}"] for intent in intents}
    yield from header_lines(start.header)
    caused = start.consequences
    for index, step in enumerate(steps):
        rounds = [f"# Round {event.number}" for event in caused if isinstance(event, RoundBegun)]
        if rounds or not index:
            yield from ("", *rounds[-1:])
        yield from choices.get(index, ())
        simulated = step.source == "simulated" and not isinstance(step.entry, Noted)
        text = entry_text(step.entry, rules)
        yield f"{text}  # simulated, seed {step.seed or 0}" if simulated else text
        caused = step.consequences
    yield from choices.get(len(steps), ())
