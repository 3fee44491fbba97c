"""What rule code works with: the table, ways to await an entry, and ways to cause consequences."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from functools import lru_cache
from types import coroutine
from typing import Any, Literal, NamedTuple

from attrs import evolve

from ..events import (
    Called,
    Chose,
    Consequence,
    Counted,
    Drew,
    Ended,
    Entry,
    How,
    Marked,
    Moved,
    Placed,
    Rolled,
    RolledNamed,
    RoundBegun,
    Scored,
    Shown,
    Shuffled,
    Taken,
    TurnBegun,
    limits,
)
from ..projections import Item, Table
from .cards import PLAYING_CARDS, Pack
from .hands.dealing import Dealing
from .hands.stock import SECRET, SecretStock
from .offers import (
    ANY_CARD,
    NO_KINDS,
    DieKinds,
    Draw,
    Fact,
    NamedDice,
    Names,
    Offer,
    Pile,
    Roll,
    Show,
    Take,
    Throw,
    as_faces,
)

Offers = Callable[[], Sequence[Offer]]
"""Offers are awaited as a function, so that the referee can work them out again after a ruling."""
Dice = tuple[int, ...]

OUT = "out"
LEFT = "left"

# Events are immutable and mostly recur, and finding one again is four times quicker than making it.
_moved, _marked = lru_cache(4096, typed=True)(Moved), lru_cache(4096)(Marked)
_called, _turn_begun = lru_cache(4096)(Called), lru_cache(4096)(TurnBegun)


class Answer(NamedTuple):
    """The entry that answered an offer.

    `faces` are the dice rolled or taken, as numbers or as `NamedDice`, and `words` are the choice or the card.
    """

    actor: str
    verb: str
    faces: tuple[Any, ...] = ()
    words: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        if not self.words:
            raise ValueError(f'"{self.verb}" has no word after it: use .verb, or .faces for dice')
        return self.words[0]

    @property
    def number(self) -> int:
        return int(self.word)

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(int, self.words))


def _answer(entry: Entry, offers: Iterable[Offer]) -> Answer:
    if isinstance(entry, Rolled):
        return Answer(entry.actor, Roll.verb, entry.faces)
    if isinstance(entry, RolledNamed):
        return Answer(entry.actor, Throw.verb, NamedDice(entry.faces))
    if isinstance(entry, Drew):
        return Answer(entry.actor, Draw.verb, words=(entry.card,))
    assert isinstance(entry, Chose)
    offer = next((offer for offer in offers if offer.verb == entry.verb and offer.actor == entry.actor), None)
    if offer and (faces := offer.faces_of(entry)) is not None:
        return Answer(entry.actor, entry.verb, faces)
    return Answer(entry.actor, entry.verb, words=entry.words or entry.players)


class Play(Dealing):
    __slots__ = ("_decks", "_kinds", "_pack", "_secret", "caused", "is_fresh", "key", "table", "turn_is_cut")

    def __init__(
        self,
        table: Table,
        decks: Mapping[str, Sequence[str]],
        pack: Pack = PLAYING_CARDS,
        kinds: DieKinds = NO_KINDS,
        secret: SecretStock | None = None,
    ) -> None:
        self.table = table
        self.caused: list[Consequence] = []
        self.turn_is_cut = False
        self.key: object = None
        self.is_fresh = True
        """Whether this turn has had no entry yet."""
        self._decks = decks
        self._pack = pack
        self._kinds = kinds
        self._secret = secret

    @property
    def player(self) -> str:
        """Whose turn it is."""
        return self.table.turns.actor

    @coroutine
    def ask(self, offers: Offers, *, key: object = None) -> Generator[Offers, Any, Entry]:
        """Await an entry that answers one of the offers.

        `key` is everything that the rest of the turn depends on, besides the table and the offers. It lets a search see
        that rolling 2 and 3 leads to the same position as rolling 5.
        """
        self.key = key
        if not self._secret:
            return (yield (lambda: [*map(self._stocked, offers())]) if self._decks or self._kinds.sides else offers)
        made: list[Offer] = []

        def open_offers() -> Sequence[Offer]:
            made[:] = self._at_this_table(map(self._stocked, offers()))
            return made.copy()

        if (entry := (yield open_offers)) is None:
            raise ValueError("no card that is on offer can be in the hand: offer a Lack too, for when it has none")
        self._carry_out(entry, made)
        return entry

    @coroutine
    def ask_while_any(self, offers: Offers, *, key: object = None) -> Generator[Offers, Any, Entry | None]:
        """Like `ask`, but return None once nothing is on offer."""
        self.key = key
        return (yield offers)

    async def offer(self, *offers: Offer | Literal[False, 0] | None, key: object = None) -> Answer:
        """Await one of the offers. A false one is left out, so `points > 0 and Choose(...)` works."""
        made = [offer for offer in offers if offer]
        if not made:
            raise ValueError("nothing is on offer")
        return _answer(await self.ask(lambda: made, key=key), made)

    async def roll(self, actor: str, count: int = 1, sides: int = 6, *, key: object = None) -> Dice:
        offers = (Roll(actor, count, sides),)
        entry = await self.ask(lambda: offers, key=key)
        assert isinstance(entry, Rolled)
        return entry.faces

    async def throw(
        self, actor: str, dice: Names = (), draw: int = 0, cup: Names = (), *, key: object = None
    ) -> NamedDice:
        """Await one throw of these `named_dice`, and of `draw` more that come blind from the cup."""
        return NamedDice((await self.offer(Throw(actor, dice, draw, cup), key=key)).faces)

    async def roll_and_keep(
        self,
        actor: str,
        count: int,
        rolls: int,
        then: Callable[[Dice], Offer],
        *,
        key: object = None,
        instead: Fact | None = None,
    ) -> tuple[Dice, Answer]:
        """Await several rolls, with any dice kept between them, until the offer that `then` makes is answered.

        Return the dice, sorted, and that answer. The scribe may enter only the last dice, with `shows`. If the fact
        `instead` is entered, there are no dice. This supplies its own search keys if it opens the turn, or if it is
        given a `key` for what came before it.
        """
        key = () if key is None and self.is_fresh else key

        def stage(dice: Dice, left: int) -> object:
            return None if key is None else (dice, left, key)

        answer = await self.offer(Roll(actor, count), Show(actor, count), instead, key=stage((), rolls))
        if not answer.faces:
            return (), answer
        dice, left = tuple(sorted(answer.faces)), rolls - 1 if answer.verb == Roll.verb else 0
        while True:
            self.show("Dice", f"{left} more {'roll' if left == 1 else 'rolls'}" if left else "", dice)
            keep = Take(actor, "keep", dice, lambda kept: len(kept) < count)
            answer = await self.offer(left > 0 and keep, then(dice), key=stage(dice, left))
            if answer.verb != keep.verb:
                return dice, answer
            self.show("Dice", "kept" if answer.faces else "none kept", answer.faces)
            rolled = await self.roll(actor, count - len(answer.faces), key=stage(answer.faces, left))
            dice, left = tuple(sorted(answer.faces + rolled)), left - 1

    async def draw(self, actor: str, deck: str = "deck", *, key: object = None) -> str:
        return (await self.offer(Draw(actor, deck), key=key)).word

    def cards_left(self, deck: str = "deck") -> list[Any]:
        """List a deck's undrawn cards in the order of the rule set's `decks`, which is not the order of drawing.

        While some of its cards are in secret hands, those that are left can only be counted.
        """
        undrawn = self._undrawn(deck)
        return [SECRET] * (self.table.decks[deck].left or 0) if self._has_dealt(deck) else undrawn

    def _has_dealt(self, deck: str) -> bool:
        return self._secret is not None and self._secret.deck == deck and self.table.decks[deck].held > 0

    def _undrawn(self, deck: str) -> list[str]:
        if deck not in self._decks:
            raise ValueError(f'there is no deck "{deck}" in the decks of the rule set')
        if self._has_dealt(deck):
            return self._stock.unplaced(self.table.hands, self.table.drawn(deck))
        return list((Counter(self._decks[deck]) - Counter(self.table.drawn(deck))).elements())

    def _stocked(self, offer: Offer) -> Offer:
        if isinstance(offer, Throw):
            return offer.among(self._kinds)
        if not (isinstance(offer, Draw) and offer.stock is ANY_CARD):
            return offer
        left = self._undrawn(offer.deck)
        if not left or (self._has_dealt(offer.deck) and not self.cards_left(offer.deck)):
            raise ValueError(f'"{offer.deck}" has no card left to draw: shuffle it first')
        return evolve(offer, stock=Pile(offer.deck, tuple(left)), pack=self._pack)

    def cause(self, event: Consequence) -> None:
        self.table.apply(event)
        self.caused.append(event)

    def move(self, source: str, target: str, count: int, rule: str = "moved", how: How = "own") -> None:
        self.cause(_moved(source, target, count, how, rule))

    def score(self, who: str, points: int, rule: str = "scored") -> None:
        self.cause(Scored(who, points, rule))

    def count(self, who: str, counter: str, by: int = 1, rule: str = "counted") -> None:
        self.cause(Counted(who, counter, by, rule))

    def mark(self, who: str, mark: str, value: object = "yes", rule: str = "marked") -> None:
        """Set a mark. An empty value clears it."""
        self.cause(_marked(who, mark, str(value), rule))

    def knock_out(self, who: str, rule: str = "out") -> None:
        self.mark(who, OUT, "yes", rule)

    def shuffle(self, deck: str = "deck", rule: str = "shuffled") -> None:
        """Put every drawn card back."""
        self.cause(Shuffled(deck, rule))

    def put(self, who: str, track: str, item: str, place: int | None = None, rule: str = "placed") -> None:
        """Put an item last on a track, or at the place that is given. Place 1 is the first."""
        last = len(self.table.tracks.get(track, ())) + 1
        if place is not None and not 1 <= place <= last:
            raise ValueError(f'"{track}" has places 1 to {last}, not {place}')
        self.cause(Placed(who, track, place or last, item, rule))

    def take(self, track: str, place: int = 1, rule: str = "taken") -> Item:
        items = self.table.tracks.get(track, ())
        if not 1 <= place <= len(items):
            raise ValueError(f'"{track}" has nothing in place {place}')
        item = items[place - 1]
        self.cause(Taken(item.owner, track, place, item.name, rule))
        return item

    def call(self, who: str, rule: str, value: object = "") -> None:
        self.cause(_called(who, str(value), rule))

    def say(self, sentence: str) -> None:
        self.call("", "said", sentence)

    def show(self, label: str, text: object = "", faces: Iterable[int | str] = ()) -> None:
        """Show a line until the next turn, in place of any other with this label."""
        self.cause(Shown(label, str(text), as_faces(faces), "shown"))

    def begin_round(self) -> None:
        self.cause(RoundBegun(self.table.turns.next_round, "round"))

    def begin_turn(self, who: str, rule: str = "turn") -> None:
        self.cause(_turn_begun(who, rule))

    def next_player(self, order: Sequence[str]) -> None:
        """Begin the turn of the first player in this order who has not had one. If all have, begin a new round."""
        if not self.table.turns.has_begun or self.next_in(order) is None:
            self.begin_round()
        self.begin_turn(self.next_in(order) or order[0])

    def end(self, winners: Iterable[str], rule: str = "ended") -> None:
        self.cause(Ended((winners,) if isinstance(winners, str) else limits.as_tuple(winners), rule))

    def next_in(self, order: Iterable[str]) -> str | None:
        """Return the first player in this order who has not had a turn in this round."""
        taken = self.table.turns.taken
        for player in order:
            if not taken.get(player):
                return player
        return None
