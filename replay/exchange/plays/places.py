"""Which stored play each of several with one date, game and players is, once rows have been moved or removed."""

from collections.abc import Mapping, Sequence
from itertools import count

from ....events import Refusal
from .marks import Mark, identity_of, mark_of
from .play import Play

Known = Mapping[str, Sequence[tuple[int, Mark]]]
"""By identity, each game that has had it and its mark there. The one in use is first."""


def _stored_contents(play: Play, known: Known, at_least: int) -> dict[int, str]:
    """By place. A play that could not be read has left a gap."""
    contents: dict[int, str] = {}
    for place in count(1):
        if found := known.get(identity_of(play.identity, place)):
            contents[place] = found[0][1].content
        elif place > at_least:
            break
    return contents


def _places(alike: Sequence[Play], known: Known) -> list[int]:
    """An unchanged play keeps its game. Any other takes the first free place from its own on."""
    stored = _stored_contents(alike[0], known, alike[-1].place)
    if not stored or list(stored) == [play.place for play in alike] == [1]:
        return [play.place for play in alike]
    contents = [mark_of(play, "", {}).content for play in alike]
    places = [play.place * (stored.get(play.place) == content) for play, content in zip(alike, contents, strict=True)]
    taken = set(places)
    moved: dict[str, list[int]] = {}
    for place in reversed([place for place in stored if place not in taken]):
        moved.setdefault(stored[place], []).append(place)
    for index, content in enumerate(contents):
        if not places[index] and moved.get(content):
            places[index] = moved[content].pop()
    taken, free = set(places), 0
    for index, play in enumerate(alike):
        if not places[index]:
            places[index] = free = next(place for place in count(max(play.place, free + 1)) if place not in taken)
    return places


def placed(plays: Sequence[Play | Refusal], known: Known) -> list[Play | Refusal]:
    groups: dict[str, dict[int, Play]] = {}
    for index, play in enumerate(plays):
        if isinstance(play, Play) and play.place:
            groups.setdefault(play.identity, {})[index] = play
    settled = list(plays)
    for group in groups.values():
        for (index, play), place in zip(group.items(), _places(list(group.values()), known), strict=True):
            settled[index] = play._replace(place=place)
    return settled
