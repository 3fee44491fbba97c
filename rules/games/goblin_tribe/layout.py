"""Reading the table in this game's terms: traps, turn order, litters, and the chief's chances."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ....projections import Item, Table
from ... import Line, Panel
from .amounts import Amounts
from .decks import chief_is_dead
from .terms import INVADERS, TRIBE
from .words import titled, trap_effect


def traps(table: Table) -> Sequence[Item]:
    return table.tracks.get("traps", ())


def turn_order(table: Table) -> list[str]:
    """Return this round's turn order, once every faction has drawn its card."""
    order = table.marks["order"].get("")
    return order.split(", ") if order else []


def death_chance(table: Table, amounts: Amounts) -> Fraction | None:
    """Return the chance that the next invaders card kills the chief, or None once the chief is dead."""
    return None if chief_is_dead(table) else amounts.joker_chance(len(table.decks[INVADERS].drawn))


def keys(table: Table, factions: Sequence[str], amounts: Amounts) -> dict[str, Any]:
    chance = death_chance(table, amounts)
    return {
        "traps": [{"owner": trap.owner, "result": trap.name} for trap in traps(table)],
        "abilities": {faction: table.marks["ability"].get(faction) for faction in factions},
        "litters": {pool: table.counters["litter", pool] for pool in (TRIBE, *factions)},
        "initiative": [{"who": f, "card": table.turns.cards.get(f)} for f in turn_order(table)],
        "chief_dies": None if chance is None else float(chance),
    }


def badges(table: Table, actor: str) -> list[str]:
    ability, litter = table.marks["ability"].get(actor), table.counters["litter", actor]
    return ([titled(ability)] if ability else []) + ([f"litter of {litter} due"] if litter else [])


def panels(table: Table, amounts: Amounts) -> list[Panel]:
    turns = table.turns
    order = turn_order(table) or [faction for faction in turns.cards if faction != INVADERS]

    def progress(faction: str) -> str:
        return "now" if faction == turns.actor else "done" if turns.taken.get(faction) else ""

    cards = [Line(faction, progress(faction), cards=(turns.cards[faction],)) for faction in order]
    standing = [
        Line(f"{place}. {trap.owner}", f"{trap.name}: {trap_effect(amounts, trap.name)}")
        for place, trap in enumerate(traps(table), 1)
    ]
    chance = death_chance(table, amounts)
    chief = Line("Dead") if chance is None else Line("Dies on the next card", _in_words(chance))
    made = {
        "Dice showing": [Line(roll.actor, "..." if roll.short else "", roll.faces) for roll in turns.rolls],
        "Traps, first met first": standing,
        "Initiative": cards,
        "The chief": [chief],
    }
    return [Panel(title, tuple(lines), lines is standing) for title, lines in made.items() if lines]


def _in_words(chance: Fraction) -> str:
    return f"{float(chance):.0%}" + (f" (1 in {chance.denominator})" if 0 < chance < 1 else "")
