"""A batch of a playtest's games, as a worker plays them."""

from collections.abc import Sequence
from typing import NamedTuple

from ....rules import RuleSet
from ....rules.analysis import Measure
from ..bots.seating import ReadyBot, seated
from ..luck import KeyedLuck
from .figures import Tally
from .measures import Played, measures, play_game, score_of, skill_measures

TELLING = ("closest", "longest", "comeback")


class Side(NamedTuple):
    """Rules, and a named bot for each seat. The bots move one seat on with each game."""

    rules: RuleSet
    bots: Sequence[ReadyBot]
    names: Sequence[str]

    def names_in(self, game: int) -> list[str]:
        return [self.names[(seat - game) % len(self.names)] for seat in range(len(self.names))]

    def play(self, seed: int, game: int) -> Played:
        bots = [self.bots[(seat - game) % len(self.bots)] for seat in range(len(self.bots))]
        return play_game(self.rules, seated(self.rules, bots), KeyedLuck(seed, game))

    def against_random(self) -> "Side":
        rivals = ["random"] * (len(self.bots) - 1)
        return self._replace(bots=[self.bots[0], *rivals] if rivals else ["random"])


class Row(NamedTuple):
    """One player's result in one game."""

    game: int
    seat: int
    bot: str
    score: int
    win: float
    rounds: int
    entries: int


class Batch(NamedTuple):
    """The same games under one side's rules, or under two."""

    sides: Sequence[Side]
    seed: int
    games: range
    by_bot: bool = False
    with_rows: bool = False
    for_skill: bool = False


class Outcome(NamedTuple):
    """`rows` has a list for each side. `telling` scores how notable each of the first side's games was, in each way."""

    tally: Tally
    rows: list[list[Row]]
    telling: dict[str, list[tuple[int, int]]]


def _rows(played: Played, game: int, bots: Sequence[str]) -> list[Row]:
    rules, end = played.rules, played.end
    return [
        Row(game + 1, seat, bot, score_of(end, rules, player), win, end.turns.round, played.entries)
        for seat, (player, bot, win) in enumerate(zip(rules.players, bots, played.wins(), strict=True), 1)
    ]


def _how_telling(played: Played) -> tuple[int | None, ...]:
    margin = played.margin()
    return None if margin is None else -abs(margin), played.entries, played.comeback() or None


def play_batch(batch: Batch) -> Outcome:
    measured: list[list[list[Measure]]] = []
    rows, telling = [list[Row]() for _ in batch.sides], {way: list[tuple[int, int]]() for way in TELLING}
    for game in batch.games:
        plays = [side.play(batch.seed, game) for side in batch.sides]
        if batch.for_skill:
            measured.append([list(skill_measures(played, game % len(played.rules.players))) for played in plays])
            continue
        bots = batch.sides[0].names_in(game)
        measured.append([list(measures(played, bots if batch.by_bot else ())) for played in plays])
        for found, played in zip(rows, plays, strict=True):
            found += _rows(played, game, bots) if batch.with_rows else ()
        for way, amount in zip(TELLING, _how_telling(plays[0]), strict=True):
            telling[way] += [] if amount is None else [(amount, game)]
    return Outcome(Tally(measured), rows, telling)
