"""What every kind of offer can do. Search, bots, verdicts, completion and the page ask for nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from attrs import evolve

from ...events import Chose, Drew, Entry, Noted, Refusal, Rolled, RolledNamed, Threw
from ..luck import Luck, Rng

ANYONE = ""
MOST_LISTED = 12
"""A refusal sums up a list of choices that is longer than this."""

Pick = tuple[Any, ...]
"""What tells one of an offer's moves from the others: its words, or the faces that it takes."""
Faces = tuple[Any, ...]
"""Numbers, or the `NamedDice` of a game whose faces have names."""
Feature = tuple[str, str, object]
"""Something that a learned bot sees: its kind ("number", "count", "dice" or "note"), its name and its value."""
Decks = Mapping[str, Sequence[str]]


class Foul(Refusal):
    """An entry that the rules forbid.

    With an `excuse`, a ruling can let it stand. `pool` names the pool whose size is in question.
    """

    def __init__(self, why: str, *advice: str, excuse: str = "", pool: str = "") -> None:
        super().__init__("illegal", why, *advice)
        self.excuse = excuse
        self.pool = pool


class Offer:
    """An entry that the rules await. A new kind has its own `check`, `picks` and `json`, and whatever else differs."""

    __slots__ = ()

    actor: str
    verb: str
    optional: bool = False
    remark: str = ""
    notes: tuple[str, ...] = ()
    """A note on each pick, such as what it would score, if there are any."""
    is_play: ClassVar[bool] = True
    """An offer that is only a quicker way to record is not play. No bot takes it up, and no review judges it."""
    faces: Faces | None = None
    """The dice that it takes from, if its picks are dice."""

    def check(self, entry: Entry) -> None:
        """Raise a `Foul` unless the entry takes up this offer."""
        raise NotImplementedError

    def picks(self) -> Sequence[Pick]:
        """There is one for each legal move. A bare verb has one that is empty."""
        return [()]

    def move(self, pick: Pick, /) -> "Decision":
        return Chose(self.actor, self.verb, pick)

    def moves(self) -> "Sequence[Decision]":
        """Every legal move."""
        return list(map(self.move, self.picks()))

    def main_moves(self) -> "Sequence[Decision]":
        """The moves that a what-if plays out. An offer with very many can leave some out."""
        return self.moves()

    def picks_to_learn(self) -> Sequence[Pick]:
        """The picks that a learned bot chooses among. An offer with very many can leave some out."""
        return self.picks()

    def move_of(self, entry: Entry) -> "Decision | None":
        """The move that an entry with this verb made, as `moves` lists it. A ruling can make an entry that is none."""
        return self.move(entry.words) if isinstance(entry, Chose) and entry.words in self.picks() else None

    def faces_of(self, entry: Chose) -> Faces | None:
        """The dice that an entry's words stand for, if they are dice."""
        return None

    def random_move(self, chance: float, round_number: int, luck: Luck) -> "Decision":
        """The random bot's move, for a uniform number in [0, 1)."""
        picks = self.picks()
        return self.move(picks[int(chance * len(picks))])

    def random_entry(self, rng: Rng) -> Entry:
        """Any entry that takes up this offer, even if the offer is not play."""
        return Chose(self.actor, self.verb, rng.choice(self.picks()))

    def completions(self) -> Iterable[str]:
        """What the prompt suggests."""
        return (" ".join((self.verb, *words)) for words in self.picks())

    def deed(self) -> str | None:
        """What the actor does, as in "roll 3 dice". It is None where the rule set words its own verb."""
        return None

    def features(self) -> list[Feature]:
        return [("number", self.verb, 1)]

    def json(self) -> dict[str, Any]:
        """The offer as the page and `--json` have it."""
        return {"actor": self.actor or None, "verb": self.verb, "optional": self.optional}

    def widest(self, seen: Sequence[Any], decks: Decks) -> "Offer":
        """One offer to `ANYONE` that covers all those `seen` of this kind and verb, for an offline keypad."""
        return evolve(self, actor=ANYONE)


class Chance(Offer):
    """An offer of dice or a card. Its one move is the offer itself, and luck decides what comes of it."""

    __slots__ = ()

    def move(self, pick: Pick, /) -> "Chance":
        return self

    def move_of(self, entry: Entry) -> "Chance":
        return self

    def outcome_count(self) -> int:
        """The length of `outcomes`, found without listing them."""
        raise NotImplementedError

    def outcomes(self) -> Sequence[tuple[Entry, float]]:
        """Each entry that can come of it, with its probability."""
        raise NotImplementedError

    def sample(self, round_number: int, luck: Luck) -> Entry:
        raise NotImplementedError

    def cost(self) -> int:
        """The work of one `sample`, in ordinary moves."""
        return 1


Decision = Chose | Chance
"""A choice, or an offer whose dice or card are still to come."""


class Possible(NamedTuple):
    """An offer at its widest, made to `ANYONE`. If it can be open to several actors at once, `actors` lists them."""

    offer: Offer
    actors: tuple[str, ...] = ()


_VERBS: dict[type, str] = {Rolled: "roll", RolledNamed: "roll", Threw: "roll", Drew: "draw", Noted: "note"}


def verb_of(entry: Entry) -> str:
    return entry.verb if isinstance(entry, Chose) else _VERBS[type(entry)]


def move_behind(entry: Entry, offers: Iterable[Offer]) -> Decision | None:
    """What was chosen in making an entry, before its dice or card. It is None if the entry was no move on offer."""
    taken = (offer for offer in offers if offer.is_play and (offer.actor, offer.verb) == (entry.actor, verb_of(entry)))
    return next((move for offer in taken if (move := offer.move_of(entry))), None)
