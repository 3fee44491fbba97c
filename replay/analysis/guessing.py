"""The hands that playouts guess. Every choice at a position meets the same guesses, so the last few are kept."""

from collections.abc import Iterator
from functools import lru_cache

from ...projections import Table
from ...projections.hands import Hands
from ...rules.analysis import Guess
from ...rules.hands.stock import SecretStock
from ...rules.hands.worlds import Guesser, uniform_from
from ...rules.referee import Position, Referee
from ..job import checkpoint
from .luck import KeyedLuck

_MOST_KEPT = 4_000


@lru_cache(maxsize=2)
def referee_to_read(position: Position) -> Referee:
    """It is shared, so nothing may be entered in it. A hand is one long turn, which is slow to referee again."""
    return Referee(position, rewinds=False)


@lru_cache(maxsize=2)
def _kept(*_about: object) -> dict[int, dict[str, list[str]]]:
    return {}


def guesses(known: Hands, stock: SecretStock, table: Table, seed: str, games: range) -> Iterator[Guess]:
    drawn, number = tuple(stock.drawn(table)), table.turns.round
    guesser, kept = Guesser(known, stock, drawn), _kept(tuple(known.held.items()), stock, drawn, seed, number)
    for game in games:
        checkpoint()
        if (hands := kept.get(game)) is None:
            hands = guesser.whole(uniform_from(KeyedLuck(seed, game), number))
            if len(kept) < _MOST_KEPT:
                kept[game] = hands
        yield hands, KeyedLuck(seed, game)
