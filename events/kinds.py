"""The events, in the words of a table and not of any one game.

An entry is what the table reports. Each consequence carries the stable id of the rule that caused it.
An entry's `ruling` is None, or the reason (which may be empty) why it stands against the rules.
"""

from fractions import Fraction
from typing import Literal

from attrs import field, frozen, validators


@frozen
class Rolled:
    """A `short` roll lists only the dice that counted."""

    actor: str
    faces: tuple[int, ...]
    sides: int = 6
    short: bool = False
    ruling: str | None = None


@frozen
class RolledNamed:
    """Dice with named faces. Each is its face, as in "brain", or in a game with several kinds, "green brain"."""

    actor: str
    faces: tuple[str, ...]
    ruling: str | None = None


@frozen
class Handful:
    """Dice of one kind, such as `d6` or `dF`: their faces, with None for one that nobody saw, or only their total."""

    die: str = field(validator=validators.matches_re("d[0-9]{1,6}|dF"))
    count: int
    faces: tuple[int | None, ...]
    total: int | None


@frozen
class Threw:
    """A roll that is more, or less, than the faces of numbered dice of one size."""

    actor: str
    dice: tuple[Handful, ...]
    ruling: str | None = None


@frozen
class Drew:
    actor: str
    deck: str
    card: str
    ruling: str | None = None


@frozen
class Chose:
    """A verb with its words, a list of players, or both."""

    actor: str
    verb: str
    words: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    ruling: str | None = None


@frozen
class Noted:
    actor: str
    text: str

    @property
    def ruling(self) -> None:
        return None


How = Literal["own", "loan", "home"]


@frozen
class Moved:
    """Dice change pools: for good, on loan, or home from a loan."""

    source: str
    target: str
    count: int
    how: How
    rule: str


@frozen
class Scored:
    who: str
    points: int
    rule: str


@frozen
class ScoredFraction:
    """A score that is not a whole number."""

    who: str
    numerator: int
    denominator: int = field(validator=validators.gt(1))
    rule: str

    @property
    def points(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


@frozen
class Joined:
    """A late player takes the last seat."""

    who: str
    rule: str


@frozen
class Teamed:
    """From here on, the team has just these players."""

    team: str
    players: tuple[str, ...]
    rule: str


@frozen
class Counted:
    who: str
    counter: str
    by: int
    rule: str


@frozen
class Marked:
    """An empty value clears the mark."""

    who: str
    mark: str
    value: str
    rule: str


@frozen
class Placed:
    """An item goes on a track. Place 1 is the first."""

    who: str
    track: str
    place: int
    item: str
    rule: str


@frozen
class Taken:
    who: str
    track: str
    place: int
    item: str
    rule: str


@frozen
class Dealt:
    """A card leaves a deck because of some entry other than a plain draw."""

    who: str
    deck: str
    card: str
    rule: str


@frozen
class DeckSized:
    deck: str
    size: int
    rule: str


@frozen
class Shuffled:
    deck: str
    rule: str


@frozen
class Passed:
    """Cards go face down from one hand to another. An empty name is the deck, or the cup for dice.

    `cards` are there only if the entry named them. Nobody but the two holders saw them.
    """

    source: str
    target: str
    deck: str
    count: int
    cards: tuple[str, ...]
    rule: str


@frozen
class Laid:
    """Cards leave a hand face up. They are out of their deck until it is shuffled. Dice have no deck."""

    who: str
    deck: str
    cards: tuple[str, ...]
    rule: str


@frozen
class Seen:
    """Cards that `who` holds are seen `by` one player, or by all if that is empty. No `cards` means all of them."""

    who: str
    by: str
    cards: tuple[str, ...]
    rule: str


@frozen
class Lacked:
    """A hand has none of these cards, or else `rule` was broken. `entry` is what implied that, if an entry did."""

    who: str
    cards: tuple[str, ...]
    entry: str
    rule: str


@frozen
class Gathered:
    """Every hand goes back, and what was known of them no longer matters."""

    rule: str


@frozen
class Called:
    """The referee calls a result that moves nothing by itself, such as an escape."""

    who: str
    value: str
    rule: str


@frozen
class Shown:
    """A line that the table shows until the next turn begins. It replaces any other with its label."""

    label: str
    text: str
    faces: tuple[int | str, ...]
    rule: str


@frozen
class RoundBegun:
    number: int
    rule: str


@frozen
class TurnBegun:
    """`who` is empty in a phase that is everyone's.

    A turn out of order names the actor that it passed over. An `extra` one does not use up a turn.
    """

    who: str
    rule: str
    instead_of: str = ""
    extra: bool = False


@frozen
class Ended:
    winners: tuple[str, ...]
    rule: str


Entry = Rolled | RolledNamed | Threw | Drew | Chose | Noted
Consequence = (
    Moved | Scored | Counted | Marked | Placed | Taken | Dealt | DeckSized | Shuffled | Called | RoundBegun
    | TurnBegun | Ended | ScoredFraction | Joined | Teamed | Shown | Passed | Laid | Seen | Lacked | Gathered
)  # fmt: skip
Event = Entry | Consequence
