"""Offers that are answered in words: a choice, a reported fact, or an order of players."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import islice
from typing import Any, cast

from attrs import frozen

from ...events import Chose, Entry, Refusal, limits
from ..luck import Luck, Rng
from ..wording import listed
from .base import ANYONE, MOST_LISTED, Chance, Decks, Feature, Foul, Offer, Pick

_MOST_NOTES_SEEN = 24

Choices = Iterable[str | int | tuple[str | int, ...]]


@frozen(init=False)
class Choose(Offer):
    """A verb, with one of `choices` after it if there are any.

    A choice is a word, a number, or a tuple of them for a verb that takes several. A mapping gives each choice a
    note, such as what it would score. An `optional` offer may be passed by. An `implied` one goes without saying,
    with its last choice, when the next line names the next actor.
    """

    actor: str
    verb: str
    choices: tuple[str, ...]
    optional: bool
    implied: bool
    words: tuple[tuple[str, ...], ...]
    """Each choice as the words of its entry."""
    notes: tuple[str, ...]

    def __init__(
        self, actor: str, verb: str, choices: Choices = (), optional: bool = False, implied: bool = False
    ) -> None:
        given = tuple(islice(choices, limits.CHOICES + 1))
        if isinstance(choices, Set):
            given = tuple(sorted(given, key=str))
        if isinstance(choices, str) or len(given) > limits.CHOICES or not (given or choices == ()):
            raise ValueError(f'"{verb}" needs a list of 1 to {limits.CHOICES:,} choices, not {choices!r:.40}')
        notes = tuple(map(str, cast("Mapping[Any, object]", choices).values())) if isinstance(choices, Mapping) else ()
        joined, words = _spelt_out(given)
        self.__attrs_init__(actor, verb, joined, optional, implied, words, notes)  # pyright: ignore

    def check(self, entry: Entry) -> None:
        if type(entry) is Chose and not entry.players and entry.words in (self.words or [()]):
            return
        said = " ".join([self.verb, *entry.words]) if type(entry) is Chose else self.verb
        raise Foul(
            f'{self.actor} cannot enter "{said}" now.', self._expected(entry.words if type(entry) is Chose else ())
        )

    def _expected(self, said: tuple[str, ...]) -> str:
        """If the first word is right, only what can follow that word."""
        rests = tuple(" ".join(words[1:]) for words in self.words if words[1:] and words[:1] == said[:1])
        if rests:
            return f'Expected after "{self.verb} {said[0]}": {_any_of(rests)}.'
        firsts = tuple(dict.fromkeys(words[0] for words in self.words if words))
        return f'Expected after "{self.verb}": {_any_of(firsts if len(self.choices) > MOST_LISTED else self.choices)}.'

    def picks(self) -> Sequence[Pick]:
        return self.words or [()]

    def moves(self) -> list[Chose]:
        return [Chose(self.actor, self.verb, words) for words in self.picks()]

    def features(self) -> list[Feature]:
        noted = zip(self.choices, self.notes, strict=True) if 0 < len(self.notes) <= _MOST_NOTES_SEEN else ()
        return [*super().features(), *(("note", choice, note) for choice, note in noted)]

    def json(self) -> dict[str, Any]:
        fields = super().json() | {"kind": "choose", "choices": list(self.choices)}
        if any(len(words) > 1 for words in self.words):
            fields["parts"] = list(map(list, self.words))
        return fields | {"notes": list(self.notes)} if self.notes else fields

    def widest(self, seen: Sequence[Any], decks: Decks) -> Offer:
        return Choose(ANYONE, self.verb, tuple(dict.fromkeys(words for offer in seen for words in offer.words)))


def _any_of(choices: tuple[str, ...]) -> str:
    count = len(choices)
    if count > MOST_LISTED and choices[0].isdigit():
        first = int(choices[0])
        if choices == tuple(map(str, range(first, first + count))):
            return f"a number from {first} to {choices[-1]}"
    if count > 3 * MOST_LISTED:
        return f"one of {count:,} choices, such as {choices[0]} or {choices[-1]}"
    return listed(choices, "or") or "nothing"


class Fact(Choose):
    """What the table reports in place of play, such as a score from a paper card.

    It is entered like a choice, but it is none: no bot takes it up, and no review judges it. Where nothing
    else is on offer, the game waits for it, so bots cannot play that game.
    """

    __slots__ = ()
    is_play = False

    def __init__(self, actor: str, verb: str, choices: Choices = ()) -> None:
        super().__init__(actor, verb, choices, optional=True)


class Presumed(Fact, Chance):
    """A fact that the table may leave out, such as the suit that was turned for trump. A simulation enters it at once.

    It then takes any of the first `likely` choices.
    """

    __slots__ = ("likely",)
    likely: int

    def __init__(self, actor: str, verb: str, choices: Choices = (), likely: int = 1) -> None:
        super().__init__(actor, verb, choices)
        object.__setattr__(self, "likely", likely)

    def outcome_count(self) -> int:
        return self.likely

    def outcomes(self) -> Sequence[tuple[Entry, float]]:
        return [(move, 1 / self.likely) for move in self.moves()[: self.likely]]

    def sample(self, round_number: int, luck: Luck) -> Entry:
        return self.moves()[int(luck.chance(round_number, self.actor, self.verb) * self.likely)]


def only_reported(title: str, advice: str = "") -> Refusal:
    """The refusal to simulate a game that waits for a fact."""
    why = f"{title} is recorded by the results that the table reports, so bots cannot play it or judge its choices."
    return Refusal("invalid", why, *filter(None, [advice]))


@lru_cache(maxsize=1024)
def _spelt_out(choices: tuple[Any, ...]) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    several = (cast("Sequence[object]", each) if isinstance(each, tuple) else (each,) for each in choices)
    words = tuple(tuple(map(str, each)) for each in several)
    return tuple(map(" ".join, words)), words


@frozen
class Order(Offer):
    """Every one of `players`, in some order."""

    optional = True
    is_play = False
    actor: str
    verb: str
    players: tuple[str, ...]

    def check(self, entry: Entry) -> None:
        if type(entry) is not Chose or entry.words or sorted(entry.players) != sorted(self.players):
            raise Foul("That is not a whole order.", f"Expected once each: {listed(self.players)}.")

    def random_entry(self, rng: Rng) -> Entry:
        return Chose(self.actor, self.verb, players=tuple(rng.sample(self.players, len(self.players))))

    def json(self) -> dict[str, Any]:
        return super().json() | {"kind": "order", "players": list(self.players)}
