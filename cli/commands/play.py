"""The command `play`."""

import click

from ... import replay
from ..charts import progress
from ..options import SEED, bot_option, json_option, open_log, ref_argument
from ..output import count, is_interactive, print_json, say
from ..telling import tell_choice, tell_dice, tell_next, tell_recorded


@click.command()
@ref_argument()
@click.argument("line", required=False)
@click.option("--as", "seat", metavar="PLAYER", help="Take this player's seat.")
@click.option("--hint", "wants_hint", is_flag=True, help="With --as: say what a bot would choose, and play nothing.")
@click.option("--follow", metavar="BRANCH", help="Reuse that branch's later choices and dice where they fit.")
@click.option("--seed", type=SEED, help="The same seed and choices give the same game. Default: a new one.")
@bot_option
@json_option
def play(
    ref: str,
    line: str | None,
    seat: str | None,
    wants_hint: bool,
    follow: str | None,
    seed: int | None,
    bot: str | None,
    as_json: bool,
) -> None:
    """Play against bots, or let them finish a branch.

    It works on any branch other than main, and on a practice game. With --as, LINE is that player's
    choice, such as "roll" or "keep 5 6". The dice are rolled for you, and the bots play up to your
    next choice. With no LINE at a terminal, it is a prompt that goes on.

    \b
    Examples:
      tablelog play friday/greedy --as Cy
      tablelog play friday/greedy --as Cy roll
      tablelog play friday/greedy --follow main
    """
    if seat is None and (line is not None or wants_hint):
        raise click.UsageError("Say whose seat you take, with --as PLAYER.")
    if wants_hint and (line is not None or follow):
        raise click.UsageError("--hint plays nothing, so it takes no LINE and no --follow.")
    log = open_log()
    if seat is not None and wants_hint:
        with progress("Thinking"):
            hint = replay.hint(log, ref, seat=seat, bot=bot)
        return print_json(hint) if as_json else say(f"The {hint.bot} bot would choose: {hint.line}")
    with progress("Playing on"):
        played = replay.play(log, ref, line, seat=seat, follow=follow, seed=seed, bot=bot)
    if as_json:
        return print_json(played)
    if played.choice and line is None and is_interactive():
        from ..seat_prompt import SeatPrompt

        return SeatPrompt(log, played, seed, bot).run()
    tell_recorded(played)
    if seat is None:
        simulated = sum(told.simulated for told in played.entries)
        reused = len(played.entries) - simulated
        say(f"Simulated {count(simulated, 'entry', 'entries')}, and reused {reused}.", dim=True)
    elif played.choice:
        tell_dice(played.state)
    tell_next(played.state)
    return tell_choice(played.choice) if played.choice else None
