"""What a game supplies to the referee. A game must write `turn` and a way to end; all else has a default."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from attrs import evolve

from ..events import TABLE, Chose, Consequence, Entry, Header, Step, TurnBegun, limits
from ..events.points import Points, exact
from ..projections import Table
from .cards import PLAYING_CARDS, Pack, pack_of
from .dice import DiceKind
from .faults import RuleFault
from .forms import Form
from .hands.dealing import DISPROVED
from .hands.stock import HOLDS, PEEK, SecretStock
from .offers import NO_KINDS, DieKinds, Foul, Offer, Possible, kinds_of
from .options import Option
from .panels import Panel, tally_panels, track_panels, turn_panels
from .play import LEFT, OUT, Play
from .rulings import HOLDING, rulings
from .wording import dice

API = 2
"""The edition of the rules API that a new game from a file gets. From 2, the scores start with every player."""
SEATED = "seated"
CELL = "cell"
"""The rule id of a mark such as `row 3`, which says where on a pad the score after it goes, or a blank."""


class Workings(NamedTuple):
    """How an entry's scores were written: the terms of each, in order, and their label."""

    terms: tuple[str, ...]
    label: str = ""
    is_a_row: bool = False


class Layout(NamedTuple):
    """A pad's named rows, and the row that each side's next score goes in. Rows are counted from 1."""

    names: Sequence[str]
    next_rows: Mapping[str, int]


# The sentences for the rule ids that any game can get from the referee, the rulings and `Play`.
WORDING = {
    **dict.fromkeys(("scored", "counted", "marked", "moved", "placed", "taken", "shuffled"), "{what}"),
    **dict.fromkeys(("shown", "deck", SEATED), ""),
    **dict.fromkeys(("hands", "claimed", "revoke", "barred", HOLDS), ""),
    PEEK: "{what}",
    DISPROVED: "{value}",
    "said": "{value}",
    "out": "{who} is out.",
    "round": "Round {number} begins.",
    "turn": "",
    "out-of-turn": "{who} goes out of turn, ahead of {instead_of}.",
    "ruling": "{what} (by a ruling)",
    "passed": "{who}'s turn ends with no effect.",
    "left": "{who} leaves the game.",
    "called-off": "The game is called off. {what}",
    "ended": "The game is over. {what}",
}


