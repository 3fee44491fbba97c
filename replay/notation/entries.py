"""Reading the entries on a refereed game's line, each against what is on offer just then."""

import re
from collections.abc import Callable, Sequence

from attrs import evolve

from ...events import TABLE, Chose, Drew, Entry, Refusal, Rolled, RolledNamed, quoted
from ...projections.decks import UNSEEN
from ...rules import Choose, Draw, Figures, Order, Roll, RuleSet, Take, Throw
from ...rules.cursor import Cursor, spellings
from ...rules.forms import Form
from ...rules.hands.stock import HOLDS
from ...rules.offers import MISCOUNTED, Card, Foul, Offer, Outcome, Reveal, Show
from ...rules.offers.hand import for_its_holder
from ...rules.reader import Reader
from ...rules.referee import Referee
from ...rules.wording import listed
from ..rulebooks.sampling import every_offer, verbs_seen
from .faces import Faces
from .named_faces import read_taken, read_throw, sees_named_dice

_TRANSFER = re.compile(r"[0-9]+ from ")
_LONE_NUMBER = re.compile(r"[0-9]{1,9}(?:$|[ ,]+(?![ ,0-9⚀-⚅.-]))")
_FIGURE = re.compile(r"[-+]?[0-9]{1,9}(?=$|[ ,])")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def _nth_die(number: int) -> str:
    return f"the {_ORDINALS[number - 1]} die" if number <= len(_ORDINALS) else f"die {number}"


def _with_aliases(verbs: Sequence[str], rules: RuleSet) -> tuple[str, ...]:
    return (*verbs, *(alias for alias, verb in rules.aliases.items() if verb in verbs))


def _following(offer: Offer, words: tuple[str, ...]) -> list[str]:
    """The words that can come next in a choice that starts with these."""
    done = len(words)
    return list(dict.fromkeys(each[done] for each in offer.picks() if each[:done] == words and each[done:]))


def _is_mid_turn_with_no_roll(referee: Referee) -> bool:
    return bool(referee.offers) and not (referee.turn_is_fresh or any(type(each) is Roll for each in referee.offers))


class OfferReader(Reader):
    """The reader of any rule set that has none of its own."""

    def read(self, actors: Sequence[str], text: str, ruling: str | None) -> None:
        self.start = self.referee.bookmark()
        cursor = Cursor(text, self.referee.rules.pack, self.pick)
        entries = _Entries(self.referee, cursor, actors[0] if actors else None, ruling, self.enter)
        entries.read()
        self.implied = entries.implied

    def could_be_an_entry(self, line: str) -> bool:
        referee, cursor = self.referee, Cursor(line, self.referee.rules.pack, lambda _: 0)
        verbs = (*_with_aliases(referee.verbs(), referee.rules), *(form.verb for form in referee.rules.forms))
        starts_a_verb = any(key.startswith(cursor.peek()) for verb in verbs for key in spellings(verb))
        starts_dice = cursor.sees_faces() or sees_named_dice(cursor, referee.rules.die_kinds, ())
        return starts_a_verb or starts_dice or cursor.sees_card()


def reader_of(rules: RuleSet) -> type[Reader]:
    return rules.line_reader or OfferReader


