"""The commands `branch` and `diff`."""

import click

from ...replay.store.refs import label
from ...replay.views.diff import in_words
from ..options import complete_rules, house_rules, json_option, open_log, ref_argument
from ..output import count, print_json, say
from ..telling import tell_entries, tell_next, tell_recorded


@click.command()
@ref_argument()
@click.argument("name")
@click.option("--instead", metavar="LINE", help="Replace the last of REF's entries with this line.")
@house_rules("--option", "options", help="Referee the entries again under this house rule.")
@click.option("--rules", shell_complete=complete_rules, help="Referee them again under this rule set or .py file.")
@json_option
def branch(ref: str, name: str, instead: str | None, options: dict[str, str], rules: str | None, as_json: bool) -> None:
    """Start a what-if from a position.

    "Cy: roll", with no faces, is the choice to roll. The branch then owes that roll.

    \b
    Examples:
      tablelog branch friday@3 greedy --instead "Ann: 6 stop"
      tablelog branch friday@9 bold --instead "Cy: roll"
      tablelog branch friday in-debt --option debt=yes
      tablelog branch friday gentler --rules mygame.py
    """
    made = open_log().branch(ref, name, instead=instead, options=options, rules=rules)
    if as_json:
        return print_json(made)
    say(f"Made {label(made.state.game, made.state.branch)}, with {count(made.state.at, 'entry', 'entries')}.")
    tell_recorded(made)
    return tell_next(made.state)


@click.command()
@ref_argument("left", metavar="REF")
@ref_argument("right", metavar="REF")
@json_option
def diff(left: str, right: str, as_json: bool) -> None:
    """Say where two lines part, and how their tables differ.

    \b
    Example:
      tablelog diff friday friday/greedy
    """
    found = open_log().diff(left, right)
    if as_json:
        return print_json(found)
    from ..drawing import draw, grid

    if found.parts_at is None:
        say("The two lines have the same entries, with the same consequences.", bold=True)
    else:
        same = found.left_entry and found.right_entry and found.left_entry.entry == found.right_entry.entry
        say(
            f"The lines part at @{found.parts_at}{', where the same entry leads elsewhere' if same else ''}.", bold=True
        )
        for name, told in ((found.left, found.left_entry), (found.right, found.right_entry)):
            say(f"{name}{'' if told else ' ends before it.'}")
            tell_entries([told] if told else [], "  ")
    say()
    if not (rows := in_words(found.differences)):
        return say("The tables are the same.")
    return draw(grid(["", found.left, found.right], rows))
