"""What rule code may do with secret hands. These are methods of `Play`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from ...events import Called, Chose, Consequence, Entry, Gathered, Lacked, Laid, Passed, Seen, Shuffled
from ...projections import Table
from ...projections.decks import UNSEEN
from ...projections.hands import Broken, HandEvent
from ..offers import Card, Lack, Offer, OfHand, Outcome, Reveal
from ..offers.hand import REVOKE, as_cards
from .stock import HOLDS, PEEK, SECRET, SecretStock

DECK = "deck"
DISPROVED = "disproved"


def finding_in_words(broken: Broken) -> str:
    event = broken.claim.event
    deed = f'"{event.entry}"' if event.entry else "an earlier entry"
    fault = f"was a {REVOKE}" if event.rule == REVOKE else "broke the rules"
    return f"{event.who} had {broken.card}, so {deed} {fault}"


class Dealing:
    __slots__ = ()

    table: Table
    _secret: SecretStock | None

    def cause(self, event: Consequence) -> None:
        raise NotImplementedError

    async def offer(self, *offers: Offer) -> Any:
        raise NotImplementedError

    @property
    def _stock(self) -> SecretStock:
        if self._secret is None:
            raise ValueError('the rule set has no hands: give it secret_deck = "deck", or secret_dice = 6')
        return self._secret

    def _as_read(self, cards: Iterable[str]) -> list[Any]:
        """Rules get dice as numbers."""
        return list(cards) if self._stock.deck else list(map(int, cards))

    def _learn(self, event: HandEvent) -> None:
        """Cause an event, and tell the table if it shows that a rule was broken."""
        before = len(self.table.hands.broken)
        self.cause(event)
        for broken in self.table.hands.broken[before:]:
            self.cause(Called(broken.claim.event.who, finding_in_words(broken), DISPROVED))

    def deal(self, who: str, count: int = 1, rule: str = "hands") -> None:
        """Add cards to a hand unseen, or dice under a cup."""
        deck = self._stock.deck
        if not who or count < 0:
            raise ValueError(f"cannot deal {count} to {who!r}")
        if deck and count > (left := self.table.decks[deck].left or 0):
            raise ValueError(f'"{deck}" has {left} left, which is too few to deal {count}')
        if count:
            self.cause(Passed("", who, deck, count, (), rule))

    def hand(self, who: str) -> list[Any]:
        """A holder's cards. Those that not everyone has seen can only be counted."""
        count = self.table.hands.count(who)
        is_all_secret = not any(type(event) is Seen and not event.by for event in self.table.hands.history)
        known = [] if is_all_secret else self._as_read(self.table.hands.seen_by(None).cards(who))
        return known + [SECRET] * (count - len(known))

    def lacks(self, who: str, cards: Iterable[object], rule: str = "claimed") -> None:
        """Everyone now knows that a hand has none of these. If it later proves to, that is a finding."""
        if lacked := as_cards(cards):
            self._learn(Lacked(who, lacked, "", rule))

    def peek(self, who: str, by: str) -> None:
        """One player looks at another's whole hand."""
        if not by:
            raise ValueError("a peek is by one player: await play.reveal to show everyone")
        self.cause(Seen(who, by, (), PEEK))

    def pass_hand(self, source: str, target: str, rule: str = "hands") -> None:
        """A whole hand goes face down to another holder, or to "deck"."""
        if count := self.table.hands.count(source):
            self.cause(Passed(source, "" if target == DECK else target, self._stock.deck, count, (), rule))

    def swap_hands(self, one: str, other: str, rule: str = "hands") -> None:
        aside = f"{one}, {other}"  # No name has a comma.
        for source, target in ((one, aside), (other, one), (aside, other)):
            self.pass_hand(source, target, rule)

    def gather(self, rule: str = "hands") -> None:
        """Take every hand back, and every card that was played, for a new deal."""
        self.cause(Gathered(rule))
        if self._stock.deck and self.table.drawn(self._stock.deck):
            self.cause(Shuffled(self._stock.deck, rule))

    async def _revealed(self, players: Iterable[str]) -> dict[str, Sequence[str]]:
        known = self.table.hands.seen_by(None)
        hands: dict[str, Sequence[str]] = {who: known.cards(who) for who in players}
        hidden = [who for who, cards in hands.items() if len(cards) < self.table.hands.count(who)]
        while hidden:
            shown = await self.offer(*map(Reveal, hidden))
            hands[shown.actor] = shown.words
            hidden.remove(shown.actor)
        return hands

    async def reveal(self, who: str, discard: bool = False) -> list[Any]:
        """Await a whole hand, face up. A hand that everyone knows already needs no entry."""
        cards = (await self._revealed([who]))[who]
        if cards and discard:
            self.cause(Laid(who, self._stock.deck, tuple(cards), "hands"))
        return self._as_read(cards)

    async def reveal_all(self, players: Iterable[str]) -> dict[str, list[Any]]:
        """Await several hands that are shown together, so that they may be entered in any order."""
        return {who: self._as_read(cards) for who, cards in (await self._revealed(players)).items()}

    async def has(self, who: str, card: object) -> bool:
        """Await a player's "yes" or "no" to whether they hold a card."""
        denial = Lack(who, "no", [card], remark=f"does {who} hold {card}?")
        return (await self.offer(Card(who, "yes", [card], show=True), denial)).verb == "yes"

    async def outcome(self, actor: str, verb: str, choices: Iterable[object], truth: Callable[..., object]) -> str:
        """Await what the players report of hands that stay secret. `truth` is given the hands, for simulations."""
        allowed = as_cards(choices)

        def checked(hands: Mapping[str, Sequence[str]]) -> str:
            found = str(truth({who: self._as_read(cards) for who, cards in hands.items()}))
            if found not in allowed:
                raise ValueError(f'"{verb}" came to {found!r}, which is not one of its choices')
            return found

        return (await self.offer(Outcome(actor, verb, allowed, checked))).word

    def note_cards(self, who: str, cards: Sequence[str]) -> None:
        """Enter a `holds`."""
        self._stock.check(self.table, who, cards)
        self._learn(Seen(who, who, tuple(cards), HOLDS))

    def _at_this_table(self, offers: Iterable[Offer]) -> list[Offer]:
        filled = (evolve(o, table=self.table, stock=self._stock) if isinstance(o, OfHand) else o for o in offers)
        return [offer for offer in filled if not isinstance(offer, OfHand) or offer.is_open()]

    def _carry_out(self, entry: Entry, offers: Iterable[Offer]) -> None:
        """Move the cards that an entry names."""
        if not isinstance(entry, Chose):
            return
        who, cards, deck = entry.actor, entry.words, self._stock.deck
        alike = (offer for offer in offers if offer.verb == entry.verb)
        offer = next((o for o in alike if o.actor == who or (isinstance(o, Card) and who in o.early)), None)
        if isinstance(offer, Lack):
            self._learn(Lacked(who, offer.cards, offer.verb, "claimed"))
        elif isinstance(offer, Reveal):
            self._learn(Seen(who, "", cards, "hands"))
        elif isinstance(offer, Card) and offer.show:
            self._learn(Seen(who, offer.to or "", cards, "hands"))
        elif isinstance(offer, Card) and offer.to:
            named = () if cards == (UNSEEN,) else cards
            self._learn(Passed(who, "" if offer.to == DECK else offer.to, deck, 1, named, "hands"))
        elif isinstance(offer, Card):
            self._learn(Laid(who, deck, cards, "hands"))
            for rule, lacked in offer.claims(cards[0]).items():
                self._learn(Lacked(who, lacked, f"{offer.verb} {cards[0]}", rule))
