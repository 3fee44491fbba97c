"""What a game supplies to the referee. Only `next_turn` and `turn` have no useful default."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, NamedTuple

from attrs import evolve, frozen

from ..events import TABLE, Chose, Entry, Header, Step, TurnBegun, limits
from ..events.points import Points, exact
from ..projections import Item, Table
from .cards import PLAYING_CARDS, Pack
from .dice import DiceKind
from .forms import Form
from .offers import ANYONE, AnyCard, Choose, Draw, Foul, Possible, Roll
from .play import LEFT, OUT, Play
from .rulings import rulings


@frozen
class Option:
    """A house rule: yes or no, a whole number or a word, as its default is.

    A word is one of `choices`, or else names dice, as its `example` does. A `tacit` option is left out of a
    header while it has its default.
    """

    name: str
    default: int | bool | str
    meaning: str
    least: int = 0
    most: int = limits.ROUNDS
    choices: tuple[str, ...] = ()
    example: str = ""
    tacit: bool = False


class Workings(NamedTuple):
    """How an entry's scores were written: the terms of each, in order, and their label."""

    terms: tuple[str, ...]
    label: str = ""
    is_a_row: bool = False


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
    aliases: ClassVar[Mapping[str, str]] = {"bank": "stop"}
    """Other words that people type for a verb, if the game has that verb."""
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
    keeps_a_sheet: ClassVar[bool] = False
    """With no referee, whether lines are read as a score sheet's: sums, rows, dice totals and several entries."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.players = header.players
        self.everyone = (*header.players, *self.actors, TABLE)
        """Those who can act from the start."""
        self.numbers = {name: value for name, value in header.options.items() if not isinstance(value, str)}
        """The options that are numbers, or yes or no."""
        self.wins = "highest" if self.scored and self.refereed else "named"
        """How the winners are found: highest, lowest, together or named."""
        self.counts = True
        """Whether the game counts in the standings."""
        self.usual_dice: DiceKind | None = None
        """The dice that a roll with no size is of, where the table has said so."""

    def __eq__(self, other: object) -> bool:
        """So that a copy which arrives at a worker finds what was worked out for the last one."""
        return isinstance(other, RuleSet) and (type(self), self.header) == (type(other), other.header)

    def __hash__(self) -> int:
        return hash(self.players)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.header,)

    @classmethod
    def at_version(cls, version: int) -> "type[RuleSet]":
        """The class that runs a version, if an older one has a class of its own."""
        return cls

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

    def forms_at(self, table: Table) -> Sequence[Form]:
        """The forms, where they depend on who is at the table."""
        return self.forms

    def hint(self, entry: Entry, before: Sequence[Step]) -> str:
        """A sentence for an entry that may have been meant otherwise, given the latest steps. It is never stored."""
        return ""

    def workings(self, entry: Entry) -> Workings | None:
        """None unless the entry itself gives the points."""
        if isinstance(entry, Chose) and entry.verb == "score" and entry.words and not self.has_as_its_own(entry):
            return Workings(entry.words[:1], " ".join(entry.words[1:]))
        return None

    def with_points(self, table: Table, entry: Entry, who: str, points: str) -> Chose | None:
        """An entry with other points for `who`. None if no points leave nothing of it. `table` is that before it."""
        if not (isinstance(entry, Chose) and entry.actor == who and self.workings(entry)):
            raise Foul(f"That entry does not give points to {who}.", "Amend the whole entry instead.")
        if not points:
            return None
        form = next(form for form in self.forms_at(table) if form.verb == entry.verb)
        return evolve(entry, words=(form.read_field(form.slots[0], points), *entry.words[1:]))

    def set_up(self, play: Play) -> None:
        """Lay the table out."""

    def next_turn(self, play: Play) -> None:
        """End the game, or finish with `play.begin_turn`."""

    async def turn(self, play: Play) -> None:
        """Play the turn that has just begun. It must need nothing but the table to start from."""
        play.end((), "ended")

    def seated(self, table: Table) -> tuple[str, ...]:
        """The players in seat order, with those who came late and those who have left."""
        return self.players + table.roster.late

    def teams(self, table: Table) -> Mapping[str, tuple[str, ...]]:
        return table.roster.teams

    def sides(self, table: Table) -> tuple[str, ...]:
        """All who can have a score: the players, and then the teams."""
        return (*self.seated(table), *self.teams(table))

    def total(self, table: Table, side: str) -> Points:
        """A player's score, or a team's own points and its players'."""
        return exact(table.scores[side] + sum(table.scores[player] for player in self.teams(table).get(side, ())))

    def still_there(self, table: Table, side: str) -> list[str]:
        """The players who win if this player or team does."""
        playing = self.playing(table)
        return [player for player in self.teams(table).get(side, (side,)) if player in playing]

    def ahead(self, table: Table) -> list[str]:
        """The players whom the totals would make winners. A player who is in no team is a side alone."""
        if self.wins not in ("highest", "lowest") or not table.scores:
            return []
        in_teams = {player for players in self.teams(table).values() for player in players}
        sides = [side for side in self.sides(table) if side not in in_teams and self.still_there(table, side)]
        totals = {side: self.total(table, side) for side in sides}
        best = (min if self.wins == "lowest" else max)(totals.values(), default=0)
        winners = {player for side in sides if totals[side] == best for player in self.still_there(table, side)}
        return [player for player in self.seated(table) if player in winners]

    def playing(self, table: Table) -> Sequence[str]:
        """Those who are neither out nor gone, in seat order."""
        out, left = table.marks.get(OUT, ()), table.marks.get(LEFT, ())
        seated = self.players + table.roster.late
        return [p for p in seated if p not in out and p not in left] if out or left else seated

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
