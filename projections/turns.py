"""The round, whose turn it is, the dice and cards showing, and how the game ended."""

from collections.abc import Mapping

from attrs import Factory, define, field

from ..events import Chose, Dealt, Drew, Ended, Rolled, RolledNamed, RoundBegun, Shown, Threw, TurnBegun

_MOST_KEPT = 10
_NOTHING: Mapping[str, Shown] = {}


@define
class Turns:
    """`rolls` are this turn's. `cards` has each actor's latest card in this round, and `taken`
    counts their turns in it, the current one included. `throws` are this turn's last few, each with the
    number of `rolls` that came before it. `shown` is what the rules show of this turn, by label, and
    `choices` are its last few choices.
    """

    round: int = 0
    actor: str = ""
    rule: str = ""
    taken: dict[str, int] = Factory(dict[str, int])
    rolls: list[Rolled] = Factory(list[Rolled])
    cards: dict[str, str] = Factory(dict[str, str])
    over: bool = False
    winners: tuple[str, ...] = ()
    throws: tuple[tuple[int, Threw], ...] = ()
    shown: Mapping[str, Shown] = _NOTHING
    choices: tuple[Chose, ...] = field(default=(), eq=False)
    """They are only drawn, and no rule reads them."""
    named_faces: tuple[str, ...] = field(default=(), eq=False)
    """The turn's last roll, if that was of dice with named faces. No rule reads it either."""

    @property
    def next_round(self) -> int:
        return self.round + 1

    @property
    def has_begun(self) -> bool:
        return self.round > 0

    def copy(self) -> "Turns":
        taken, rolls, cards = self.taken.copy(), self.rolls.copy(), self.cards.copy()
        unchanging = (self.over, self.winners, self.throws, self.shown, self.choices, self.named_faces)
        return Turns(self.round, self.actor, self.rule, taken, rolls, cards, *unchanging)

    def roll(self, event: Rolled) -> None:
        self.rolls.append(event)
        self.named_faces = ()

    def roll_named(self, event: RolledNamed) -> None:
        self.named_faces = event.faces

    def throw(self, event: Threw) -> None:
        self.throws = (*self.throws, (len(self.rolls), event))[-_MOST_KEPT:]

    def choose(self, event: Chose) -> None:
        if event.ruling is None:
            self.choices = (*self.choices, event)[-_MOST_KEPT:]

    def show(self, event: Shown) -> None:
        self.shown = {**self.shown, event.label: event}

    def draw(self, event: Drew | Dealt) -> None:
        self.cards[event.actor if isinstance(event, Drew) else event.who] = event.card

    def begin_round(self, event: RoundBegun) -> None:
        self.round, self.actor, self.rule, self.named_faces = event.number, "", "", ()
        self.taken, self.rolls, self.throws, self.choices, self.cards = {}, [], (), (), {}

    def begin_turn(self, event: TurnBegun) -> None:
        self.actor, self.rule = event.who, event.rule
        if event.instead_of:
            self.taken[event.instead_of] = self.taken.get(event.instead_of, 1) - 1
        else:
            # A turn that is out of order keeps the rolls, since its own first roll is already among them.
            self.rolls, self.throws, self.shown, self.choices, self.named_faces = [], (), _NOTHING, (), ()
        if not event.extra:
            self.taken[event.who] = self.taken.get(event.who, 0) + 1

    def end(self, event: Ended) -> None:
        self.over, self.winners, self.actor, self.shown, self.choices = True, event.winners, "", _NOTHING, ()
