"""What a game supplies to the referee. Only `next_turn` and `turn` have no useful default."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar

from attrs import frozen

from ..events import TABLE, Chose, Header, TurnBegun, limits
from ..projections import Item, Table
from .cards import PLAYING_CARDS, Pack
from .forms import Form
from .offers import ANYONE, AnyCard, Choose, Draw, Possible, Roll
from .play import LEFT, OUT, Play
from .rulings import rulings


@frozen
class Option:
    """A house rule: yes or no if its default is a bool, and otherwise a whole number."""

    name: str
    default: int | bool
    meaning: str
    least: int = 0
    most: int = limits.ROUNDS


@frozen
class Line:
    """One line of a panel: a label, some words, and dice or cards to draw."""

    label: str
    text: str = ""
    faces: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()


@frozen
class Panel:
    """A part of the table that the terminal and the page both draw."""

    title: str
    lines: tuple[Line, ...]
    is_track: bool = False


MOST_LINES = 40
# For the rule ids that the referee and the rulings give, in any game.
_WORDING = {
    "round": "Round {number} begins.",
    "turn": "",
    "out-of-turn": "{who} goes out of turn, ahead of {instead_of}.",
    "ruling": "{what} (by a ruling)",
    "passed": "{who}'s turn ends with no effect.",
    "left": "{who} leaves the game.",
    "called-off": "The game is called off. {what}",
    "ended": "The game is over. {what}",
}


def first_lines(lines: Iterable[Line], count: int) -> tuple[Line, ...]:
    """As many as are worth drawing. The state's own keys always have everything."""
    if count <= MOST_LINES:
        return tuple(lines)
    return (*islice(lines, MOST_LINES), Line("...", f"and {count - MOST_LINES:,} more"))


class RuleSet:
    """One instance serves one header, and keeps no state of play: all of that is on the table."""

    title: ClassVar[str] = "Unknown rules"
    about: ClassVar[str] = ""
    version: ClassVar[int] = 1
    """The newest. A fix raises it, and applies only where `self.header.version` is that high."""
    seats: ClassVar[range] = range(1, limits.PLAYERS + 1)
    options: ClassVar[tuple[Option, ...]] = ()
    actors: ClassVar[tuple[str, ...]] = ()
    """Those who act but are not players, such as the priest."""
    crowds: ClassVar[tuple[str, ...]] = ()
    """The actors whose names are plural."""
    entries: ClassVar[Mapping[str, str]] = {}
    """An example of each entry, as `Ann: stop`, and what it means."""
    aliases: ClassVar[Mapping[str, str]] = {}
    """Other words that people type for its verbs."""
    pack: ClassVar[Pack] = PLAYING_CARDS
    """The cards that a line may name."""
    short_roll: ClassVar[str] = "The other dice were not noted."
    """What it means when a roll ends in `...`."""
    settled: ClassVar[tuple[str, ...]] = ()
    """What the published rules leave open, and how it is decided here."""
    wording: ClassVar[Mapping[str, str]] = {}
    """By rule id. A template can use the event's fields, and `{what}` for its plain sentence."""
    deeds: ClassVar[Mapping[str, str]] = {}
    """By verb, what a prompt calls it if the verb alone will not do, as in "lend a die"."""
    nouns: ClassVar[Mapping[str, str]] = {}
    """By key of `summary`, what follows "The" or "Ann's" in a comparison, if the key alone will not do."""
    scored: ClassVar[bool] = True
    refereed: ClassVar[bool] = True
    """Without a referee, a game keeps nothing between entries, and each line is one entry."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.players = header.players
        self.everyone = (*header.players, *self.actors, TABLE)

    def __eq__(self, other: object) -> bool:
        """So that a copy which arrives at a worker finds what was worked out for the last one."""
        return isinstance(other, RuleSet) and (type(self), self.header) == (type(other), other.header)

    def __hash__(self) -> int:
        return hash(self.players)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.header,)

    @classmethod
    def verbs(cls) -> list[str]:
        return list(dict.fromkeys(example.split()[1] for example in cls.entries))

    def template(self, rule: str) -> str:
        return self.wording.get(rule, _WORDING.get(rule, "{what}"))

    def has_as_its_own(self, entry: Chose) -> bool:
        """Whether an entry is the game's `lend A`, say, and not the ruling `lend 1 from A to B`."""
        is_shared = any(form.verb == entry.verb for form in self.forms)
        return entry.verb in self.verbs() and not (is_shared and len(entry.words) > 1)

    def every_offer(self) -> Sequence[Possible]:
        """All that the game can ever offer, for a keypad that is cut off. By default, what `entries` shows."""
        examples = [example.split()[1:] for example in self.entries]
        found: list[Possible] = []
        for verb in self.verbs():
            words = [rest for first, *rest in examples if first == verb]
            if verb == Roll.verb:
                found.append(Possible(Roll(ANYONE, max(1, *map(len, words)))))
            elif verb == Draw.verb:
                found.append(Possible(Draw(ANYONE, "", AnyCard())))
            else:
                found.append(Possible(Choose(ANYONE, verb, tuple(rest[0] for rest in words if rest))))
        return found

    def pools(self) -> tuple[str, ...]:
        """The pools that are shown even when they are empty."""
        return ()

    def split_pool(self, pool: str) -> tuple[str | None, str]:
        """The player whose pool it is, if anyone's, and the rest of its name."""
        return (pool, "") if pool in self.players else (None, pool)

    @cached_property
    def forms(self) -> Sequence[Form]:
        return rulings(self.pools(), self.scored, self.after_leaving)

    def set_up(self, play: Play) -> None:
        """Lay the table out."""

    def next_turn(self, play: Play) -> None:
        """End the game, or finish with `play.begin_turn`."""

    async def turn(self, play: Play) -> None:
        """Play the turn that has just begun. It must need nothing but the table to start from."""
        play.end((), "ended")

    def playing(self, table: Table) -> Sequence[str]:
        """Those who are neither out nor gone, in seat order."""
        out, left = table.marks.get(OUT, ()), table.marks.get(LEFT, ())
        return [p for p in self.players if p not in out and p not in left] if out or left else self.players

    def leaders(self, table: Table) -> list[str]:
        playing = self.playing(table)
        best = max((table.scores[player] for player in playing), default=0)
        return [player for player in playing if table.scores[player] == best]

    def after_leaving(self, play: Play, player: str) -> None:
        """A game ends when nobody is left to play it."""
        if not self.playing(play.table):
            play.end((), "ended")

    def may_cut_in(self, table: Table, player: str) -> bool:
        return player in self.playing(table)

    def cut_in(self, play: Play, player: str) -> None:
        """Begin a turn out of order. It is an extra one if the player was not still to go."""
        turns = play.table.turns
        extra = turns.taken.get(player, 0) >= turns.taken[turns.actor]
        play.cause(TurnBegun(player, "out-of-turn", turns.actor, extra))

    def summary(self, table: Table) -> dict[str, Any]:
        """This game's own keys in `show --json`."""
        return {}

    def badges(self, table: Table, actor: str) -> list[str]:
        """Short words beside an actor's name. They change only with an event that names it, a round or the end."""
        return []

    def panels(self, table: Table) -> list[Panel]:
        def lines(items: list[Item]) -> Iterator[Line]:
            return (Line(f"{place}. {item.name}", item.owner) for place, item in enumerate(items, 1))

        tracks = islice(table.tracks.items(), MOST_LINES)
        return [Panel(track, first_lines(lines(items), len(items)), is_track=True) for track, items in tracks]
