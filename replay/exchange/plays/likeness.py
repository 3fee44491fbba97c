"""Whether a play in a file is a game of the same day in the log, judged by its title, its players and their results."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from ....events import fold
from ....events.points import points_number
from ....rules.registry import SCORE_SHEET, make_header
from ...rulebooks.lookup import rules_or_none, title_of
from ...views.results import Result
from .names import header_text
from .play import Play

Likeness = Literal["same", "mended", "doubtful", "different"]
"""A play that is `mended` is the game with a player added, a name put right, or a column no longer a player."""

_SIMILAR_NAMES = 0.6
_UNTITLED = title_of(rules_or_none(make_header(SCORE_SHEET, ["Ann"], {})))


def title_in(playing: str) -> str:
    """Folded. A result gives a game with no title that of its rules, which is none here."""
    return "" if playing == _UNTITLED else fold(header_text(playing))


class Outline(NamedTuple):
    """By folded name. A blank beside other scores is 0, and `winners` is None if the scores are to decide."""

    title: str
    scores: dict[str, float | None]
    winners: frozenset[str] | None
    places: dict[str, int]

    @property
    def is_scored(self) -> bool:
        return None not in self.scores.values()

    @property
    def figures(self) -> tuple[float, ...]:
        return tuple(sorted(score or 0 for score in self.scores.values()))

    @property
    def is_telling(self) -> bool:
        """Whether another play is unlikely to have these scores, as it may well have a win and a loss."""
        return len(self.scores) > 1 and any(abs(figure) > 1 for figure in self.figures)

    def signs(self) -> Iterator[object]:
        """Two plays that have none of these in common are different. The first is shared by all that are the same."""
        yield frozenset(self.scores.items())
        yield from self.scores.items()
        yield self.figures
        yield frozenset(self.scores), self.winners


def outline_of_play(play: Play, playing: str, names: Sequence[str]) -> Outline:
    players, totals = [fold(name) for name in names], play.totals()
    is_scored = bool(play.team_scores) or any(any(row.scores) for row in play.rows)
    for index, seat in enumerate(play.seats):
        if seat.team in play.team_scores and not any(row.scores[index] for row in play.rows):
            totals[index] = play.side_totals()[seat.team]
    scores = {name: points_number(total) if is_scored else None for name, total in zip(players, totals, strict=True)}
    winners = None if play.winners is None else frozenset(players[seat] for seat in play.winners)
    return Outline(title_in(playing), dict(scores), winners, dict(zip(players, play.places or (), strict=False)))


def outline_of_game(result: Result) -> Outline:
    places = {fold(place.player): place for place in result.places}
    return Outline(
        title_in(result.playing),
        {name: place.score for name, place in places.items()},
        frozenset(name for name, place in places.items() if place.won),
        {name: place.rank for name, place in places.items()},
    )


def _are_similar(one: str, other: str) -> bool:
    return one in other or other in one or SequenceMatcher(None, one, other).ratio() >= _SIMILAR_NAMES


def _by_winners(play: Outline, game: Outline) -> Likeness:
    """Where one of them has no scores."""
    shared, fewest = play.scores.keys() & game.scores.keys(), min(len(play.scores), len(game.scores))
    if play.scores.keys() != game.scores.keys():
        is_near = len(shared) >= max(2, fewest - 1) and max(len(play.scores), len(game.scores)) == len(shared) + 1
        return "doubtful" if is_near and play.winners == game.winners else "different"
    if play.winners not in (None, game.winners):
        return "different"
    if min(len(set(each.places.values())) for each in (play, game)) > 2 and play.places != game.places:
        return "different"
    return "doubtful" if play.is_scored or game.is_scored else "same"


def _by_scores(play: Outline, game: Outline) -> Likeness:
    if play.scores == game.scores:
        return "same" if play.winners in (None, game.winners) else "doubtful"
    added, gone = play.scores.keys() - game.scores.keys(), game.scores.keys() - play.scores.keys()
    agreeing = len(play.scores.items() & game.scores.items())
    if len(added) == 1 and agreeing == len(play.scores) - 1 > 0:
        if not gone:
            return "mended" if game.is_telling else "doubtful"
        if len(gone) == 1 and play.figures == game.figures:
            is_sure = agreeing > 1 or _are_similar(*added, *gone)
            return "mended" if is_sure and game.is_telling else "doubtful"
    if play.figures == game.figures and play.is_telling and added:
        return "doubtful"
    twice, most = 2 * agreeing, max(len(play.scores), len(game.scores))
    return "doubtful" if twice > most or (twice == most and not (added and gone)) else "different"


def likeness(play: Outline, game: Outline, no_players: Collection[str]) -> Likeness:
    """`no_players` are the file's other headings, which an earlier reading may have taken for players."""
    if play.title and game.title and play.title != game.title:
        return "doubtful" if play.scores == game.scores and play.is_telling else "different"
    if not (play.is_scored and game.is_scored):
        return _by_winners(play, game)
    left = {name: score for name, score in game.scores.items() if name in play.scores or name not in no_players}
    return "mended" if left == play.scores != game.scores else _by_scores(play, game)
