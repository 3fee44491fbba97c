"""How much input is accepted. Past these, it is refused before any work is done."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from .refusal import Refusal

T = TypeVar("T")

FILE_BYTES = 8 * 1024 * 1024
ROW_BYTES = 1024 * 1024
RULES_BYTES = 128 * 1024
REQUEST_BYTES = 64 * 1024
LINE_CHARACTERS = 12_000  # Room to list the most players, with the longest names.
NAME_CHARACTERS = 100
ENTRIES = 50_000
DICE = 1_000
SIDES = 999_999
CHOICES = 10_000
HANDFULS = 100_000
LISTED = 100_000
PLAYERS = 100
ROUNDS = 1_000
DIGITS = 9
DECIMALS = 6
TERMS = 200
POINTS = 10**14
WHOLE_NUMBER = 2**53  # Those beyond it do not survive every JSON reader.
GAMES = 1_000_000
SEED = 10**15 - 1


def within(amount: int, limit: int, what: str) -> None:
    """Refuse an amount over its limit. `what` ends the sentence, as in "dice a roll"."""
    if amount > limit:
        raise Refusal("limit", f"That is over the limit of {limit:,} {what}.")


def as_tuple(items: Iterable[T]) -> tuple[T, ...]:
    """For a list that rule code hands over, which may be huge or endless. No more of it is read than the limit."""
    taken = tuple(islice(items, LISTED + 1))
    within(len(taken), LISTED, "items in a list")
    return taken
