"""Reading the entries on a refereed game's line, each against what is on offer just then."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from attrs import evolve

from ...events import TABLE, Chose, Drew, Entry, Refusal, Rolled, quoted
from ...rules import Choose, Draw, Foul, Offer, Order, Referee, Roll, RuleSet, Take
from ...rules.forms import Form
from .cursor import Cursor, spellings
from .faces import Faces

_TRANSFER = re.compile(r"[0-9]+ from ")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def _nth_die(number: int) -> str:
    return f"the {_ORDINALS[number - 1]} die" if number <= len(_ORDINALS) else f"die {number}"


@cache
def _verbs(rules: type[RuleSet]) -> tuple[str, ...]:
    verbs = rules.verbs()
    return (*verbs, *(alias for alias, verb in rules.aliases.items() if verb in verbs))


class Entries:
    def __init__(
        self, referee: Referee, cursor: Cursor, actor: str | None, ruling: str | None, enter: Callable[[Entry], None]
    ) -> None:
        self.referee = referee
        self.cursor = cursor
        self.actor = actor
        self.ruling = ruling
        self._enter = enter
        self._verbs = _verbs(type(referee.rules))
        self._is_first = True
        self._may_cut_in = True
        self._ruling_is_placed = False

    @staticmethod
    def could_start(rules: RuleSet, cursor: Cursor) -> bool:
        verbs, word = (*_verbs(type(rules)), *(form.verb for form in rules.forms)), cursor.peek()
        starts_a_verb = any(key.startswith(word) for verb in verbs for key in spellings(verb))
        return starts_a_verb or cursor.sees_faces() or cursor.sees_card()

    def read(self) -> None:
        while not self.cursor.done:
            self._read_one()

    def _read_one(self) -> None:
        cursor = self.cursor
        if "draw" in self._verbs and cursor.sees_card():
            verb = "draw"
        elif cursor.sees_faces():
            verb = "roll"
        else:
            verb = self._verb()
        if verb == "pass":
            self._offers()  # The turn before it may have ended without saying.
        if (verb not in self._verbs or cursor.sees(_TRANSFER)) and (forms := self._forms(verb)):
            return self._fill_in(forms[0])
        offer = self._offer(verb)
        match offer:
            case Roll():
                self._roll(offer)
            case Draw():
                self._submit(Drew(offer.actor, offer.deck, self._card()))
            case Choose():
                self._submit(Chose(offer.actor, verb, self._choice(offer)))
            case Take():
                faces = tuple(str(face) for group in cursor.faces() for face in group)
                self._submit(Chose(offer.actor, verb, faces or (cursor.name(("all", "none")) or "",)))
            case Order():
                self._submit(Chose(offer.actor, verb, players=cursor.names(offer.players)))
        return None

    def _forms(self, verb: str) -> list[Form]:
        return [form for form in self.referee.rules.forms if form.verb == verb]

    def _verb(self) -> str:
        """A verb in full, or else the start of one: first of those on offer, then of any."""
        cursor, rulings = self.cursor, [form.verb for form in self.referee.rules.forms]
        verb, aliases = cursor.whole((*self._verbs, *rulings)), self.referee.rules.aliases
        if verb is None:
            starts = [verb for verb in self._verbs if any(key.startswith(cursor.peek()) for key in spellings(verb))]
            offered = {offer.verb for offer in self._offers()} if starts else set[str]()
            verb = cursor.start_of([verb for verb in starts if aliases.get(verb, verb) in offered])
            if self.ruling is not None:
                verb = verb or cursor.start_of(rulings)
            verb = verb or cursor.start_of(starts)
        if verb is None:
            refusal = Refusal("unreadable", f"Cannot read {quoted(cursor.peek())}.", self.referee.expected())
            if cursor.peek() == "note":
                refusal.advice.append('A note takes a line of its own: "table: note TEXT".')
            raise refusal
        return aliases.get(verb, verb)

    def _offers(self) -> Sequence[Offer]:
        """What the line's actor could enter. Only the line's first entry may be out of turn."""
        referee, actor = self.referee, self.actor
        if actor is None:
            return referee.offers
        own = [offer for offer in referee.offers if offer.actor == actor]
        implied = [offer for offer in referee.offers if isinstance(offer, Choose) and offer.implied]
        if own or not self._may_cut_in:
            return own
        if not (implied and self._is_first):
            return referee.offers_out_of_turn(actor)
        not_yet, self._is_first = Foul(f"It is not {actor}'s turn.", referee.expected()), False
        self._enter(implied[0].entries()[-1])
        if not (offers := self._offers()):
            raise not_yet
        return offers

    def _offer(self, verb: str, after: str = "an earlier entry") -> Offer:
        for offer in self._offers():
            if offer.verb == verb:
                return offer
        if not self._may_cut_in and self.actor in self.referee.rules.players and self._turn_has_passed():
            why = f"{self.actor}'s turn ended with {after} on this line."
            raise Foul(why, self.referee.expected(), "A turn out of order takes a line of its own.")
        needed = [offer.actor for offer in self.referee.offers if not offer.optional]
        raise self.referee.not_now(self.actor or next(iter(needed), TABLE), verb)

    def _turn_has_passed(self) -> bool:
        turns = self.referee.table.turns
        return self.referee.turn_is_fresh and not turns.over and turns.actor not in ("", self.actor)

    def _submit(self, entry: Rolled | Drew | Chose, more: bool = False) -> None:
        """Enter one entry. The line's `!` goes to those that need it, or else to the last."""
        self._is_first = self._may_cut_in = False
        if self.ruling is None:
            return self._enter(entry)
        if more or not self.cursor.done or self._ruling_is_placed:
            try:
                return self._enter(entry)
            except Foul as foul:
                if not foul.excuse:
                    raise
        self._ruling_is_placed = True
        return self._enter(evolve(entry, ruling=self.ruling))

    def _roll(self, offer: Roll) -> None:
        """Deal a run of faces out to the rolls that are awaited, one after another."""
        faces = Faces(self.cursor, offer, self.actor, self.ruling)
        if not (faces.left or faces.short or self.cursor.done):
            raise Refusal("unreadable", f"{quoted(self.cursor.peek())} is not a die's face.", self.referee.expected())
        # When faces spill out of a roll of several dice and then do not fit, a miscount is the likelier fault.
        spilled: tuple[Roll, Rolled] | None = None
        while True:
            unsplit, roll = faces.all_left(offer), faces.deal(offer)
            try:
                self._submit(roll, more=bool(faces.left))
                if not faces.left:
                    return
                spilled = (offer, unsplit) if offer.count > 1 or offer.pool else None
                following = self._offer("roll", after=_nth_die(faces.dealt))
            except Foul:
                if spilled:
                    spilled[0].check(spilled[1])
                raise
            assert isinstance(following, Roll)
            offer = following

    def _card(self) -> str:
        if card := self.cursor.card():
            return card
        expected = f"Expected {self.referee.rules.pack.expected}."
        raise Refusal("unreadable", f"{quoted(self.cursor.peek())} is not a card.", expected)

    def _choice(self, offer: Choose) -> tuple[str, ...]:
        cursor = self.cursor
        if not offer.choices or cursor.done:
            return offer.choices if len(offer.choices) == 1 else ()
        return (cursor.name(offer.choices, self.referee.rules.everyone) or cursor.word(),)

    def _fill_in(self, form: Form) -> None:
        referee = self.referee
        actor = self.actor or (referee.table.turns.actor if form.verb == "pass" else TABLE)
        if not form.is_open_to(actor, referee.rules.players):
            who = "table" if form.by == "table" else "PLAYER"
            raise Foul(f'{actor or TABLE} cannot enter "{form.verb}".', f"Expected: {who}: {form.shape()} !")
        if form.lists_players:
            return self._submit(Chose(actor, form.verb, players=self.cursor.names(referee.rules.players)))
        return self._submit(Chose(actor, form.verb, form.words(form.read(self.cursor.rest()))))
