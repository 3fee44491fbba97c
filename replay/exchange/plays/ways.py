"""How each game in a file is won."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations

from ....events import fold
from ..import_summary import GameShown
from .knowledge import LogKnowledge
from .likeness import title_in
from .names import one_line
from .play import Play

BY_SCORE = ("highest", "lowest")


def _shown_by(play: Play) -> set[str]:
    """The ways that put a side ahead of one that it beat. A play whose order is not by score shows both."""
    if not play.winners or not (play.rows or play.team_scores):
        return set()
    totals, places = play.side_totals(), play.places or [seat not in play.winners for seat in range(len(play.seats))]
    sides = {
        (places[index], totals[seat.team or seat.name])
        for index, seat in enumerate(play.seats)
        if seat.team or any(row.scores[index] for row in play.rows)
    }
    pairs = ((one[1], other[1]) for one, other in permutations(sides, 2) if one[0] < other[0])
    return {"highest" if ahead > behind else "lowest" for ahead, behind in pairs if ahead != behind}


def _shown_by_all(plays: Sequence[Play]) -> str:
    """The way that all of a title's named winners agree with. One play alone cannot decide for many."""
    own = Counter(play.options["wins"] for play in plays if "wins" in play.options)
    if own.total() == len(plays):
        return max(own, key=lambda way: (way != "named", own[way]))
    telling = [play for play in plays if "wins" not in play.options and _shown_by(play)]
    # Between two, a named winner may only have broken the usual rule.
    is_enough = len(telling) > 1 or (len(plays) <= 2 and any(len(play.seats) > 2 for play in telling))
    agreed = set[str]().union(*map(_shown_by, telling))
    return agreed.pop() if is_enough and len(agreed) == 1 else ""


def ways_to_win(plays: Sequence[Play], log: LogKnowledge, as_before: Mapping[str, str]) -> dict[str, GameShown]:
    """By folded title. `as_before` has the ways of the games that the file's plays are already."""
    titles: dict[str, list[Play]] = {}
    for play in plays:
        titles.setdefault(fold(play.playing), []).append(play)
    found: dict[str, GameShown] = {}
    for title, group in titles.items():
        playing = one_line(group[0].playing)
        if way := log.chosen_way(playing):
            found[title] = GameShown(playing, way, "chosen")
        elif way := _shown_by_all(group):
            found[title] = GameShown(playing, way, "file")
        elif way := as_before.get(title) or log.ways.get(title_in(playing)):
            found[title] = GameShown(playing, way, "log")
        else:
            found[title] = GameShown(playing, "highest", "default")
    return found
