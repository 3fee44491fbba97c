"""rules new, check, add, remove and trust."""

import click

from ... import replay
from ..options import complete_rules, json_option, open_log, ref_argument
from ..output import count, print_json, say

_FILE = click.Path(readable=False)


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

    It finds a crash, a turn or a game that never ends, luck or state of its own, and a missing wording.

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
@click.argument("file", type=_FILE)
@click.option("--name", help="What to call it. Default: the file's name.")
@json_option
def add(file: str, name: str | None, as_json: bool) -> None:
    """Offer a file's rules by name, on the page too.

    It takes the file as it is now. Add it again after a change.

    \b
    Example:
      tablelog rules add mygame.py
    """
    added = replay.add_rules(file, name=name)
    if as_json:
        return print_json(added)
    return say(f"Added {added.name}, as {file} is now. After a change, add it again: games already begun keep theirs.")


@click.command("rules remove")
@click.argument("name", shell_complete=complete_rules)
@json_option
def remove(name: str, as_json: bool) -> None:
    """Stop offering an added rule set. Its games keep their rules.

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
