"""The command `play`."""

import click

from ... import replay
from ..charts import progress
from ..options import SEED, bot_option, json_option, open_log, ref_argument
from ..output import count, print_json, say
from ..telling import tell_next, tell_recorded


@click.command()
@ref_argument()
@click.option("--follow", metavar="BRANCH", help="Reuse that branch's later choices and dice where they fit.")
@click.option("--seed", type=SEED, help="The same seed gives the same game. Default: a new one.")
@bot_option
@json_option
def play(ref: str, follow: str | None, seed: int | None, bot: str | None, as_json: bool) -> None:
    """Let bots finish a branch other than main.

    \b
    Example:
      tablelog play friday/greedy --follow main
    """
    with progress("Playing on"):
        played = replay.play(open_log(), ref, follow=follow, seed=seed, bot=bot)
    if as_json:
        return print_json(played)
    tell_recorded(played)
    simulated = sum(told.simulated for told in played.entries)
    say(f"Simulated {count(simulated, 'entry', 'entries')}, and reused {len(played.entries) - simulated}.", dim=True)
    return tell_next(played.state)
