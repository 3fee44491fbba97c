"""Hints for an entry that was accepted, but may not be what the scribe meant. Hints are never stored."""

import re
from collections.abc import Sequence

from ....events import TABLE, Chose, Entry, Refusal, Rolled, Scored, ScoredFraction, Step, Threw, fold, quoted
from ....events.names import find_typed
from ... import RuleSet
from ...sums import leading_sum

_POINTS = ("points", "point", "pts", "pt")
_TOTAL = ("total", "totals")
_WINS = ("wins", "win", "won", "winner", "winners")
_LEAVES = ("left", "leaves", "quit", "quits")
_SIGNS = {
    **dict.fromkeys((*_POINTS, "gets", "get", "got", "gains", "earns", "adds", "add", "plus", "wins", "won"), ""),
    **dict.fromkeys(("loses", "lose", "lost", "minus"), "-"),
    **dict.fromkeys(_TOTAL, "="),
}
_THE_GAME = ("", "game", "the game")
_MORE_POINTS = re.compile(r"(?<!\S)(?:[-+]|(?:plus|minus|less|times|divided by) )\.?\d|^(?:and|&) \d")
_A_ROW = 'type "table: scores" and a number for each player, in seat order.'
_SCORE_DIGITS = 4


def hint(rules: RuleSet, entry: Entry, before: Sequence[Step]) -> str:
    if isinstance(entry, Rolled):
        return _for_a_roll(entry, before) if rules.usual_dice is None else ""
    if workings := rules.workings(entry):
        if not _MORE_POINTS.search(fold(workings.label)):
            return ""
        label = quoted(workings.label)
        return f"{label} is kept as a label, and its numbers are not counted. To count them, put them in a sum: 12+5."
    return _for_a_choice(rules, entry) if isinstance(entry, Chose) else ""


def _could_be_points(entry: Entry) -> bool:
    return (
        isinstance(entry, Rolled) and entry.sides == 6 and (entry.actor == TABLE or len(entry.faces) <= _SCORE_DIGITS)
    )


def _for_a_roll(roll: Rolled, before: Sequence[Step]) -> str:
    """Give the hint for a roll that may have been meant as points.

    Once a roll could not be points, the game evidently has dice, and its other rolls need no hint.
    """
    if not _could_be_points(roll):
        return ""
    rolls = [step.entry for step in before if isinstance(step.entry, Rolled | Threw)]
    has_scores = any(isinstance(event, Scored | ScoredFraction) for step in before for event in step.consequences)
    if rolls and not (has_scores and all(map(_could_be_points, rolls))):
        return ""
    way = _A_ROW if roll.actor == TABLE else f'type "{roll.actor}: score {"".join(map(str, roll.faces))}".'
    return f"This is read as dice, and scores nothing. For points, {way}"


def _points(verb: str, words: str) -> str:
    """Return the terms that `gets 25` would have as a score. There are none for `gets 2 wood`."""
    try:
        found, rest = leading_sum(words)
    except Refusal:
        return ""
    if rest and fold(rest) not in _POINTS and verb not in (*_POINTS, *_TOTAL):
        return ""
    if _SIGNS[verb] == "-":
        return str(-abs(found.value))
    return found.terms if found.sets else _SIGNS[verb] + found.terms


def _winners(rules: RuleSet, entry: Chose, verb: str, words: str) -> str:
    """Return the words to type after `table: end`, if the entry seems to name a winner."""
    if entry.actor != TABLE:
        return entry.actor if verb in _WINS and fold(words) in _THE_GAME else ""
    if verb in _WINS:
        names = [find_typed(name, rules.players) or "" for name in re.split(",| and | & ", words)]
        return ", ".join(dict.fromkeys(names)) if all(names) else "NAME"
    name, _, last = f"{entry.verb} {words}".rpartition(" ")
    return (find_typed(name, rules.players) or "") if fold(last) in _WINS else ""


def _for_a_choice(rules: RuleSet, entry: Chose) -> str:
    who, verb, words = entry.actor, entry.verb.rstrip("!."), " ".join(entry.words).rstrip("!.")
    kept = f"{quoted(verb)} is kept as a choice, and"
    if verb in _SIGNS and (terms := _points(verb, words)):
        if who == TABLE:
            return f"{kept} scores nothing. For points, {_A_ROW}"
        return f'{kept} scores nothing. Did you mean "{who}: score {terms}"?'
    if winners := _winners(rules, entry, verb, words):
        return f'{kept} ends nothing. Did you mean "table: end {"won" if rules.wins == "together" else winners}"?'
    if verb in _LEAVES and who != TABLE and fold(words) in _THE_GAME:
        return f'{kept} nobody leaves. Did you mean "{who}: leave"?'
    return ""
