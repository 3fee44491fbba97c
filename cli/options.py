"""Arguments and options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from ..events import limits
from ..replay import Logbook, Refusal
from ..replay.rulebooks.lookup import added_names
from ..rules.registry import RULE_SETS


def open_log() -> Logbook:
    """The log that `--db` names, closed when the command ends."""
    context = click.get_current_context()
    return context.with_resource(Logbook(context.find_root().params.get("db")))


def _complete_ref(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    game, slash, _branch = typed.partition("/")
    try:
        with Logbook(context.find_root().params.get("db")) as log:
            names = [f"{game}/{b.name}" for b in log.branches(game)] if slash else [g.name for g in log.games()]
    except Refusal:
        return []
    return [name for name in names if name.lower().startswith(typed.lower())]


def complete_rules(_context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    return [name for name in (*RULE_SETS, *added_names()) if name.startswith(typed)]


def ref_argument(name: str = "ref", **settings: Any) -> Callable[[Any], Any]:
    return click.argument(name, shell_complete=_complete_ref, **settings)


def house_rules(*names: str, help: str) -> Callable[[Any], Any]:
    def read(_context: click.Context, _: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
        from ..replay.notation.header import split_options

        return split_options(pairs)

    return click.option(*names, multiple=True, metavar="K=V", callback=read, help=help)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value and nothing else.")
bot_option = click.option(
    "--bot", metavar="BOT", help="Who plays: default, simple, learned, random, or your own .py file."
)
wins_option = click.option("--wins", is_flag=True, help="In a game that is played for points, work out win chances.")
basis_option = click.option("--basis", "in_detail", is_flag=True, help="Say in full what the figures rest on.")
SEED = click.IntRange(0, limits.SEED)


def game_filters(command: Any) -> Any:
    filters = (
        click.option("--rules", shell_complete=complete_rules, help="Only games of this rule set."),
        click.option("--game", metavar="NAME", help="Only plays of this game, such as Hearts."),
        click.option("--since", metavar="DATE", help="Only games on or after this day."),
        click.option("--until", metavar="DATE", help="Only games on or before this day."),
    )
    for option in reversed(filters):
        command = option(command)
    return command


def study_options(command: Any) -> Any:
    games = click.option("--games", type=click.IntRange(min=1), metavar="N", help="How many games to play.")
    seed = click.option("--seed", type=SEED, default=0, help="The same seed gives the same answer. Default: 0.")
    return games(seed(bot_option(command)))
