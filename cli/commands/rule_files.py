"""The commands `rules new`, `check`, `add`, `remove` and `trust`."""

import click
from click.shell_completion import CompletionItem

from ... import replay
from ...replay.views import catalogue
from ..options import complete_rules, house_rules, json_option, open_log, ref_argument
from ..output import count, print_json, say
from .rules import based_on

_FILE = click.Path(readable=False)


def _complete_rules_or_file(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in complete_rules(context, parameter, typed)] if typed else []
    return names or _FILE.shell_complete(context, parameter, typed)


@click.command("rules new")
@click.argument("file", type=_FILE)
@click.option("--from", "like", metavar="RULES", shell_complete=complete_rules, help="Copy this one-file game.")
@json_option
def new(file: str, like: str | None, as_json: bool) -> None:
    """Write a small game to a file, to change into your own.

    \b
    Examples:
      tablelog rules new mygame.py
      tablelog rules new greedy-pig.py --from pig
    """
    made = replay.new_rules(file, like=like)
    return print_json(made) if as_json else say(f'Wrote {file}. Change it, then run: tablelog rules check "{file}"')


@click.command("rules check")
@click.argument("file", type=_FILE)
@json_option
def check(file: str, as_json: bool) -> None:
    """Play a file's rules at random, and report any mistake.

    It finds a crash, a turn or a game that never ends, luck or state of its own, a missing wording, and a wrong key.

    \b
    Example:
      tablelog rules check mygame.py
    """
    found = replay.check_rules(file)
    if as_json:
        print_json(found)
    elif found.ok:
        played = f"{count(found.games, 'random game')} with {count(found.entries, 'entry', 'entries')}"
        say(f"{found.file}: ok. {played} replayed the same from their text.", fg="green")
        say(f"Table sizes: {', '.join(map(str, found.seats))}.", dim=True)
    for problem in () if as_json else found.problems:
        say(problem.why, fg="red")
        if problem.game:
            say(f"\nThis game shows it:\n{problem.game}")
    if not found.ok:
        raise click.exceptions.Exit(1)


@click.command("rules add")
@click.argument("file", metavar="RULES", type=_FILE, shell_complete=_complete_rules_or_file)
@click.option("--name", help="What to call it. Default: the file's name.")
@house_rules("--option", "options", help="A house rule to save under the name.")
@json_option
def add(file: str, name: str | None, options: dict[str, str], as_json: bool) -> None:
    """Give a name to a file's rules, or to house rules, on the page too.

    RULES is a name or a .py file. A file is taken as it is now: add it again after a change.

    \b
    Examples:
      tablelog rules add mygame.py
      tablelog rules add kirkbuzzer --name ours --option rounds=8 --option head-start=1
    """
    added = replay.add_rules(file, name=name, options=options)
    if as_json:
        return print_json(added)
    if (info := catalogue.describe(added.name)).based_on:
        return say(f"Added {added.name}: {based_on(info)} Games already begun keep their rules.")
    return say(f"Added {added.name}, as {file} is now. After a change, add it again: games already begun keep theirs.")


@click.command("rules remove")
@click.argument("name", shell_complete=complete_rules)
@json_option
def remove(name: str, as_json: bool) -> None:
    """Stop offering an added rule set, or saved house rules. Its games keep their rules.

    \b
    Example:
      tablelog rules remove mygame
    """
    removed = replay.remove_rules(name)
    return print_json(removed) if as_json else say(f"Removed {removed.name}. Its games keep their rules.")


@click.command("rules trust")
@ref_argument("game")
@click.option("--yes", is_flag=True, help="Do not ask.")
@json_option
def trust(game: str, yes: bool, as_json: bool) -> None:
    """Show the rule code that came with a game, and let it run.

    Rules are a program, which can do anything that you can. Trust only what you have read, or its author.

    \b
    Example:
      tablelog rules trust friday
    """
    log = open_log()
    waiting = [found for found in log.rule_sources(game) if not found.trusted]
    for found in waiting:
        say(f"The rules {found.rules}, sha256:{found.sha256}\n", err=as_json, bold=True)
        for number, line in enumerate(found.source.rstrip().split("\n"), 1):
            say(f"{number:4}  {line}", err=as_json)
    if waiting and not yes:
        click.confirm("\nThis is a program, and can do anything that you can. Let it run?", abort=True, err=as_json)
    for found in waiting:
        log.trust(game, found.sha256)
    if as_json:
        return print_json(log.rule_sources(game))
    return say(f"The rules of {game} are trusted." if waiting else f"{game} has no rules that are waiting for trust.")
