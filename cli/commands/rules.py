"""The command `rules`."""

import click

from ...replay.notation.canonical import option_text, options_text
from ...replay.views import catalogue
from ...rules import Option
from ..options import complete_rules, json_option
from ..output import print_json


def based_on(info: catalogue.RuleSetInfo) -> str:
    return f"{info.based_on} with {options_text(info.house_rules) or 'no house rules'}."


def _option_row(option: Option) -> tuple[str, str]:
    is_an_amount = option.tacit and type(option.default) is int
    limits = f" ({option.least} to {option.most})" if is_an_amount else ""
    return f"{option.name}={option_text(option.default)}", option.meaning + limits


@click.command()
@click.argument("name", metavar="[RULES]", required=False, shell_complete=complete_rules)
@json_option
def rules(name: str | None, as_json: bool) -> None:
    """List the rule sets, or one's options, entries and rulings.

    RULES is a name or a .py file. For files and house rules, see also rules new, check, add, remove and trust.

    \b
    Examples:
      tablelog rules
      tablelog rules goblin-tribe
    """
    if as_json:
        return print_json(catalogue.rule_sets() if name is None else catalogue.describe(name))
    from ..drawing import draw, grid, text

    if name is None:
        listed = [(r.name, r.players, based_on(r) if r.based_on else r.about) for r in catalogue.rule_sets()]
        return draw(grid(["rules", "players", "about"], listed))
    info = catalogue.describe(name)
    draw(
        text(f"{info.title} ({info.name}, version {info.version})", "bold"),
        text(f"{info.about} For {info.players} players."),
    )
    if info.based_on:
        draw(text(f"House rules: {based_on(info)}"))
    sections = {
        "Options": [_option_row(option) for option in info.options if not option.tacit],
        "More options, named in a game only where they are changed": [_option_row(o) for o in info.options if o.tacit],
        "Entries": list(info.entries.items()),
        "At any time": list(info.anytime.items()),
        "Rulings, where the published rules are silent": [("-", ruling) for ruling in info.rulings],
    }
    for title, rows in sections.items():
        if rows:
            draw(text(f"\n{title}", "bold"), grid(["", ""], rows))
    return None
