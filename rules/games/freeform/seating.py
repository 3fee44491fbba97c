"""Who plays and who wins: late players, leavers, teams and the end."""

from ....events import Chose, Joined, Refusal, Teamed, fold, limits, quoted
from ....events.names import find_typed
from ....projections import Table
from ... import Play, RuleSet
from ...forms import Values
from ...offers import Foul
from ...play import LEFT
from ...registry import read_players
from .finishing import end_in_order

RESULTS = ("won", "lost")


def _new_name(rules: RuleSet, table: Table, typed: str) -> str:
    """Check a new player's or team's name. Either can start a line, so both get the same checks."""
    (name,) = read_players(rules.header.rules, [typed])
    if known := find_typed(name, rules.sides(table)):
        state = "has left, and cannot come back" if known in table.marks[LEFT] else "is already at this table"
        raise Foul(f"{known} {state}.", "Expected a name that no player or team has.")
    return name


def join(rules: RuleSet, play: Play, _: Chose, values: Values) -> None:
    limits.within(len(rules.seated(play.table)) + 1, limits.PLAYERS, "players")
    play.cause(Joined(_new_name(rules, play.table, values["name"]), "joined"))


def leave(rules: RuleSet, play: Play, entry: Chose, _: Values) -> None:
    if entry.actor in rules.teams(play.table):
        raise Foul(f"{entry.actor} is a team, and only a player can leave.")
    if entry.actor in play.table.marks[LEFT]:
        raise Foul(f"{entry.actor} has already left.")
    play.mark(entry.actor, LEFT, "yes", "left")


def team(rules: RuleSet, play: Play, entry: Chose, values: Values) -> None:
    """Make a team. Naming an existing team replaces its players."""
    teams = rules.teams(play.table)
    name = find_typed(values["name"], list(teams)) or _new_name(rules, play.table, values["name"])
    if "=" in fold(name):
        raise Refusal("invalid", f'The team name {quoted(name)} has "=" in it.')
    if not entry.players:
        raise Foul(f"The team {name} has no players.", "Expected: table: team NAME = PLAYERS")
    for player in entry.players:
        if player in teams:
            raise Foul(f"{player} is a team, and not a player.")
        for other, members in teams.items():
            if other != name and player in members:
                raise Foul(f"{player} is already in the team {other}.", f"First name {other} again, without {player}.")
    limits.within(len({*teams, name}), limits.PLAYERS, "teams")
    play.cause(Teamed(name, entry.players, "teamed"))


def _named_winners(rules: RuleSet, table: Table, named: tuple[str, ...]) -> list[str]:
    winners: list[str] = []
    for side in named:
        if not (there := rules.still_there(table, side)):
            raise Foul(f"{side} has left, and cannot win.")
        winners += there
    return list(dict.fromkeys(winners))


def end(rules: RuleSet, play: Play, entry: Chose, values: Values) -> None:
    table, result = play.table, values.get("result")
    if result and entry.players:
        raise Foul("The end has both a result and winners.", "Expected one or the other.")
    if "places" in values:
        end_in_order(rules, play, entry)
    elif entry.players:
        play.end(_named_winners(rules, table, entry.players), "ended")
    elif result:
        play.end(rules.playing(table) if result == "won" else (), "ended")
    elif rules.wins == "together":
        raise Foul("All win or lose together here, so the end must say which.", "Expected: table: end won, or lost")
    elif rules.wins == "named":
        play.end((), "nobody-named")
    else:
        play.end(rules.ahead(table), "ended")
