"""The tricks of a hand, worked out from the cards that have been laid in it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ....events import Laid
from ... import CARDS, Table

SUITS = {suit: tuple(card for card in CARDS if card[-1] == suit) for suit in "SHDC"}
"""Each suit's cards, the highest first."""
_PLACES = {card: place for place, card in enumerate(CARDS)}

Plays = tuple[tuple[str, str], ...]
"""Cards in the order that they were played, each after its player."""


def all_but(cards: Sequence[str]) -> tuple[str, ...]:
    return tuple(card for card in CARDS if card not in cards)


def beats(card: str, best: str, trump: str) -> bool:
    return _PLACES[card] < _PLACES[best] if card[-1] == best[-1] else card[-1] == trump


class Trick(NamedTuple):
    """`winner` played the `best` card so far."""

    plays: Plays = ()
    winner: str = ""
    best: str = ""

    @property
    def cards(self) -> list[str]:
        return [card for _, card in self.plays]

    def json(self) -> list[dict[str, str]]:
        return [{"who": who, "card": card} for who, card in self.plays]


@lru_cache(maxsize=256)
def trick_of(plays: Plays, trump: str) -> Trick:
    winner, best = plays[0] if plays else ("", "")
    for who, card in plays[1:]:
        if beats(card, best, trump):
            winner, best = who, card
    return Trick(plays, winner, best)


class Progress(NamedTuple):
    """How far a hand has got. `waiting` are those who have yet to play to the `trick` on the table, in order."""

    done: tuple[Trick, ...]
    trick: Trick
    waiting: tuple[str, ...]
    played: frozenset[str]


def plays_at(table: Table) -> Plays:
    return tuple([(event.who, event.cards[0]) for event in table.hands.history if type(event) is Laid])


@lru_cache(maxsize=64)
def progress_of(plays: Plays, trump: str, seats: tuple[str, ...], playing: tuple[str, ...]) -> Progress:
    """`seats` start with the first to lead, and include those who have left.

    A trick is over once someone plays again, or all have played. So a player may leave in the middle of one.
    """
    groups: list[dict[str, str]] = [{}]
    for who, card in plays:
        if who in groups[-1]:
            groups.append({})
        groups[-1][who] = card
    if groups[-1] and all(who in groups[-1] for who in playing):
        groups.append({})
    *done, trick = (trick_of(tuple(group.items()), trump) for group in groups)
    first = seats.index(trick.plays[0][0] if trick.plays else done[-1].winner if done else seats[0])
    waiting = tuple(who for who in seats[first:] + seats[:first] if who in playing and who not in groups[-1])
    return Progress(tuple(done), trick, waiting, frozenset([card for _, card in plays]))
