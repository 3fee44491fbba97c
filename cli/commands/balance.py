"""The command `balance`."""

from itertools import groupby
from pathlib import Path
from typing import Any

import click

from ... import replay
from ...replay import Refusal
from ...replay.analysis.intervals import Estimate
from ...replay.analysis.lab.figures import Figure
from ...replay.analysis.lab.findings import across, amount
from ...replay.analysis.lab.measures import HALFWAY, LEAD_CHANGES, MARGIN, ROUNDS, SEATS
from ...replay.analysis.lab.playtest_results import Balance, Sweep, method, named_runs, side_names
from ...replay.analysis.lab.report import NOTHING_CLEAR, fixed_options, spread_text, title_of
from ...replay.analysis.lab.sweeps import split_sweeps
from ...replay.notation.canonical import option_text
from ...replay.rulebooks.lookup import find_rules
from ..charts import bar, change, percent, progress
from ..drawing import draw, grid, text
from ..options import complete_rules, house_rules, json_option, open_log, study_options
from ..output import print_json, say

_FILE = click.Path(path_type=Path, readable=False)
_MOST_COLUMNS = 7
_HEADLINES = {ROUNDS: ">rounds", MARGIN: ">margin", LEAD_CHANGES: ">lead changes", HALFWAY: ">halfway leader wins"}


@click.command()
@click.argument("rules", shell_complete=complete_rules)
@click.option(
    "--players", type=int, metavar="N", help="How many play. Default: as --bots says, or else the fewest rivals."
)
@house_rules("--option", "options", help="A house rule for the whole playtest.")
@house_rules("--versus", help="A house rule to set beside it, with the same luck.")
@click.option("--against", metavar="RULES", shell_complete=complete_rules, help="Another rule set to set beside it.")
@click.option(
    "--sweep",
    "sweeps",
    multiple=True,
    metavar="K=V,V",
    help="Run each value: 1,2,5 or 1..5. K may be players. Two make a grid.",
)
@click.option("--bots", metavar="BOT,BOT", help="One bot a seat, moved round the table.")
@click.option("--rows", type=_FILE, metavar="FILE", help="Write a CSV with one row a player a game.")
@click.option("--report", type=_FILE, metavar="FILE", help="Write an HTML file with the charts.")
@click.option(
    "--keep", type=click.IntRange(min=0), default=0, metavar="N", help="Keep the most telling games in the log."
)
@study_options
@json_option
def balance(rules: str, players: int | None, sweeps: tuple[str, ...], as_json: bool, **settings: Any) -> None:
    """Run a simulated playtest, or one for each value of an option.

    \b
    Examples:
      tablelog balance goblin-tribe --players 4 --versus overflow=no
      tablelog balance kirkbuzzer --players 3 --sweep rounds=4,8,12 --report rounds.html
    """
    if players is None:
        game = find_rules(rules).rules
        usual = game.usual_seats or (2 if 2 in game.seats else game.seats[0])
        players = len(settings["bots"].split(",")) if settings["bots"] else usual
    others = {name: settings.pop(name) for name in ("versus", "against")}
    if sweeps and any(others.values()):
        raise Refusal(
            "invalid", "A sweep cannot have --versus or --against.", "Sweep the other option too, for a grid."
        )
    with progress("Playtesting"):
        settings |= {"log": open_log() if settings["keep"] else None}
        if sweeps:
            found = replay.sweep(rules, players, split_sweeps(sweeps), **settings)
        else:
            found = replay.balance(rules, players, **others, **settings)
    if as_json:
        return print_json(found)
    say(": ".join(filter(None, [title_of(found), fixed_options(found)])) + "\n", bold=True)
    draw(grid(["", ""], [("•", finding.text) for finding in found.findings] or [("", NOTHING_CLEAR)]), text(""))
    draw(_playtest_table(found) if isinstance(found, Balance) else _sweep_table(found))
    say(f"\n{method(found)}{' --report draws them.' if sweeps else ''}", dim=True)
    for game in found.kept:
        say(f"Kept, {game.why}: tablelog replay {game.name}")
    for name in ("rows", "report"):
        if settings[name]:
            say(f"Wrote {settings[name]}")
    return None


def _number(value: Estimate, sign: str = "") -> str:
    """Write an estimate with its margin, or with its interval's ends if a limit cut the interval short."""
    if abs(value.high + value.low - 2 * value.p) < 0.001:
        return f"{value.p:{sign}.2f} ± {value.margin:.2f}"
    return f"{value.p:{sign}.2f} ({value.low:{sign}.2f} to {value.high:{sign}.2f})"


def _amount(figure: Figure, value: Estimate | None) -> str:
    if value is None:
        return "never came up"
    return percent(value) if figure.kind == "share" else _number(value)


def _cells(figure: Figure, is_compared: bool) -> tuple[str, ...]:
    name, value, moved = f"  {figure.name}", figure.value, figure.difference
    if not is_compared:
        return name, _amount(figure, value), bar(value.p) if value and figure.kind == "share" else spread_text(figure)
    if moved is None or not moved.is_clear:
        verdict = "too close to call" if moved else ""
    else:
        verdict = f"{change(moved)} points" if figure.kind == "share" else _number(moved, "+")
    return name, _amount(figure, value), _amount(figure, figure.versus), verdict


def _playtest_table(found: Balance) -> Any:
    rows: list[tuple[object, ...]] = []
    for section, figures in groupby(found.figures, lambda figure: figure.section):
        rows += [(text(section, "bold"),), *(_cells(figure, found.versus is not None) for figure in figures)]
    if found.versus is None:
        return grid(["", "", ""], rows)
    return grid(["", *side_names(found), "change"], rows)


def _value(figure: Figure | None) -> str:
    return amount(figure, figure.value.p) if figure and figure.value else ""


def _sweep_table(found: Sweep) -> Any:
    """Draw a sweep with a column for each run. If there are many runs, give each a row of its main figures."""
    rows: list[tuple[object, ...]] = []
    if len(found.swept) == 1 and len(found.runs) <= _MOST_COLUMNS:
        for section, items in groupby(across(named_runs(found.runs)).items(), lambda item: item[0][0]):
            rows += [(text(section, "bold"),), *((f"  {name}", *map(_value, figures)) for (_, name), figures in items)]
        return grid([found.swept[0], *(f">{option_text(run.values[found.swept[0]])}" for run in found.runs)], rows)
    for run in found.runs:
        seats = [figure.value.p for figure in run.figures if figure.section == SEATS and figure.value]
        by_name = {figure.name: figure for figure in run.figures}
        headlines = (_value(by_name.get(name)) for name in _HEADLINES)
        rows.append((*map(option_text, run.values.values()), f"{min(seats):.1%} to {max(seats):.1%}", *headlines))
    return grid([*found.swept, "seats win", *_HEADLINES.values()], rows)
