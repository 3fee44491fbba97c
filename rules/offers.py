"""What may be entered next. Legality is written once, here.

Offers drive the reading of a line, refusals, completion at the prompt, the page's buttons and the bots.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import islice, product
from math import prod
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, cast

from attrs import field, frozen

from ..events import Chose, Drew, Entry, Noted, Refusal, Rolled, Threw, limits
from ..projections.decks import UNSEEN
from .cards import PLAYING_CARDS, Pack
from .dice import kind_of

ANYONE = ""
ANY_NUMBER = 0
MISCOUNTED = "miscounted"
_LISTED = 12
_A_FEW_DICE = 12


class Foul(Refusal):
    """An entry that the rules forbid.

    With an `excuse`, a ruling can let it stand. `pool` names the pool whose size is in question.
    """

    def __init__(self, why: str, *advice: str, excuse: str = "", pool: str = "") -> None:
        super().__init__("illegal", why, *advice)
        self.excuse = excuse
        self.pool = pool


def dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = [*words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def as_faces(faces: Iterable[int]) -> tuple[int, ...]:
    return limits.as_tuple(faces)


def _check_throw(throw: Threw) -> None:
    limits.within(sum(handful.count for handful in throw.dice), limits.DICE, "dice a roll")
    for handful in throw.dice:
        kind, total = kind_of(handful), handful.total
        if not kind.faces or handful.count < 1 or len(handful.faces) != (handful.count if total is None else 0):
            raise Foul(f"{kind} cannot be rolled.", "Expected dice with a total, or with a face each.")
        if total is not None and total not in kind.totals:
            advice = f"Expected {kind.totals[0]} to {kind.totals[-1]}, or faces with spaces between them."
            raise Foul(f"{kind} cannot total {total}.", advice)
        for face in handful.faces:
            if face is not None and face not in kind.faces:
                raise Foul(f"A {kind.die} has no {face}.", f"Expected faces from {kind.faces[0]} to {kind.faces[-1]}.")


@frozen
class Roll:
    """So many dice in one entry.

    A `loose` roll can use any number of dice, so `!` waives its count. So can the roll of a whole `pool`, which may
    also be written short. Any other roll always has `count` dice. If only one face matters, `only` names it.
    With no referee, `ANYONE` may roll `ANY_NUMBER` of dice of any size, and with `any_kind` a `Threw` too.
    """

    verb: ClassVar[Literal["roll"]] = "roll"
    optional: ClassVar[bool] = False
    actor: str
    count: int = 1
    sides: int = 6
    pool: bool = False
    only: int = 0
    remark: str = ""
    loose: bool = False
    any_kind: bool = False

    def __attrs_post_init__(self) -> None:
        if self.actor != ANYONE and not (type(self.count) is int and 0 < self.count <= limits.DICE and self.sides > 1):
            raise ValueError(
                f"a roll takes 1 to {limits.DICE:,} dice of 2 sides or more, not {self.count!r}d{self.sides}"
            )

    def wanted(self) -> str:
        if self.sides == 6:
            what = dice(self.count) if self.count else "any dice"
        else:
            what = f"{self.count}d{self.sides}" if self.count > 1 else f"a d{self.sides}"
        return f"{what} ({self.remark})" if self.remark else what

    def check(self, entry: Entry) -> None:
        if type(entry) is not Rolled or (self.count and entry.sides != self.sides):
            if type(entry) is Threw and self.any_kind:
                return _check_throw(entry)
            raise Foul(f"{entry.actor} rolls {self.wanted()} here.")
        for face in entry.faces:
            if not 0 < face <= entry.sides:
                raise Foul(f"A d{entry.sides} has no {face}.", f"Expected faces from 1 to {entry.sides}.")
        count = len(entry.faces)
        if count != self.count or entry.short:
            self._check_count(entry, count)
        return None

    def _check_count(self, entry: Rolled, count: int) -> None:
        limits.within(count, limits.DICE, "dice a roll")
        if entry.short and not self.pool:
            raise Foul('This roll cannot be written short with "...".', "Expected every face.")
        if not (count or entry.short):
            raise Foul("The roll has no faces.", f"Expected: {entry.actor} rolls {self.wanted()}.")
        if self.count == ANY_NUMBER or (entry.short and count <= self.count):
            return
        why = f"{entry.actor} rolls {self.wanted()} here, not {count}."
        if not (self.pool or self.loose):
            missing = f"The game cannot go on with fewer: roll {dice(self.count - count)} more, and enter them all."
            raise Foul(why, *([missing] if count < self.count and entry.ruling is not None else []))
        if entry.ruling is None:
            raise Foul(why, excuse=MISCOUNTED, pool=entry.actor if self.pool else "")


class Stock(Protocol):
    """The cards that a deck can give just now."""

    def fault(self, card: str) -> Foul | None: ...

    def pick(self, chance: float) -> str:
        """The card that a uniform number in [0, 1) draws."""
        ...

    def chances(self) -> Mapping[str, float]: ...


class AnyCard:
    """The stock of a deck about which nothing is known."""

    def fault(self, card: str) -> Foul | None:
        return None

    def pick(self, chance: float) -> str:
        return UNSEEN

    def chances(self) -> Mapping[str, float]:
        return {UNSEEN: 1.0}


@frozen
class Pile:
    """The stock of a deck whose cards are all known: those that are `left` are equally likely."""

    deck: str
    left: tuple[str, ...]

    def fault(self, card: str) -> Foul | None:
        if card in self.left:
            return None
        return Foul(f"{card} is not left in the {self.deck}.", excuse="" if card == UNSEEN else "reshuffled")

    def pick(self, chance: float) -> str:
        return self.left[int(chance * len(self.left))]

    def chances(self) -> Mapping[str, float]:
        return {card: count / len(self.left) for card, count in Counter(self.left).items()}


ANY_CARD = AnyCard()


@frozen
class Draw:
    """A card from a deck. For one of a rule set's `decks`, the stock and the pack are filled in."""

    verb: ClassVar[Literal["draw"]] = "draw"
    actor: str
    deck: str = "deck"
    stock: Stock = ANY_CARD
    optional: bool = False
    pack: Pack = PLAYING_CARDS

    def cards(self) -> list[str]:
        """Those that could come up, with `?` last if the card may go unnoted."""
        return [card for card in (*self.pack.suited, *self.pack.others, UNSEEN) if self.stock.fault(card) is None]

    def check(self, entry: Entry) -> None:
        if type(entry) is not Drew or entry.deck != self.deck:
            raise Foul(f"{entry.actor} draws from the {self.deck} deck here.")
        foul = self.stock.fault(entry.card)
        if foul and not (foul.excuse and entry.ruling is not None):
            raise foul


