"""import: its flags, and the questions that it asks."""

import shlex
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

import click

from ...events import quoted
from ...replay import Refusal
from ...replay.exchange.choices import ALLOWED, Answer, Question, Role
from ...replay.exchange.import_summary import ImportedMany, ImportedSheet
from ...rules.wording import listed
from ..import_report import tell_import, tell_undone
from ..options import house_rules, json_option, open_log
from ..output import complain, is_interactive, print_json, say

_FLAGS = {"columns": "--column", "sheets": "--sheet"}


def _pairs(_context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    """A heading or a title may itself have an equals sign."""
    if wrong := [each for each in typed if "=" not in each]:
        raise Refusal(
            "invalid", f"{quoted(wrong[0])} has no equals sign.", f"Expected {option.opts[0]} {option.metavar}."
        )
    return {name.strip(): value.strip().lower() for name, _, value in (each.rpartition("=") for each in typed)}


def _choice(name: str, help: str) -> Any:
    return click.option(f"--{name.replace('_', '-')}", type=click.Choice(ALLOWED[name]), help=help)


def _flags(choices: Mapping[str, Any]) -> Iterator[str]:
    for name, value in choices.items():
        values = [f"{key}={each}" for key, each in value.items()] if name in ("columns", "wins") else [value]
        yield from (f"{_FLAGS.get(name, '--' + name.replace('_', '-'))} {shlex.quote(str(each))}" for each in values)


def _question_text(where: str, why: str, answers: tuple[Answer, ...]) -> str:
    ways = (f"  {' '.join(_flags(each.choices))}\n      {each.meaning}: {each.result}." for each in answers)
    return "\n".join(
        [f"{where}: {why}" if where else why, "Nothing was imported. Import it again, and add one of these:", *ways]
    )


def _ask(question: Question) -> Mapping[str, Any]:
    say(f"{question.where}: {question.why}" if question.where else question.why, err=True)
    for number, answer in enumerate(question.answers, 1):
        say(f"  {number}. {answer.meaning}: {answer.result}.", err=True)
    number = click.prompt("Which is it?", type=click.IntRange(1, len(question.answers)), err=True, prompt_suffix=" ")
    return question.answers[number - 1].choices


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@click.option("--preview", is_flag=True, help="Write nothing. Show how the file is read, and what would come of it.")
@click.option("--undo", is_flag=True, help="Take the last import back. It takes no file.")
@click.option("--name", metavar="GAME", help="The name of a single game. Default: the file's stem.")
@click.option("--partial", is_flag=True, help="Keep the entries up to the first bad line, or all the good plays.")
@click.option("--game", "playing", metavar="NAME", default="", help="What was played, for a spreadsheet.")
@house_rules("--option", "options", help="An option for a spreadsheet's games, such as wins=lowest.")
@click.option(
    "--wins", multiple=True, metavar="GAME=WAY", callback=_pairs, help="How one game is won, as in Hearts=lowest."
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADING=ROLE",
    callback=_pairs,
    help=f"What a column is: {listed(get_args(Role), 'or')}. A letter will do for its heading.",
)
@_choice("cells", "What the figures are: points won in that row, totals so far, or finishing places.")
@_choice("dates", "The order of a date such as 01/02/2026.")
@_choice("decimal", "The decimal mark in a number such as 1.250.")
@_choice("last_row", "Whether a last row that equals the sums is the total.")
@_choice("team_scores", "Whether the score beside each of a team's players is their own or the team's.")
@_choice("alike", "Whether a play that resembles one in the log is that play.")
@click.option("--heading-row", type=click.IntRange(min=1), metavar="N", help="The row that has the headings.")
@click.option("--sheet", "sheets", multiple=True, metavar="NAME", help="Read only this sheet of a workbook.")
@json_option
def import_(file: Path | None, preview: bool, undo: bool, as_json: bool, **settings: Any) -> None:
    """Read games from a file, whole or not at all.

    It may be a game (.tlog, .jsonl), a spreadsheet (.csv, .tsv, .xlsx, .ods), plays from BG Stats (.json) or
    BoardGameGeek (.xml), or another log (.db). FILE may be - for standard input. Importing again adds only what is
    new. Where a spreadsheet can be read in two ways, it asks which is right.

    \b
    Example:
      tablelog import scores.csv --preview
      tablelog import scores.csv --game Hearts --option wins=lowest --cells running
    """
    if undo == (file is not None) or (undo and (preview or any(settings.values()))):
        raise click.UsageError("Give a FILE, or else --undo by itself.")
    log = open_log()
    if file is None:
        undone = log.undo_import()
        (print_json if as_json else tell_undone)(undone)
        return
    source = sys.stdin.buffer if str(file) == "-" else file
    while True:
        try:
            imported = log.import_file(source, preview=preview, **settings)
            break
        except Question as question:
            if as_json or not (is_interactive() and file.is_file()):
                complain(_question_text(question.where, question.why, question.answers))
                raise click.exceptions.Exit(1) from question
            answer = _ask(question)
            settings |= {**answer, "columns": settings["columns"] | answer.get("columns", {})}
    tell_import(imported, as_json)
    if isinstance(imported, ImportedMany | ImportedSheet) and (asked := imported.question):
        complain(_question_text(asked.where, asked.why, asked.answers))
        raise click.exceptions.Exit(1)
