"""How a finished game came out: who played, what they scored, and who finished ahead of whom."""

import json
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...events import MAIN, Chose, Noted, Step
from ...events.points import points_number
from ...projections import Table
from ...rules import RuleSet
from ..rulebooks.lookup import title_of
from ..store.journal import Journal

_FORMAT = 2


class Place(NamedTuple):
    """Rank 1 is the best, and players who are level share a rank. With no scores in the game, `score` is None.

    A player who left or went out has not `finished`.
    """

    player: str
    team: str | None
    score: int | float | None
    rank: int
    won: bool
    automaton: bool = False
    finished: bool = True


class Result(NamedTuple):
    """`wins` is how the game is won. One that does not count stays out of the standings."""

    rules: str
    playing: str
    title: str
    date: str
    options: dict[str, Any]
    entries: int
    winners: Sequence[str]
    wins: str
    counts: bool
    places: Sequence[Place]

    def text(self) -> str:
        fields = self._asdict() | {"places": [place._asdict() for place in self.places]}
        return json.dumps({"format": _FORMAT, **fields}, separators=(",", ":"))


def read_result(text: str) -> Result | None:
    """Parse a stored result. One in another format gives None, and is then worked out again."""
    try:
        fields = json.loads(text)
        places = [Place(**place) for place in fields.pop("places")]
        return Result(places=places, **fields) if fields.pop("format") == _FORMAT else None
    except (ValueError, TypeError, LookupError, AttributeError):
        return None


def _was_played(steps: Sequence[Step], rules: RuleSet) -> bool:
    """A game was not played if the table only sat down and then ended it, naming no result."""

    def says_nothing(step: Step) -> bool:
        entry = step.entry
        if isinstance(entry, Chose) and entry.verb == "end":
            return not (entry.players or entry.words)
        return isinstance(entry, Noted) or (isinstance(entry, Chose) and entry.verb in rules.seating_verbs)

    return not all(map(says_nothing, steps))


def _places(table: Table, rules: RuleSet, automata: Sequence[str]) -> list[Place]:
    players, winners, still_in = rules.seated(table), table.turns.winners, rules.playing(table)
    teams = {player: team for team, members in rules.teams(table).items() for player in members}
    direction = {"highest": -1, "lowest": 1}.get(rules.wins, 0)
    named = rules.named_places(table)

    def total(player: str) -> int | Fraction:
        return rules.total(table, teams[player]) if player in teams else table.scores[player]

    def standing(player: str) -> tuple[int, int | Fraction]:
        """The winners and named places come first, and those who left or went out last. Scores order the rest."""
        if player in winners or player in named:
            return 0, named.get(player, 0)
        return (1, direction * total(player)) if player in still_in else (2, 0)

    def score(player: str) -> int | float | None:
        points = rules.result_score(table, player, teams.get(player))
        return None if points is None else points_number(points)

    standings = {player: standing(player) for player in players}
    sides = {teams.get(player, player): standings[player] for player in (*still_in, *named)}.values()
    return [
        Place(
            player,
            teams.get(player),
            score(player),
            1 + sum(side < own for side in sides),
            player in winners,
            player in automata,
            player in still_in,
        )
        for player, own in standings.items()
    ]


def is_lasting(journal: Journal) -> bool:
    """Whether the result may be stored. Untrusted rules may yet say that the lowest score wins, so theirs may not.

    Nor may that of a simulated game, since a result has no way to say so.
    """
    timeline = journal.timeline(journal.head_seq(MAIN))
    return not (timeline.header.simulated or (timeline.header.source and type(timeline.rules) is RuleSet))


def result_of(journal: Journal) -> Result | None:
    """The result of a game's main branch, or None while it is in play."""
    timeline = journal.timeline(journal.head_seq(MAIN))
    table, rules, header = timeline.table(timeline.end), timeline.rules, timeline.header
    if not table.turns.over:
        return None
    return Result(
        rules=header.rules,
        playing=header.game or title_of(rules),
        title=header.title or header.game,
        date=header.date or timeline.start.time[:10],
        options=dict(header.options),
        entries=timeline.end,
        winners=list(table.turns.winners),
        wins=rules.wins,
        counts=rules.counts and not header.simulated and _was_played(timeline.steps, rules),
        places=_places(table, rules, header.automaton_names()),
    )
