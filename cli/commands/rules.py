"""rules."""

import click

from ...replay.notation.canonical import option_text
from ...replay.views import catalogue
from ..options import complete_rules, json_option
from ..output import print_json


@click.command()
@click.argument("name", metavar="[RULES]", required=False, shell_complete=complete_rules)
@json_option
def rules(name: str | None, as_json: bool) -> None:
    """List the rule sets, or one's options, entries and rulings.

    RULES is a name or a .py file. For files, see also rules new, check, add, remove and trust.

    \b
    Examples:
      tablelog rules
      tablelog rules goblin-tribe
    """
    if as_json:
        return print_json(catalogue.rule_sets() if name is None else catalogue.describe(name))
    from ..drawing import draw, grid, text

    if name is None:
        return draw(grid(["rules", "players", "about"], [(r.name, r.players, r.about) for r in catalogue.rule_sets()]))
    info = catalogue.describe(name)
    draw(
        text(f"{info.title} ({info.name}, version {info.version})", "bold"),
        text(f"{info.about} For {info.players} players."),
    )
    sections = {
        "Options": [(f"{option.name}={option_text(option.default)}", option.meaning) for option in info.options],
        "Entries": list(info.entries.items()),
        "At any time": list(info.anytime.items()),
        "Rulings, where the published rules are silent": [("-", ruling) for ruling in info.rulings],
    }
    for title, rows in sections.items():
        if rows:
            draw(text(f"\n{title}", "bold"), grid(["", ""], rows))
    return None
