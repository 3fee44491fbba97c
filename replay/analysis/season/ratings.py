"""Ratings, from openskill's Plackett-Luce model, which takes any number of players, teams and ties."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from openskill.models import PlackettLuce, PlackettLuceRating

from ....events import fold
from ...views.results import Place, Result

_ANONYMOUS = re.compile(r"anonymous( player)?( [0-9]+)?")


def in_points(rating: float) -> int:
    """A rating on a scale like that of chess: a newcomer has 1000, and 100 more wins about three duels in five."""
    return round(1000 + 30 * rating)


@lru_cache(maxsize=4096)
def is_anonymous(player: str) -> bool:
    return _ANONYMOUS.fullmatch(fold(player)) is not None


def sides_of(result: Result) -> list[list[Place]]:
    """Return the sides that played against each other: teams, and players with none.

    A game with no contest has none.
    """
    sides: dict[str, list[Place]] = {}
    for place in result.places:
        sides.setdefault(place.team or place.player, []).append(place)
    is_undecided = not result.winners and len({place.rank for place in result.places}) == 1
    return [] if result.wins == "together" or is_undecided else list(sides.values())


class Ratings:
    """A rating is the skill that a player is all but sure to have, so a newcomer starts at 0."""

    def __init__(self) -> None:
        self._model = PlackettLuce()
        self._skills: dict[str, PlackettLuceRating] = {}

    def of(self, player: str) -> float | None:
        if is_anonymous(player):
            return None
        skill = self._skills.get(fold(player))
        return round(skill.ordinal(), 2) if skill else 0.0

    def rate(self, sides: Sequence[Sequence[Place]]) -> list[str]:
        """Return the players who were rated. Automata and anonymous ones are taken out first, and move nobody."""
        known = [[place for place in side if not (place.automaton or is_anonymous(place.player))] for side in sides]
        rated = [side for side in known if side]
        if len(rated) < 2:
            return []
        # The model adds up a side's skills, and so expects five to crush one. Each side is scaled to the smallest.
        before, smallest = [[self._skill_of(place.player) for place in side] for side in rated], min(map(len, rated))
        scaled = [self._scaled(skills, smallest / len(skills)) for skills in before]
        after = self._model.rate(scaled, ranks=[float(min(place.rank for place in side)) for side in rated])
        for skills, news in zip(before, after, strict=True):
            scale = smallest / len(skills)
            for skill, new in zip(skills, news, strict=True):
                # Changed in place, since making a rating costs a random id, and a long season would make many.
                skill.mu, skill.sigma = skill.mu + (new.mu - skill.mu * scale), new.sigma / sqrt(scale)
        return [place.player for side in rated for place in side]

    def _skill_of(self, player: str) -> PlackettLuceRating:
        if (key := fold(player)) not in self._skills:
            self._skills[key] = self._model.rating()
        return self._skills[key]

    def _scaled(self, skills: list[PlackettLuceRating], scale: float) -> list[PlackettLuceRating]:
        return skills if scale == 1 else [self._model.rating(s.mu * scale, s.sigma * sqrt(scale)) for s in skills]
