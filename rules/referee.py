"""Runs a rule set: says what is on offer, and turns each entry into its consequences."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from ..events import TABLE, Chose, Consequence, DeckSized, Ended, Entry, Noted, Refusal, Step, TurnBegun
from ..projections import Table
from ..projections.hands import Hands
from .faults import RuleFault
from .forms import ANY_VERB, Form
from .hands.stock import HOLDS
from .offers import ANYONE, Card, Chance, Foul, Look, Offer, Presumed, verb_of
from .play import LEFT, OUT, Offers
from .prompts import awaited
from .ruleset import SEATED, RuleSet
from .rulings import HOLDING

_MOST_SILENT_TURNS = 10_000


@frozen
class Position:
    """A frozen moment of a game.

    Unlike a live coroutine, it can be kept and sent to another process. It holds the table at the last turn boundary
    (None before the set-up), and the entries since.
    """

    rules: RuleSet
    boundary: Table | None = None
    entries: tuple[Entry, ...] = ()

    @classmethod
    def after(cls, rules: RuleSet, steps: Sequence[Step], table_at: Callable[[int], Table]) -> "Position":
        """Return the position after some stored steps, without running any rule.

        `table_at(n)` gives the table after n steps.
        """
        found = _last_boundary(steps) if rules.refereed else (len(steps), 0)
        if found is None:
            return cls(rules, None, tuple(step.entry for step in steps))
        index, kept = found
        table = table_at(index)
        for step in steps[index : index + 1]:
            table.apply_all((step.entry, *step.consequences[:kept]))
        return cls(rules, table, tuple(step.entry for step in steps[index + 1 :]))


def _last_boundary(steps: Sequence[Step]) -> tuple[int, int] | None:
    """Find the step in which the last turn began or the game ended, and how many of its consequences had happened by
    then.
    """
    for index in range(len(steps) - 1, -1, -1):
        caused = steps[index].consequences
        for kept in range(len(caused), 0, -1):
            event = caused[kept - 1]
            if type(event) is Ended or (type(event) is TurnBegun and not event.instead_of):
                return index, kept
    return None


class Bookmark(NamedTuple):
    """A moment to rewind to. Its `Position` is made only if it is needed."""

    boundary: Table | None
    since: list[Entry]
    length: int
    owed: Offer | None = None


class Referee:
    """A game in play.

    A refused entry leaves the game as it was. A playout never goes back, so it passes `rewinds=False`, which spares a
    copy of the table each turn. With `one_turn`, nothing is on offer once the position's own turn has ended.
    """

    def __init__(self, position: Position, rewinds: bool = True, one_turn: bool = False) -> None:
        self.rules = position.rules
        self._one_turn, self._has_hands = one_turn, self.rules.secret_stock is not None
        self._rewinds = rewinds and self.rules.refereed
        self._open(position.boundary, position.entries)

    def _open(self, boundary: Table | None, entries: Sequence[Entry]) -> None:
        self.table = boundary.copy() if boundary else Table()
        self.offers: Sequence[Offer] = ()
        self.owed: Offer | None = None
        self.turn_is_fresh = True
        self._play = self.rules.play_on(self.table)
        self._boundary, self._dealt_before_turn = boundary, 0
        self._since: list[Entry] = []
        self._awaited: Offers = tuple
        self._turn: Coroutine[Offers, Entry | None, None] | None = None
        if boundary is None:
            for deck, cards in self.rules.decks.items():
                self._play.cause(DeckSized(deck, len(cards), "deck"))
            for player in self.rules.players if self.rules.header.api > 1 else ():
                self._play.score(player, 0, SEATED)
            self.rules.set_up(self._play)
        elif not self.table.turns.over:
            self._turn = self._new_turn()
        self._resume(None)
        self.opening = self._caused()
        for entry in entries:
            self.enter(entry)

    def bookmark(self) -> Bookmark:
        if not self.rules.refereed:
            return Bookmark(self.table.copy(), [], 0)
        return Bookmark(self._boundary, self._since, len(self._since), self.owed)

    def rewind(self, bookmark: Bookmark) -> None:
        self._open(bookmark.boundary, bookmark.since[: bookmark.length])
        if bookmark.owed:
            self.owe(bookmark.owed.actor, bookmark.owed.verb)

    def owe(self, actor: str, verb: str) -> bool:
        """Narrow the offers to this one, and return whether it was on offer.

        Its actor has chosen it, so the turn has begun.
        """
        self.owed = next((offer for offer in self.offers if (offer.actor, offer.verb) == (actor, verb)), None)
        if self.owed:
            self.offers, self.turn_is_fresh = (self.owed,), False
        return self.owed is not None

    def position(self) -> Position:
        """Freeze the game. An owed roll is left out, since it belongs to the branch and not to the game."""
        boundary, since, *_ = self.bookmark()
        return Position(self.rules, boundary, tuple(since))

    def expected(self) -> str:
        return f"Expected: {awaited(self.offers, self.rules)}." if self.offers else "Only a note can follow."

    def enter(self, entry: Entry) -> tuple[Consequence, ...]:
        """Check an entry, and return what it causes."""
        if not self.rules.header.source:
            return self._enter(entry)
        before = self.bookmark()
        try:
            return self._enter(entry)
        except RuleFault as fault:
            fault.met_by(entry)
            self.rewind(before)
            raise

    def _enter(self, entry: Entry) -> tuple[Consequence, ...]:
        actor, verb = entry.actor, verb_of(entry)
        if entry.ruling is None or not self._is_a_form(entry):
            for offer in self.offers:
                if offer.actor == actor and offer.verb == verb:
                    offer.check(entry)
                    return self.take_up(entry)
        return self._enter_unoffered(entry)

    def would_take(self, entry: Entry) -> bool:
        """Whether an entry could come next. The game stays as it is."""
        try:
            Referee(self.position(), rewinds=False).enter(entry)
        except Refusal:
            return False
        return True

    def take_up(self, entry: Entry) -> tuple[Consequence, ...]:
        """Apply an entry that is known to fit an offer, as a bot's does."""
        if self._has_hands and type(entry) is Chose and entry.verb == HOLDS:
            return self._fill_in(HOLDING, entry)
        self._since.append(entry)
        self.table.apply(entry)
        self.turn_is_fresh = self._play.is_fresh = False
        try:
            self._resume(entry)
        except RuleFault as fault:
            fault.met_by(entry)
            raise
        return self._caused()

    def next_look(self) -> Chance | None:
        """A simulation must know every hand and every `Presumed` fact before it goes on. This gives the next that it
        does not.
        """
        if not (stock := self.rules.secret_stock):
            return None
        if presumed := [offer for offer in self.offers if type(offer) is Presumed]:
            return presumed[0]
        unseen = next(filter(self.table.hands.unknown, self.table.hands.held), None)
        return None if unseen is None else Look(unseen, table=self.table, stock=stock)

    def suppose(self, hands: Hands) -> None:
        """Go on as if this were what is known of the hands. Rules never read them, so the turn is not upset.

        The referee's `position` does not hold them.
        """
        self.table.hands = hands.copy()
        self.offers = self._awaited() if self.offers else ()

    @property
    def key(self) -> object:
        """The search key that the rules gave for the rest of this turn, or None."""
        return self._play.key

    @property
    def everyone(self) -> tuple[str, ...]:
        """All who can act just now, with late players and teams."""
        return (*self.rules.sides(self.table), *self.rules.actors, TABLE)

    @property
    def forms(self) -> Sequence[Form]:
        return self.rules.forms_at(self.table)

    def form_for(self, actor: str, verb: str) -> Form | None:
        forms, sides = self.forms, self.rules.sides(self.table)
        for wanted in (verb, ANY_VERB):
            for form in forms:
                if form.verb == wanted and form.is_open_to(actor, sides):
                    return form
        return None

    def offers_out_of_turn(self, actor: str) -> Sequence[Offer]:
        """What this player could enter with a `!`, ahead of the one whose turn it is."""
        if early := self._early_cards(actor):
            return early
        current = self.table.turns.actor
        has_dealt = self._dealt() != self._dealt_before_turn  # Those cards cannot be taken back.
        is_open = self.turn_is_fresh and not has_dealt and current not in ("", actor)
        if not (is_open and self.rules.may_cut_in(self.table, actor)):
            return ()
        play = self.rules.play_on(self.table.copy())
        self.rules.cut_in(play, actor)
        return Referee(Position(self.rules, play.table), rewinds=False).offers

    def _early_cards(self, actor: str) -> list[Card]:
        """Such a card is laid within the turn, so no turn begins for it."""
        return [early for offer in self.offers if isinstance(offer, Card) and (early := offer.out_of_turn(actor))]

    def not_now(self, actor: str, verb: str) -> Foul:
        """Make the refusal for an entry that no offer allows."""
        if self.table.turns.over:
            why = "The game is over."
        elif self.owed:
            owed = self.owed
            why = f'This branch holds the choice "{owed.actor}: {owed.verb}", so that {owed.verb} is owed.'
        elif actor in self.table.marks[LEFT] or actor in self.table.marks[OUT]:
            why = f"{actor} is out of the game."
        else:
            why = f'{actor} cannot enter "{verb}" now.'
        return Foul(why, self.expected())

    def _is_a_form(self, entry: Entry) -> bool:
        if not isinstance(entry, Chose) or (form := self.form_for(entry.actor, entry.verb)) is None:
            return False
        if entry.verb not in self.verbs():
            return True
        return entry.ruling is not None and form.fits(entry)

    def verbs(self) -> list[str]:
        """The game's own verbs: those in its example entries, and any other that is on offer."""
        return list(dict.fromkeys((*self.rules.verbs(), *(offer.verb for offer in self.offers))))

    def _enter_unoffered(self, entry: Entry) -> tuple[Consequence, ...]:
        actor, verb = entry.actor, verb_of(entry)
        if actor not in self.everyone:
            raise Foul(f"{actor} is not at this table.", self.expected())
        if isinstance(entry, Noted):
            return ()
        if self.table.turns.over:
            raise self.not_now(actor, verb)
        if isinstance(entry, Chose) and self._is_a_form(entry) and (form := self.form_for(actor, verb)):
            return self._fill_in(form, entry)
        for offer in self.offers:
            if offer.actor == ANYONE and offer.verb == verb:
                offer.check(entry)
                return self.take_up(entry)
        for offer in self.offers_out_of_turn(actor):
            if offer.actor == actor and offer.verb == verb:
                offer.check(entry)
                return self._cut_in(entry)
        raise self.not_now(actor, verb)

    def _cut_in(self, entry: Entry) -> tuple[Consequence, ...]:
        if entry.ruling is None:
            raise Foul(f"It is not {entry.actor}'s turn.", self.expected(), excuse="out of turn")
        if not self._early_cards(entry.actor):
            self.rules.cut_in(self._play, entry.actor)
            self._turn = self._new_turn()
            self._resume(None)
        return self.take_up(entry)

    def _fill_in(self, form: Form, entry: Chose) -> tuple[Consequence, ...]:
        """Apply a form's entry. The turn goes on waiting, unless the form ended it."""
        values = form.read(" ".join(entry.words))
        named = set(entry.players) & set(self.rules.sides(self.table) if form.lists_players else ())
        if len(named) != len(entry.players):
            raise Refusal("illegal", "Those are not different players of this game.")
        if form.ruling and entry.ruling is None:
            raise Foul(f'"{form.verb}" is outside the rules, so it needs a "!".', self.expected(), excuse="reason")
        play = self._play
        form.act(play, entry, values)
        self._since.append(entry)
        if play.turn_is_cut or self.table.turns.over:
            play.turn_is_cut, self._turn = False, None
            self._resume(None)
        elif not (offers := self._awaited()):
            self._resume(None)
        else:
            self.offers = offers
            if self.owed:
                self.owe(self.owed.actor, self.owed.verb)
        return self._caused()

    def _dealt(self) -> int:
        """A solver notes each part of the table that is read, so hands are read only in a game that has them."""
        return self.table.hands.dealt if self._has_hands else 0

    def _new_turn(self) -> Any:
        self.turn_is_fresh = self._play.is_fresh = True
        self._dealt_before_turn = self._dealt()
        return self.rules.turn(self._play)

    def _resume(self, entry: Entry | None) -> None:
        """Run the rules until they need another entry, or the game is over."""
        turns, self.owed = self.table.turns, None
        for _ in range(_MOST_SILENT_TURNS):
            if self._turn is None:
                if not (turns.over or self._one_turn):
                    self.rules.next_turn(self._play)
                if turns.over or self._one_turn:
                    self.offers = ()
                    return
                if self._rewinds:
                    self._boundary, self._since = self.table.copy(), []
                self._turn = self._new_turn()
            assert self._turn is not None
            try:
                self._awaited = self._turn.send(entry)
            except StopIteration:
                self._turn = None
            else:
                self.offers = () if turns.over else self._awaited()
                if self.offers or turns.over:
                    return
            entry = None
        raise self.rules.fault("turn", f"went through {_MOST_SILENT_TURNS:,} turns without awaiting an entry.")

    def _caused(self) -> tuple[Consequence, ...]:
        caused = self._play.caused
        if not caused:
            return ()
        events = tuple(caused)
        caused.clear()
        return events
