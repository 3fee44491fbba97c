"""The finishing order, as in `table: end Ann > Cy, Dee > Bob`.

Its entry lists the players or teams in order, and its words are their places: 1, 2, 2 and 4.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from attrs import frozen

from ....events import Chose, Refusal, limits, quoted
from ....events.names import find_typed
from ... import Play, RuleSet
from ...forms import Form, Values
from ...offers import Foul

PLACE = "place"
_PLACES = re.compile("1(?: [1-9][0-9]{0,2})+")
_EXPECTED = "Expected, say: table: end Ann > Cy, Dee > Bob"


@frozen
class EndForm(Form):
    def read(self, text: str) -> Values:
        return {"places": text} if _PLACES.fullmatch(text) else Form.read(self, text)


def _split_at_signs(text: str, sides: Sequence[str]) -> Iterator[str]:
    """Split a text at each ">" that is not part of a name."""
    pieces, longest = text.split(">"), 1 + max(side.count(">") for side in sides)
    limits.within(len(pieces), limits.PLAYERS * longest, "places")
    while pieces:
        size = next((n for n in range(longest, 1, -1) if find_typed(">".join(pieces[:n]), sides)), 1)
        yield ">".join(pieces[:size])
        del pieces[:size]


def read_order(
    text: str, sides: Sequence[str], read_names: Callable[[str], Sequence[str]]
) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """Return the places and who took them, or None if the text is no order."""
    levels = [""]
    for part in text.split(","):
        first, *later = _split_at_signs(part, sides)
        levels += [f"{levels.pop()},{first}", *later]
    if len(levels) == 1:
        return None
    places, named = list[str](), list[str]()
    for level in map(read_names, levels):
        if not level:
            raise Refusal("unreadable", f'{quoted(text)} needs a name on each side of every ">".', _EXPECTED)
        places += [str(len(named) + 1)] * len(level)
        named += level
    return tuple(places), tuple(named)


def is_an_order(entry: Chose) -> bool:
    return entry.verb == "end" and len(entry.words) == len(entry.players) > 1


def order_text(entry: Chose) -> str:
    levels = groupby(zip(entry.words, entry.players, strict=True), key=lambda pair: pair[0])
    return " > ".join(", ".join(side for _, side in level) for _, level in levels)


def end_in_order(rules: RuleSet, play: Play, entry: Chose) -> None:
    """Those in first place win. A player who has left may take any other place."""
    table, places = play.table, dict[str, str]()
    if not is_an_order(entry):
        raise Refusal("unreadable", "The places have no names.", _EXPECTED)
    teams = rules.teams(table)
    for place, side in zip(entry.words, entry.players, strict=True):
        if team := next((team for team, players in teams.items() if side in players), None):
            raise Foul(f"{side} is in the team {team}, which finishes as one.", "Expected the team's name.")
        there = rules.still_there(table, side)
        if place == "1" and not there:
            raise Foul(f"{side} has left, and cannot win.")
        places |= dict.fromkeys(there or teams.get(side, [side]), place)
    for player, place in places.items():
        play.mark(player, PLACE, place, "finished")
    play.end([player for player, place in places.items() if place == "1"], "ended")


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"
