"""The commands `show`, `replay` and `log`."""

import click

from ...events import TABLE
from ...replay import Logbook
from ...replay.store.refs import Ref, label
from ...replay.views.state import State
from ..options import json_option, open_log, ref_argument
from ..output import is_interactive, print_json, say
from ..telling import tell_story, warn

seat_option = click.option("--seat", metavar="PLAYER", help='Of secret hands, only what this player, or "table", knew.')


def _seat_without_spoilers(log: Logbook, ref: str, state: State) -> str | None:
    """While a game against bots goes on, the log has every hand, and whoever is playing should not see them."""
    if "hands" not in state.details:
        return None
    end = log.show(f"{label(state.game, state.branch)}~{Ref.parse(ref).ago}")
    if end.over or not (end.last and end.last.simulated):
        return None
    people = [player for player in end.players if player not in end.automata]
    seat, knower = (people[0], people[0]) if len(people) == 1 else (TABLE, "everyone")
    say(f"Until the game is over, this has only what {knower} knew. --seat PLAYER shows a player's cards.", dim=True)
    return seat


@click.command()
@ref_argument()
@seat_option
@json_option
def show(ref: str, seat: str | None, as_json: bool) -> None:
    """Draw the table and its score sheet at a position, and say what is awaited.

    \b
    Examples:
      tablelog show friday
      tablelog show friday@r2 --json
    """
    log = open_log()
    if as_json:
        return print_json(log.show(ref, seat=seat))
    from ..drawing import draw, table_picture

    state = log.show(ref, seat=seat)
    if seat is None and (seat := _seat_without_spoilers(log, ref, state)):
        state = log.show(ref, seat=seat)
    warn(state)
    return draw(table_picture(state, with_sheet=True))


@click.command()
@ref_argument()
@click.option("--print", "printed", is_flag=True, help="Print the whole story, even in a terminal.")
@seat_option
@json_option
def replay(ref: str, printed: bool, seat: str | None, as_json: bool) -> None:
    """Tell the game in words, a turn at a time.

    In a terminal, keys step both ways from the position. Piped, it prints up to the position.

    \b
    Example:
      tablelog replay friday
    """
    log = open_log()
    if as_json:
        return print_json(log.replay(ref, seat=seat))
    state, parsed = log.show(ref), Ref.parse(ref)
    warn(state)
    seat = _seat_without_spoilers(log, ref, state) if seat is None else seat
    if printed or not is_interactive():
        return tell_story(log.replay(ref, seat=seat))
    from ..stepper import Stepper

    line = f"{label(state.game, state.branch)}~{parsed.ago}"
    start = 0 if parsed.position is None else state.at
    return Stepper(log.replay(line, seat=seat), lambda at: log.show(f"{line}@{at}", seat=seat), start).run()


@click.command()
@ref_argument()
@json_option
def log(ref: str, as_json: bool) -> None:
    """List the events: each entry, and each consequence with its rule.

    \b
    Example:
      tablelog log friday@r2
    """
    events = open_log().events(ref)
    if as_json:
        return print_json(events)
    for event in events:
        fields = event["fields"]
        if "rule" in fields:
            values = " ".join(
                f"{key}={value}" for key, value in fields.items() if value not in ("", False) and key != "rule"
            )
            say(f"{'':7} {event['event']:12} {event['text'] or values} [{fields['rule']}]")
        else:
            simulated = " [simulated]" if event["source"] == "simulated" else ""
            say(f"@{event['at']:<6} {event['event']:12} {event['text']}{simulated}", bold=True)
    return None
