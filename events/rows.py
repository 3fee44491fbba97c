"""The three kinds of row in a game's journal. They make a tree, as commits and refs do in git."""

from typing import Literal

from attrs import frozen

from .kinds import Consequence, Entry

Options = dict[str, int | bool | str]
Source = Literal["table", "import", "simulated"]


@frozen
class Header:
    """Which game is played, by whom and under which rules. `options` holds every option but a tacit default.

    `source` is the Python text of rules that came from a file. A `simulated` game was played by bots, main and all.
    `api` is the edition of the rules API that the source runs under.
    `minutes` is how long the play took, and `bgg_id` the game's id on BoardGameGeek. Each is 0 if it is not known.
    `automata` are the seats, from 0, that no person played. As seats, they outlast a change of name.
    """

    rules: str
    version: int
    players: tuple[str, ...]
    options: Options
    title: str = ""
    date: str = ""
    game: str = ""
    source: str = ""
    simulated: bool = False
    api: int = 1
    location: str = ""
    minutes: int = 0
    bgg_id: int = 0
    automata: tuple[int, ...] = ()

    def automaton_names(self) -> tuple[str, ...]:
        return tuple(player for seat, player in enumerate(self.players) if seat in self.automata)


@frozen
class Start:
    """The root of a line of play, with the events that set the table up."""

    time: str
    header: Header
    consequences: tuple[Consequence, ...]


@frozen
class Step:
    """One entry and all that it caused.

    `parent` is the seq of the row that it follows. A copy made by a correction names its `original`.
    An `implied` entry is one that nobody said, such as the dice that a plain "stop" keeps. It follows corrections.
    """

    time: str
    parent: int
    entry: Entry
    consequences: tuple[Consequence, ...]
    source: Source
    seed: int | None
    original: int | None
    implied: bool = False


@frozen
class Intent:
    """A choice to roll or draw, made after `at` entries. The choice is not an entry, but its faces or card will be."""

    at: int
    actor: str
    verb: Literal["roll", "draw"]


@frozen
class Head:
    """Where a branch ends after a write, and why.

    `start` and `at` (the number of entries) let a list of games be made without reading them.
    `origin` is the branch that this one was made from, or its old name after a rename.
    `intents` stay when they are met, so that taking the roll back owes it again.
    """

    time: str
    branch: str
    start: int
    tip: int
    at: int
    why: str
    origin: str
    archived: bool
    key: str | None
    intents: tuple[Intent, ...] = ()


Row = Start | Step | Head