Choices = Iterable[str | int | tuple[str | int, ...]]


@frozen(init=False)
class Choose:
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

    def entries(self) -> list[Chose]:
        return [Chose(self.actor, self.verb, words) for words in self.words or [()]]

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
        return f'Expected after "{self.verb}": {_any_of(firsts if len(self.choices) > _LISTED else self.choices)}.'


def _any_of(choices: tuple[str, ...]) -> str:
    count = len(choices)
    if count > _LISTED and choices[0].isdigit():
        first = int(choices[0])
        if choices == tuple(map(str, range(first, first + count))):
            return f"a number from {first} to {choices[-1]}"
    if count > 3 * _LISTED:
        return f"one of {count:,} choices, such as {choices[0]} or {choices[-1]}"
    return listed(choices, "or") or "nothing"


class Fact(Choose):
    """What the table reports in place of play, such as a score from a paper card.

    It is entered like a choice, but it is none: no bot takes it up, and no review judges it.
    """

    __slots__ = ()

    def __init__(self, actor: str, verb: str, choices: Choices = ()) -> None:
        super().__init__(actor, verb, choices, optional=True)


@lru_cache(maxsize=1024)
def _spelt_out(choices: tuple[Any, ...]) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    several = (cast("Sequence[object]", each) if isinstance(each, tuple) else (each,) for each in choices)
    words = tuple(tuple(map(str, each)) for each in several)
    return tuple(map(" ".join, words)), words


def _handfuls(faces: tuple[int, ...]) -> list[tuple[int, ...]]:
    counts = sorted(Counter(faces).items())
    limits.within(prod(count + 1 for _, count in counts), limits.HANDFULS, "different handfuls to take")
    return [
        tuple(face for (face, _), taken in zip(counts, handful, strict=True) for _ in range(taken))
        for handful in product(*(range(count, -1, -1) for _, count in counts))
    ]