class _Entries:
    def __init__(
        self, referee: Referee, cursor: Cursor, actor: str | None, ruling: str | None, enter: Callable[[Entry], None]
    ) -> None:
        self.referee = referee
        self.cursor = cursor
        self.actor = actor
        self.ruling = ruling
        self.implied: list[Entry] = []
        """The handfuls that the line took without naming them."""
        self._enter = enter
        self._is_first = True
        self._may_cut_in = True
        self._ruling_is_placed = False

    def read(self) -> None:
        while not self.cursor.done:
            self._read_one()

    def _read_one(self) -> None:
        cursor = self.cursor
        verb = self._unsaid_verb() or self._verb()
        if verb == "pass":
            self._offers()  # The turn before it may have ended without saying.
        if (forms := self._forms(verb)) and self._is_meant(forms[0]):
            return self._fill_in(forms[0])
        offer = self._offer(verb)
        match offer:
            case Roll():
                self._roll(offer)
            case Draw():
                self._submit(Drew(offer.actor, offer.deck, self._card()))
            case Throw():
                self._submit(read_throw(cursor, offer, self._every_verb()))
            case Take() if offer.has_names:
                words = read_taken(cursor, offer, self.referee.rules.die_kinds, self._every_verb())
                self._submit(Chose(offer.actor, verb, words))
            case Take():
                faces = self._faces(max(offer.faces, default=0))
                self._submit(Chose(offer.actor, verb, faces or (cursor.name(("all", "none")) or "",)))
            case Show():
                self._submit(Chose(offer.actor, verb, self._faces(offer.sides)))
            case Figures():
                self._submit(Chose(offer.actor, verb, self._figures()))
            case Card() | Reveal():
                cards = self._held(offer.table.hands.count(offer.actor) if isinstance(offer, Reveal) else 1)
                only = offer.cards() if isinstance(offer, Card) and not offer.to else ()
                unsaid = (UNSEEN,) if isinstance(offer, Card) and offer.to else (*only,) * (len(only) == 1)
                self._submit(Chose(offer.actor, verb, cards or unsaid))
            case Order():
                self._submit(Chose(offer.actor, verb, players=cursor.names(offer.players)))
            case _:
                choice = Chose(offer.actor, verb, self._choice(offer))
                self._read_score(offer, choice)
                self._submit(choice)
        return None

    def _faces(self, highest: int) -> tuple[str, ...]:
        return tuple(str(face) for group in self.cursor.faces(run_together=highest < 10) for face in group)

    def _held(self, most: int) -> tuple[str, ...]:
        """Cards, or dice, of a secret hand."""
        cursor, stock, cards = self.cursor, self.referee.rules.secret_stock, list[str]()
        assert stock
        while len(cards) < most and not cursor.done:
            if cursor.peek() == UNSEEN:
                cards.append(cursor.word())
            elif not stock.deck and cursor.sees_faces():
                cards += self._faces(len(stock.cards)) or [cursor.word()]
            elif stock.deck and (card := cursor.card() or cursor.start_of(stock.cards)):
                cards.append(card)
            elif cursor.peek() in self._own_verbs():
                break
            else:
                expected = self.referee.rules.pack.expected if stock.deck else f"faces from 1 to {len(stock.cards)}"
                what = "a card" if stock.deck else "a die's face"
                raise Refusal("unreadable", f"{quoted(cursor.peek())} is not {what}.", f"Expected {expected}.")
        return tuple(cards)

    def _figures(self) -> tuple[str, ...]:
        figures: list[str] = []
        while (named := self._named_number()) or self.cursor.sees(_FIGURE):
            figures.append(named or str(int(self.cursor.word())))
        return tuple(figures)

    def _named_number(self) -> str | None:
        """Read a word that the rules have for a number, such as "nil"."""
        numbers = {alias: meant for alias, meant in self.referee.rules.aliases.items() if _FIGURE.fullmatch(meant)}
        return numbers.get(self.cursor.whole(numbers) or "")

    def _own_verbs(self) -> tuple[str, ...]:
        """The game's verbs, and those that the line's actor would have out of turn or after an implied stop."""
        referee = self.referee
        verbs = [*referee.verbs(), *(o.implied[0] for o in referee.offers if isinstance(o, Take) and o.implied)]
        if self.actor and self._may_cut_in and all(offer.actor != self.actor for offer in referee.offers):
            verbs += (offer.verb for offer in self._offers_ahead(self.actor))
        return _with_aliases(list(dict.fromkeys(verbs)), referee.rules)

    def _every_verb(self) -> tuple[str, ...]:
        """The words that end a run of named faces. Some of them are on offer only once the run is entered."""
        rules = self.referee.rules
        return _with_aliases([*self._own_verbs(), *verbs_seen(rules), *(form.verb for form in rules.forms)], rules)

    def _offers_ahead(self, actor: str) -> Sequence[Offer]:
        """What `_offers` would return for an actor who has no offer yet, without changing the game."""
        referee = self.referee
        if implied := self._implied():
            referee = Referee(referee.position(), rewinds=False)
            referee.enter(implied)
        return [*referee.offers, *referee.offers_out_of_turn(actor)]

    def _implied(self) -> Chose | None:
        implied = (offer for offer in self.referee.offers if isinstance(offer, Choose) and offer.implied)
        return next((offer.moves()[-1] for offer in implied), None) if self._is_first else None

    def _unsaid_verb(self) -> str | None:
        """Faces are a roll and a card is a draw. A card with a name of its own is one only where none can be a roll."""
        cursor, pack = self.cursor, self.referee.rules.pack
        if self.referee.rules.secret_deck and cursor.sees(pack.pattern) and cursor.peek() not in self._own_verbs():
            takers = {offer.verb for offer in self.referee.offers if isinstance(offer, Card | Reveal | Draw)}
            if len(takers) == 1 and (pack.stand_alone or not cursor.sees_faces()):
                return takers.pop()
        if cursor.sees_card() and "draw" in self._own_verbs():
            return "draw"
        if not pack.stand_alone and cursor.sees(pack.pattern):
            verbs = self._own_verbs()
            if "draw" in verbs and cursor.peek() not in verbs and not (cursor.sees_faces() and "roll" in verbs):
                return "draw"
        kinds = self.referee.rules.die_kinds
        has_names = kinds.sides and sees_named_dice(cursor, kinds, self._every_verb())
        return "roll" if has_names or cursor.sees_faces() else None

    def _is_meant(self, form: Form) -> bool:
        """Where the game has a verb of a ruling's name, the ruling is meant only if the line reads as one."""
        rules, is_own = self.referee.rules, form.verb in self._own_verbs()
        if rules.header.source and self.ruling is None and not is_own:
            is_own = any(possible.offer.verb == form.verb for possible in every_offer(rules))
        if not is_own or self.cursor.sees(_TRANSFER):
            return True
        rest = self.cursor.text[self.cursor.at :]
        return self.ruling is not None and (form.lists_players or form.fits(Chose("", form.verb, (rest,))))

    def _forms(self, verb: str) -> list[Form]:
        return [form for form in self.referee.rules.forms if form.verb == verb]

    def _verb(self) -> str:
        """A verb in full, or else the start of one: first of those on offer, then of any."""
        cursor, rules = self.cursor, self.referee.rules
        rulings, aliases = [form.verb for form in rules.forms], rules.aliases
        verbs = _with_aliases(self.referee.verbs(), rules)
        verb = cursor.whole((*verbs, *rulings)) or cursor.whole(verbs := self._own_verbs())
        if verb is None:
            starts = [verb for verb in verbs if any(key.startswith(cursor.peek()) for key in spellings(verb))]
            offered = {offer.verb for offer in self._offers()} if starts else set[str]()
            verb = cursor.start_of([verb for verb in starts if aliases.get(verb, verb) in offered])
            if self.ruling is not None:
                verb = verb or cursor.start_of(rulings)
            verb = verb or cursor.start_of(starts) or self._verb_of_the_only_choice()
        if verb is None:
            refusal = Refusal("unreadable", f"Cannot read {quoted(cursor.peek())}.", self.referee.expected())
            if (only := self._only_choice()) and rules.header.source:
                refusal.advice.append(f"For example: {only.actor}: {next(iter(only.completions()))}")
            if cursor.peek() == "note":
                refusal.advice.append('A note takes a line of its own: "table: note TEXT".')
            raise refusal
        return verb if verb in self.referee.verbs() else aliases.get(verb, verb)

    def _only_choice(self) -> Offer | None:
        """The one thing that is awaited, if it is a verb with words after it."""
        only, *others = self.referee.offers or (None,)
        return only if isinstance(only, Choose | Outcome) and not others and _following(only, ()) else None

    def _verb_of_the_only_choice(self) -> str | None:
        """A card's target can follow it with no verb, as in `guard Bob baron`."""
        only = self._only_choice() if self.referee.rules.secret_deck and not self._is_first else None
        starts = (key.split()[0] for word in _following(only, ()) for key in spellings(word)) if only else ()
        return only.verb if only and self.cursor.peek() in starts else None

    def _offers(self) -> Sequence[Offer]:
        """What the line's actor could enter. Only the line's first entry may be out of turn."""
        referee, actor = self.referee, self.actor
        if actor is None:
            return referee.offers
        own = [offer for offer in referee.offers if offer.actor == actor]
        if own or not self._may_cut_in:
            return own
        if not (implied := self._implied()):
            return referee.offers_out_of_turn(actor)
        not_yet, self._is_first = Foul(f"It is not {actor}'s turn.", referee.expected()), False
        self._enter(implied)
        if not (offers := self._offers()):
            raise not_yet
        return offers

    def _offer(self, verb: str, after: str = "an earlier entry") -> Offer:
        if (held := for_its_holder(self._offers())) and held[0].verb == verb:
            who, card = [offer.actor for offer in held], held[0].only_card
            why = f"Who has {card}: {listed(who, 'or')}?"
            raise Refusal("ambiguous", why, f"Expected a name first, such as: {who[0]}: {verb} {card}")
        for offer in self._offers():
            if offer.verb == verb:
                return offer
        for offer in self._offers():
            if isinstance(offer, Take) and offer.implied and offer.implied[0] == verb:
                self.implied.append(unsaid := offer.move(offer.implied[1]))
                self._submit(unsaid, more=True)
                return self._offer(verb, after)
        if not self._may_cut_in and self.actor in self.referee.rules.players and self._turn_has_passed():
            why = f"{self.actor}'s turn ended with {after} on this line."
            raise Foul(why, self.referee.expected(), "A turn out of order takes a line of its own.")
        needed = [offer.actor for offer in self.referee.offers if not offer.optional]
        raise self.referee.not_now(self.actor or next(iter(needed), TABLE), verb)

    def _turn_has_passed(self) -> bool:
        turns = self.referee.table.turns
        return self.referee.turn_is_fresh and not turns.over and turns.actor not in ("", self.actor)

    def _submit(self, entry: Rolled | RolledNamed | Drew | Chose, more: bool = False) -> None:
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
            unsplit = faces.all_left(offer)
            if self.ruling is not None and self._has_too_many(offer, unsplit, is_first=not faces.dealt):
                self._is_first = self._may_cut_in = False
                self._ruling_is_placed = True
                return self._enter(faces.deal_all(offer, self.ruling))
            roll = faces.deal(offer)
            try:
                self._submit(roll, more=bool(faces.left))
                if not faces.left:
                    return None
                is_lone_die = faces.dealt == 1 and _is_mid_turn_with_no_roll(self.referee)
                spilled = (offer, unsplit) if offer.count > 1 or offer.pool or is_lone_die else None
                following = self._offer("roll", after=_nth_die(faces.dealt))
                if not isinstance(following, Roll):
                    raise Foul('Dice with named faces need a "roll" of their own.', self.referee.expected())
            except Foul:
                if spilled:
                    self._refuse_miscount(*spilled)
                raise
            offer = following

    def _has_too_many(self, offer: Roll, roll: Rolled, is_first: bool) -> bool:
        """Whether a ruled run of faces is one roll, since it says so or since no other roll could take the rest.

        A die that follows a lone die past the end of a turn is not one too many: it may be the next player's.
        """
        spare = len(roll.faces) - offer.count
        if spare <= 0 or offer.pool or roll.short or not all(0 < face <= offer.sides for face in roll.faces):
            return False
        if offer.count > 1 and is_first and self.ruling == MISCOUNTED and self.actor:
            return True
        after = Referee(self.referee.position(), rewinds=False)
        try:
            after.enter(evolve(roll, faces=roll.faces[: offer.count], ruling=self.ruling))
        except Refusal:
            return False
        if offer.count == 1:
            return is_first and _is_mid_turn_with_no_roll(after)
        rolls = (each for each in after.offers if isinstance(each, Roll) and self.actor in (None, each.actor))
        return not any(each.pool or each.count <= spare for each in rolls)

    def _refuse_miscount(self, offer: Roll, roll: Rolled) -> None:
        try:
            offer.check(roll)
        except Foul as foul:
            if not (foul.excuse or roll.short) and self.ruling is None and max(roll.faces) <= offer.sides:
                foul.excuse = MISCOUNTED
                foul.advice.append(f'With a "!", only the first {offer.count} will count.')
            raise

    def _card(self) -> str:
        if card := self.cursor.card():
            return card
        expected = f"Expected {self.referee.rules.pack.expected}."
        raise Refusal("unreadable", f"{quoted(self.cursor.peek())} is not a card.", expected)

    def _choice(self, offer: Offer) -> tuple[str, ...]:
        cursor = self.cursor
        if cursor.done:
            return picks[0] if len(picks := offer.picks()) == 1 else ()
        words: tuple[str, ...] = ()
        while not cursor.done and (following := _following(offer, words)):
            words += (cursor.name(following, self.referee.rules.everyone) or self._named_number() or cursor.word(),)
        return words

    def _read_score(self, offer: Offer, choice: Chose) -> None:
        """A choice whose note is a number may be followed by that number, as a box is by its score."""
        notes = dict(zip(offer.words, offer.notes, strict=False)) if isinstance(offer, Choose) else {}
        score, typed = notes.get(choice.words, ""), self.cursor.peek()
        if not (score.isdigit() and self.cursor.sees(_LONE_NUMBER)) or self._could_follow(choice, typed):
            return
        if self.cursor.word() != score:
            said = " ".join([choice.verb, *choice.words])
            raise Foul(f'"{said}" scores {score} here, not {typed}.', f"Expected: {said}")

    def _could_follow(self, choice: Chose, digits: str) -> bool:
        """Whether these digits could be the roll or the card that comes after a choice."""
        after = Referee(self.referee.position(), rewinds=False)
        after.enter(evolve(choice, ruling=self.ruling))
        return any(
            isinstance(offer, Draw)
            or (isinstance(offer, Roll) and (offer.count <= len(digits) or offer.pool or offer.loose))
            for offer in after.offers
        )

    def _fill_in(self, form: Form) -> None:
        referee = self.referee
        actor = self.actor or (referee.table.turns.actor if form.verb == "pass" else TABLE)
        if not form.is_open_to(actor, referee.rules.players):
            who = "table" if form.by == "table" else "PLAYER"
            raise Foul(f'{actor or TABLE} cannot enter "{form.verb}".', f"Expected: {who}: {form.shape()} !")
        if form.verb == HOLDS:
            if self.actor is None or self.cursor.done:
                raise Foul(f'"{HOLDS}" needs a name and some cards.', f"Expected: PLAYER: {form.shape()}")
            return self._submit(Chose(actor, HOLDS, self._held(len(self.cursor.text))))
        if form.lists_players:
            return self._submit(Chose(actor, form.verb, players=self.cursor.names(referee.rules.players)))
        return self._submit(Chose(actor, form.verb, form.words(form.read(self.cursor.rest()))))
