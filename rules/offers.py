"""What may be entered next. Legality is written once, here.

Offers drive the reading of a line, refusals, completion at the prompt, the page's buttons and the bots.
"""

from collections.abc import Iterable
from typing import ClassVar, Literal, NamedTuple, Protocol

from attrs import frozen

from ..events import Chose, Drew, Entry, Noted, Refusal, Rolled, Threw, limits
from ..projections.decks import UNSEEN
from .cards import PLAYING_CARDS, Pack
from .dice import kind_of

ANYONE = ""
ANY_NUMBER = 0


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

    A roll of a whole `pool` may be written short, and `!` waives its count. It waives that of a `loose`
    roll too. If only one face matters, `only` names it.
    With `ANY_NUMBER` as the count, the dice may also be of any size. With `any_kind` it takes a `Threw` too.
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

    def wanted(self) -> str:
        what = f"a d{self.sides}" if self.sides != 6 else dice(self.count) if self.count else "any dice"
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
            raise Foul(why)
        if entry.ruling is None:
            raise Foul(why, excuse="miscounted", pool=entry.actor if self.pool else "")


class Stock(Protocol):
    """The cards that a deck can give just now."""

    def fault(self, card: str) -> Foul | None: ...

    def pick(self, chance: float) -> str:
        """The card that a uniform number in [0, 1) draws."""
        ...


class AnyCard:
    """The stock of a deck about which nothing is known."""

    def fault(self, card: str) -> Foul | None:
        return None

    def pick(self, chance: float) -> str:
        return UNSEEN


@frozen
class Draw:
    verb: ClassVar[Literal["draw"]] = "draw"
    actor: str
    deck: str
    stock: Stock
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


@frozen
class Choose:
    """A verb, with one of `choices` after it if there are any.

    An `optional` offer may be passed by. An `implied` one goes without saying, with its last choice,
    when the next line names the next actor.
    """

    actor: str
    verb: str
    choices: tuple[str, ...] = ()
    optional: bool = False
    implied: bool = False

    def entries(self) -> list[Chose]:
        return [Chose(self.actor, self.verb, (word,)) for word in self.choices] or [Chose(self.actor, self.verb)]

    def check(self, entry: Entry) -> None:
        if type(entry) is Chose and not entry.players:
            words = entry.words
            if (len(words) == 1 and words[0] in self.choices) if self.choices else not words:
                return
        said = " ".join([self.verb, *entry.words]) if type(entry) is Chose else self.verb
        after = listed(self.choices, "or") or "nothing"
        raise Foul(f'{self.actor} cannot enter "{said}" now.', f'Expected after "{self.verb}": {after}.')


@frozen
class Take:
    """Any of the dice that show `faces`: their faces, or `all`, or `none`."""

    optional: ClassVar[bool] = False
    actor: str
    verb: str
    faces: tuple[int, ...]

    def entry(self, faces: Iterable[int]) -> Chose:
        return Chose(self.actor, self.verb, tuple(map(str, faces)) or ("none",))

    @staticmethod
    def chosen(entry: Chose, faces: Iterable[int]) -> list[int]:
        if entry.words == ("all",):
            return list(faces)
        return [int(word) for word in entry.words if word != "none"]

    def check(self, entry: Entry) -> None:
        if type(entry) is Chose and entry.words and not entry.players:
            words, there = entry.words, list(map(str, self.faces))
            if words in (("all",), ("none",)) or all(words.count(word) <= there.count(word) for word in set(words)):
                return
        some = f"any of {' '.join(map(str, self.faces))}, or " if self.faces else ""
        raise Foul(f"{self.actor} cannot {self.verb} those dice.", f"Expected {some}all or none.")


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


Offer = Roll | Draw | Choose | Take | Order


class Possible(NamedTuple):
    """An offer at its widest, made to `ANYONE`. If it can be open to several actors at once, `actors` lists them."""

    offer: Offer
    actors: tuple[str, ...] = ()


_VERBS: dict[type, str] = {Rolled: Roll.verb, Threw: Roll.verb, Drew: Draw.verb, Noted: "note"}


def verb_of(entry: Entry) -> str:
    return entry.verb if isinstance(entry, Chose) else _VERBS[type(entry)]