_handfuls_of_a_few = lru_cache(maxsize=4096)(_handfuls)


@frozen
class Take:
    """Some of the dice that show `faces`: their faces, or `all`, or `none`.

    `legal` is asked about a handful, lowest face first. `implied` has a verb and a handful: if the table enters
    that verb here, the handful was taken without saying.
    """

    optional: ClassVar[bool] = False
    actor: str
    verb: str
    faces: tuple[int, ...] = field(converter=as_faces)
    legal: Callable[[tuple[int, ...]], object] | None = field(default=None, eq=False)
    implied: tuple[str, tuple[int, ...]] | None = None
    remark: str = ""

    def entry(self, faces: Iterable[int]) -> Chose:
        return Chose(self.actor, self.verb, tuple(map(str, faces)) or ("none",))

    def _every_handful(self) -> list[tuple[int, ...]]:
        return (_handfuls_of_a_few if len(self.faces) <= _A_FEW_DICE else _handfuls)(tuple(sorted(self.faces)))

    def handfuls(self) -> list[tuple[int, ...]]:
        """Every different one that is legal, from all of the dice down to none."""
        every = self._every_handful()
        return list(filter(self.legal, every)) if self.legal else every

    @staticmethod
    def chosen(entry: Chose, faces: Iterable[int]) -> list[int]:
        if entry.words == ("all",):
            return list(faces)
        return [int(word) for word in entry.words if word != "none"]

    def check(self, entry: Entry) -> None:
        if type(entry) is Chose and entry.words and not entry.players:
            words, there = entry.words, list(map(str, self.faces))
            is_there = words in (("all",), ("none",)) or all(words.count(w) <= there.count(w) for w in set(words))
            if is_there and (not self.legal or self.legal(tuple(sorted(self.chosen(entry, self.faces))))):
                return
        raise Foul(f"{self.actor} cannot {self.verb} those dice.", f"Expected {self._wanted()}.")

    def _wanted(self) -> str:
        there = " ".join(map(str, self.faces))
        if not self.legal:
            return f"any of {there}, or all or none" if there else "all or none"
        legal = self.handfuls()
        allowed = set(legal)
        barred = [handful for handful in self._every_handful() if handful not in allowed]
        texts = [" ".join(map(str, handful)) or "none" for handful in min(legal, barred, key=len)]
        if barred == [tuple(sorted(self.faces))]:
            return f"some of {there}, or none, but not all"
        if len(texts) > _LISTED:
            texts[_LISTED:] = ["others"]
        if len(legal) <= len(barred):
            return listed(texts, "or")
        return f"any of {there}" + (f", but not {listed(texts, 'or')}" if texts else "")


@frozen
class Show:
    """The dice that a turn ended with, in place of its rolls. It is no roll, and no choice."""

    verb: ClassVar[Literal["shows"]] = "shows"
    optional: ClassVar[bool] = True
    actor: str
    count: int
    sides: int = 6

    def check(self, entry: Entry) -> None:
        faces = [str(face) for face in range(1, self.sides + 1)]
        words = entry.words if type(entry) is Chose and not entry.players else ()
        if len(words) != self.count:
            raise Foul(f"{self.actor} shows {dice(self.count)} here, not {len(words)}.")
        for word in words:
            if word not in faces:
                raise Foul(f"A d{self.sides} has no {word}.", f"Expected faces from 1 to {self.sides}.")


@frozen
class Order:
    """Every one of `players`, in some order."""

    optional: ClassVar[bool] = True
    actor: str
    verb: str
    players: tuple[str, ...]

    def check(self, entry: Entry) -> None:
        if type(entry) is not Chose or entry.words or sorted(entry.players) != sorted(self.players):
            raise Foul("That is not a whole order.", f"Expected once each: {listed(self.players)}.")


Offer = Roll | Draw | Choose | Take | Show | Order


class Possible(NamedTuple):
    """An offer at its widest, made to `ANYONE`. If it can be open to several actors at once, `actors` lists them."""

    offer: Offer
    actors: tuple[str, ...] = ()


_VERBS: dict[type, str] = {Rolled: Roll.verb, Threw: Roll.verb, Drew: Draw.verb, Noted: "note"}


def verb_of(entry: Entry) -> str:
    return entry.verb if isinstance(entry, Chose) else _VERBS[type(entry)]
