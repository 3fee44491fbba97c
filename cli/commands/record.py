"""The commands `new` and `record`."""

import datetime
import sys

import click

from ...replay import Logbook, Refusal, State
from ...replay.notation.canonical import options_text
from ...replay.notation.text import piped_lines
from ..options import complete_rules, house_rules, json_option, open_log, ref_argument
from ..output import is_interactive, print_json, say
from ..record_line import take_line
from ..telling import tell_next, tell_recorded

_SETUPS = {
    "rules": "{title} is refereed by the rule set {rules}.",
    "last": "{title} has the pad that it had last time: {options}.",
    "built-in": "{title} has its built-in pad: {options}.",
    "plain": "{title} has a plain pad: {options}.",
}


@click.command()
@click.argument("game")
@click.option("--rules", shell_complete=complete_rules, help='A name from "tablelog rules", or a .py file.')
@click.option("--players", required=True, help="Names in seat order, with commas between them.")
@house_rules("--option", "options", help="A house rule. Repeat it for more.")
@click.option("--title", default="", help="What to call the evening.")
@click.option("--date", default="", help="When it was played.")
@click.option("--game", "playing", default="", help="What is being played. Without --rules, it picks the rules or pad.")
@click.option("--practice", is_flag=True, help="A simulated game, to play against bots. It never counts.")
@json_option
def new(
    game: str,
    rules: str | None,
    players: str,
    options: dict[str, str],
    title: str,
    date: str,
    playing: str,
    practice: bool,
    as_json: bool,
) -> None:
    """Start a game.

    \b
    Examples:
      tablelog new friday --rules kirkbuzzer --players "Ann, Bob, Cy" --option rounds=6
      tablelog new birds --game Wingspan --players "Ann, Bob"
      tablelog new solo --rules pig --players "Ann, Bot" --practice
    """
    if not (rules or playing):
        raise click.UsageError("Give --rules, or --game with the title of what is played.")
    log = open_log()
    setup = None if rules else log.setup_for(playing)
    state = log.new(
        game, rules=rules, players=players, options=options, title=title, date=date, playing=playing, practice=practice
    )
    if as_json:
        return print_json(state.json() | ({"setup": setup.source} if setup else {}))
    if setup:
        say(_SETUPS[setup.source].format(title=setup.title, rules=setup.rules, options=options_text(state.options)))
        say(f"The seats: {', '.join(f'{seat}. {player}' for seat, player in enumerate(state.players, 1))}")
    return _tell_started(state, practice)


def _tell_started(state: State, is_practice: bool) -> None:
    if is_practice:
        seat = next(player for player in state.players if player not in state.automata)
        say(f'Started {state.game}, for practice. To take a seat: tablelog play "{state.game}" --as "{seat}"')
    else:
        say(f'Started {state.game}. To record it: tablelog record "{state.game}"')
    tell_next(state)


@click.command()
@ref_argument("game")
@click.option("--date", default="", help="When it is played. Default: today.")
@json_option
def rematch(game: str, date: str, as_json: bool) -> None:
    """Start another game with the same players, teams and rules.

    Players who left are left out. While the rematch is in play, asking again gives the same one.

    \b
    Example:
      tablelog rematch friday
    """
    log = open_log()
    state = log.rematch(game, date=date or datetime.date.today().isoformat())
    if as_json:
        return print_json(state)
    return _tell_started(state, any(info.practice for info in log.games() if info.name == state.game))


@click.command()
@ref_argument()
@click.argument("lines", nargs=-1, metavar="[LINE]...")
@json_option
def record(ref: str, lines: tuple[str, ...], as_json: bool) -> None:
    """Append lines, or open a prompt for a live table.

    The LINEs are saved together or not at all, so quote each one. With none, it prompts or reads
    a pipe, and saves each line as it is accepted.

    \b
    Examples:
      tablelog record friday
      tablelog record friday "Ann: 3 5 stop" "Bob: 2 2"
    """
    log = open_log()
    recorded = log.record(ref, *lines)  # With no lines, this only checks that REF can be written to.
    if not lines and is_interactive() and not as_json:
        from ..prompt import run_prompt

        return run_prompt(log, ref)
    if not lines:
        return _read_pipe(log, ref.partition("@")[0], recorded.state.at, as_json)
    if as_json:
        return print_json(recorded)
    tell_recorded(recorded)
    return tell_next(recorded.state)


def _read_pipe(log: Logbook, ref: str, started_at: int, as_json: bool) -> None:
    left_out: list[str] = []
    for number, line in enumerate(piped_lines(sys.stdin.buffer), 1):
        try:
            left_out += take_line(log, ref, line, quiet=as_json).left_out
        except Refusal as refusal:
            refusal.where = f"line {number}"
            if number > 1:
                refusal.advice.append("The lines before it are saved.")
            raise
    if as_json:
        from ...replay.prompting import recorded_since

        return print_json(recorded_since(log, ref, started_at, left_out))
    return tell_next(log.show(ref))