class RuleSet:
    """The rules of a game.

    An instance serves one game's header, and keeps no state of play: that is all on the table.
    """

    title: ClassVar[str] = "Unknown rules"
    about: ClassVar[str] = ""
    version: ClassVar[int] = 1
    """The newest. A fix raises it, and applies only where `self.header.version` is that high."""
    seats: ClassVar[range] = range(1, limits.PLAYERS + 1)
    usual_seats: ClassVar[int] = 0
    """The number of players in examples and playtests, if it is not the fewest."""
    options: ClassVar[tuple[Option, ...]] = ()
    actors: ClassVar[tuple[str, ...]] = ()
    """Those who act but are not players, such as the priest."""
    crowds: ClassVar[tuple[str, ...]] = ()
    """The actors whose names are plural."""
    entries: ClassVar[Mapping[str, str]] = {}
    """An example of each entry, as `Ann: stop`, and what it means."""
    aliases: ClassVar[Mapping[str, str]] = {"bank": "stop"}
    """Other words that people type for a verb, if the game has that verb."""
    decks: Mapping[str, Sequence[str]] = {}
    """By name, every card of each deck, with repeats."""
    shows_decks: ClassVar[bool] = True
    """Whether a panel lists the cards that are out of each deck."""
    secret_deck: str = ""
    """The one of `decks` that secret hands are dealt from."""
    secret_dice: ClassVar[int] = 0
    """The sides of the dice that are rolled under cups, in a game whose hands are dice."""
    pack: ClassVar[Pack] = PLAYING_CARDS
    """The cards that a line may name."""
    named_dice: ClassVar[Mapping[str, str | Sequence[str | int]]] = {}
    """By kind, the faces of each die whose faces have names, with repeats."""
    die_kinds: ClassVar[DieKinds] = NO_KINDS
    lowest_wins: ClassVar[bool] = False
    ending: ClassVar[str] = "ended"
    """The rule id of the end that `is_over` brings."""
    short_roll: ClassVar[str] = "The other dice were not noted."
    """What it means when a roll ends in `...`."""
    settled: ClassVar[tuple[str, ...]] = ()
    """What the published rules leave open, and how it is decided here."""
    wording: ClassVar[Mapping[str, str]] = {}
    """By rule id. A template can use the event's fields, and `{what}` for its plain sentence."""
    deeds: Mapping[str, str] = {}
    """By verb, what a prompt calls it if the verb alone will not do, as in "lend a die"."""
    scored: ClassVar[bool] = True
    refereed: ClassVar[bool] = True
    """Without a referee, a game keeps nothing between entries, and no bot can play it."""
    why_no_bots: str = ""
    """A sentence, if this table records only results although others of the same game have bots."""
    line_reader: ClassVar[type[Any] | None] = None
    """A subclass of `Reader`. With None, a line is read against what is on offer."""
    fixed_prompt: ClassVar[str] = ""
    """What to say of the next entry, if its offers would not say it well."""
    seating_verbs: ClassVar[tuple[str, ...]] = ("leave",)
    """The verbs that arrange the table. A game with only these was not played."""

    def __init_subclass__(cls) -> None:
        """The title is the class's name and `about` its docstring's first line, unless either is given."""
        if cls.title == RuleSet.title:
            cls.title = re.sub("(?<=[a-z])(?=[A-Z])", " ", cls.__name__)
        if "about" not in vars(cls) and cls.__doc__:
            cls.about = cls.__doc__.strip().partition("\n")[0]
        cls.aliases = {**RuleSet.aliases, **cls.aliases}
        if "named_dice" in vars(cls):
            cls.die_kinds = kinds_of(cls.named_dice)
        if "decks" in vars(cls):
            cls.decks = {name: tuple(map(str, limits.as_tuple(cards))) for name, cards in cls.decks.items()}
            cls.pack = pack_of(card for cards in cls.decks.values() for card in cards)

    def __init__(self, header: Header) -> None:
        self.header = header
        self.players = header.players
        self.everyone = (*header.players, *self.actors, TABLE)
        """Those who can act from the start."""
        self._chosen = {option.name: option.default for option in self.options} | header.options
        self.numbers = {name: value for name, value in self._chosen.items() if not isinstance(value, str)}
        """The options that are numbers, or yes or no."""
        self.wins = "named" if not self.scored else "lowest" if self.lowest_wins else "highest"
        """How the winners are found: highest, lowest, together or named."""
        self.counts = True
        """Whether the game counts in the standings."""
        self.usual_dice: DiceKind | None = None
        """The dice that a roll with no size is of, where the table has said so."""

    def __eq__(self, other: object) -> bool:
        """Compare by value, so that each copy that is sent to a worker finds what was cached for the last copy."""
        return isinstance(other, RuleSet) and (type(self), self.header) == (type(other), other.header)

    def __hash__(self) -> int:
        return hash(self.players)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.header,)

    @classmethod
    def at_version(cls, version: int) -> "type[RuleSet]":
        """Return the class that runs this version of the rules. An older version may have a class of its own."""
        return cls

    @classmethod
    def verbs(cls) -> list[str]:
        """The verbs that appear in `entries`. A verb that is on offer is read whether it is listed here or not."""
        examples = (example.split() for example in cls.entries)
        return list(dict.fromkeys(words[1] for words in examples if len(words) > 1 and words[0].endswith(":")))

    def option(self, name: str) -> Any:
        """Return an option's value in this game."""
        if name not in self._chosen:
            raise ValueError(f'there is no option "{name}" in the options of the rule set')
        return self._chosen[name]

    def play_on(self, table: Table) -> Play:
        return Play(table, self.decks, self.pack, self.die_kinds, self.secret_stock)

    @cached_property
    def secret_stock(self) -> SecretStock | None:
        """What hands are dealt from, if the game has any."""
        if self.secret_deck:
            return SecretStock(self.secret_deck, tuple(self.decks[self.secret_deck]))
        return SecretStock("", tuple(map(str, range(1, self.secret_dice + 1)))) if self.secret_dice else None

    def fault(self, method: str, what: str) -> RuleFault:
        """Make an error that blames one of the rule set's methods."""
        return RuleFault(f"{self.header.rules}, {method},", what)

    def template(self, rule: str) -> str:
        return self.wording.get(rule, WORDING.get(rule, "{what}"))

    def has_as_its_own(self, entry: Chose) -> bool:
        """Whether an entry is the game's own, such as `lend A`, and not a ruling, such as `lend 1 from A to B`."""
        return entry.ruling is None or not any(form.fits(entry) for form in self.forms)

    def every_offer(self) -> Sequence[Possible] | None:
        """List all that the game can ever offer, for a keypad that has lost its connection.

        If this returns None, the offers are found by playing the game.
        """
        return None

    def pools(self) -> tuple[str, ...]:
        """The pools that are shown even when they are empty."""
        return ()

    def pool_size_text(self, size: int) -> str:
        return dice(size)

    def result_score(self, table: Table, player: str, team: str | None) -> Points | None:
        """A player's score in the game's result. One with no score of their own has their team's."""
        if not self.scored:
            return None
        return self.total(table, team) if team and player not in table.scores else table.scores[player]

    def first_entry_of_turn(self, begun_at: int) -> int:
        """Return the number of a turn's first entry, given the number of the entry that caused the turn to begin."""
        return begun_at + 1

    def split_pool(self, pool: str) -> tuple[str | None, str]:
        """The player whose pool it is, if anyone's, and the rest of its name."""
        return (pool, "") if pool in self.players else (None, pool)

    @cached_property
    def forms(self) -> Sequence[Form]:
        general = rulings(self.pools(), self.scored, self.after_leaving, self.scoring_sides())
        return [HOLDING, *general] if self.secret_stock else general

    def forms_at(self, table: Table) -> Sequence[Form]:
        """Return the forms that are open at this table. They may depend on who is playing."""
        return self.forms

    def hint(self, entry: Entry, before: Sequence[Step]) -> str:
        """Return a sentence about an entry that may not be what was meant, given the latest steps.

        It is never stored.
        """
        return ""

    def retold(self, step: Step, before: Sequence[Step], table: Callable[[], Table]) -> Sequence[str | Consequence]:
        """Return what to say of an entry, in order: sentences, and consequences that keep their usual `wording`.

        `before` has the latest steps, and `table` gives the table after this one, which is slow. It is never stored.
        """
        return step.consequences

    def short_prompt(self, table: Table, offers: Sequence[Offer]) -> str:
        """Return what to say of the next entry, or nothing if its offers say it well."""
        return self.fixed_prompt

    def workings(self, entry: Entry) -> Workings | None:
        """Return how an entry's scores were written, or None unless the entry itself gives the points."""
        if isinstance(entry, Chose) and entry.verb == "score" and entry.words and not self.has_as_its_own(entry):
            return Workings(entry.words[:1], " ".join(entry.words[1:]))
        return None

    def with_points(self, table: Table, entry: Entry, who: str, points: str) -> Chose | None:
        """Return the entry with other points for `who`, or None if taking the points away leaves nothing of it.

        `table` is the table before the entry.
        """
        if not (isinstance(entry, Chose) and entry.actor == who and self.workings(entry)):
            raise Foul(f"That entry does not give points to {who}.", "Correct the whole entry instead.")
        if not points:
            return None
        form = next(form for form in self.forms_at(table) if form.verb == entry.verb)
        return evolve(entry, words=(form.read_field(form.slots[0], points), *entry.words[1:]))

    def layout(self, table: Table) -> Layout | None:
        """Return the rows of the pad, if the rules give each score a cell."""
        return None

    def in_place_of(self, table: Table, entry: Entry, later: Sequence[Entry]) -> Chose | None:
        """Return what has to stand in for a deleted entry, for the later ones to keep their meaning."""
        return None

    def replacement(self, old: Entry, new: Entry) -> Entry:
        """Return the entry to store when `new` is typed over `old`, for the later ones to keep their meaning."""
        return new

    def carried_over(self, entry: Entry, before: "RuleSet") -> Entry:
        """Return the entry that means here what this one meant under the game's earlier options."""
        return entry

    def set_up(self, play: Play) -> None:
        """Lay the table out."""

    def next_turn(self, play: Play) -> None:
        """End the game, or finish with `play.begin_turn`. By default, the seats take turns until `is_over`."""
        table = play.table
        if self.is_over(table) or not self.playing(table):
            play.end(self.leaders(table), self.ending)
        else:
            play.next_player(self.playing(table))

    def is_over(self, table: Table) -> bool:
        """Asked before each turn. By default, the game is over once all rivals are out."""
        return len(self.playing(table)) == 1 < len(self.players)

    def rounds_played(self, table: Table) -> int:
        """Between turns, the number of rounds in which all who are playing have had a turn."""
        is_whole = all(table.turns.taken.get(player) for player in self.playing(table))
        return table.turns.round if is_whole else max(0, table.turns.round - 1)

    async def turn(self, play: Play) -> None:
        """Play the turn that has just begun. It must need nothing but the table to start from."""
        play.end((), "ended")

    def seated(self, table: Table) -> tuple[str, ...]:
        """The players in seat order, with those who came late and those who have left."""
        return self.players + table.roster.late

    def scoring_sides(self) -> Sequence[tuple[str, ...]]:
        """List the partnerships in which each player's score is the side's."""
        return ()

    @cached_property
    def sides_by_name(self) -> Mapping[str, tuple[str, ...]]:
        """The `scoring_sides`, under names such as "Ann & Cy"."""
        named: dict[str, tuple[str, ...]] = {}
        for side in self.scoring_sides():
            name = " & ".join(side)
            while name in named or name in self.players:
                name += "'"
            named[name] = tuple(side)
        return named

    def teams(self, table: Table) -> Mapping[str, tuple[str, ...]]:
        return self.sides_by_name or table.roster.teams

    def sides(self, table: Table) -> tuple[str, ...]:
        """All who can have a score: the players, and then the teams."""
        return (*self.seated(table), *self.teams(table))

    def total(self, table: Table, side: str) -> Points:
        """A player's score, or a team's own points and its players'. Partners who share a score count it once."""
        if side in self.sides_by_name:
            return table.scores[self.sides_by_name[side][0]]
        return exact(table.scores[side] + sum(table.scores[player] for player in self.teams(table).get(side, ())))

    def still_there(self, table: Table, side: str) -> list[str]:
        """List the players of this side who are still playing. They are the ones who win if the side does."""
        playing = self.playing(table)
        return [player for player in self.teams(table).get(side, (side,)) if player in playing]

    def ahead(self, table: Table) -> list[str]:
        """List the players who would win on the present totals. A player who is in no team is a side alone."""
        if self.wins not in ("highest", "lowest") or not table.scores:
            return []
        in_teams = {player for players in self.teams(table).values() for player in players}
        sides = [side for side in self.sides(table) if side not in in_teams and self.still_there(table, side)]
        totals = {side: self.total(table, side) for side in sides}
        best = (min if self.wins == "lowest" else max)(totals.values(), default=0)
        winners = {player for side in sides if totals[side] == best for player in self.still_there(table, side)}
        return [player for player in self.seated(table) if player in winners]

    def named_places(self, table: Table) -> Mapping[str, int]:
        """Return the players' finishing places, if the end gave an order."""
        return {}

    def playing(self, table: Table) -> Sequence[str]:
        """Those who are neither out nor gone, in seat order."""
        out, left = table.marks.get(OUT, ()), table.marks.get(LEFT, ())
        seated = self.players + table.roster.late
        return [p for p in seated if p not in out and p not in left] if out or left else seated

    def leaders(self, table: Table) -> list[str]:
        playing = self.playing(table)
        best = (min if self.lowest_wins else max)((table.scores[player] for player in playing), default=0)
        return [player for player in playing if table.scores[player] == best]

    def after_leaving(self, play: Play, player: str) -> None:
        """React to a player leaving. By default, the game ends when nobody is left to play it."""
        if not self.playing(play.table):
            play.end((), "ended")

    def may_cut_in(self, table: Table, player: str) -> bool:
        return player in self.playing(table)

    def cut_in(self, play: Play, player: str) -> None:
        """Begin a turn out of order. It is an extra turn unless the player was still to go in this round."""
        turns = play.table.turns
        extra = turns.taken.get(player, 0) >= turns.taken[turns.actor]
        play.cause(TurnBegun(player, "out-of-turn", turns.actor, extra))

    def summary(self, table: Table) -> dict[str, Any]:
        """This game's own keys in `show --json`."""
        return {}

    def badges(self, table: Table, actor: str) -> list[str]:
        """Return short words to show beside an actor's name.

        They may change only with an event that names the actor, with a new round, or at the end of the game.
        """
        return []

    def sheet_note(self, table: Table, players: tuple[str, ...]) -> str:
        """Return a few words for this round's cell of a player, or of a side, on the score sheet."""
        return ""

    @property
    def has_sheet_notes(self) -> bool:
        """Such a game is recorded on its score sheet."""
        return type(self).sheet_note is not RuleSet.sheet_note

    def panels(self, table: Table) -> list[Panel]:
        """This turn's dice, the counters and marks, and the tracks."""
        return [*turn_panels(table), *tally_panels(table, self.players, (OUT, LEFT)), *track_panels(table)]
