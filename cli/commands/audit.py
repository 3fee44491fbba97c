"""The command `audit`."""

from collections.abc import Iterable

import click

from ...replay.audit import Audit, Problem
from ...replay.store.refs import label
from ..options import json_option, open_log, ref_argument
from ..output import count, print_json, say
from ..remedies import with_remedy
from ..telling import tell_changes

_PROBLEMS_SHOWN = 10


@click.command()
@ref_argument("game", required=False)
@click.option("--seal", help="A seal that you kept. The game must still hold all that it covered.")
@json_option
def audit(game: str | None, seal: str | None, as_json: bool) -> None:
    """Check the hash chain, the rules and the dice count.

    It lists revokes, rulings and corrections, and prints the seal. With no GAME it checks every game.

    \b
    Example:
      tablelog audit friday
    """
    if seal is not None and game is None:
        raise click.UsageError("A seal belongs to one game: name it.")
    report = open_log().audit_all() if game is None else open_log().audit(game, seal=seal)
    if as_json:
        print_json(report)
    elif isinstance(report, Audit):
        _tell(report)
    else:
        for one in report.games:
            _tell(one)
        _tell_problems(report.problems)
    if not report.ok:
        raise click.exceptions.Exit(1)


def _tell_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        say(with_remedy(f"  {f'row {problem.seq}: ' if problem.seq else ''}{problem.why}", problem.remedy), fg="red")


def _tell(report: Audit) -> None:
    if report.ok and not report.rules_checked:
        say(f"{report.game}: ok, {count(report.rows, 'row')}. The chain is whole, but the rules were not checked.")
        say(f'  They came as code that you have not trusted. To read it: tablelog rules trust "{report.game}"')
    elif report.ok:
        but = f" except for {count(len(report.rulings), 'ruling')}" if report.rulings else ""
        checked = f"The chain is whole, and every entry passes the rules{but}."
        say(f"{report.game}: ok, {count(report.rows, 'row')}. {checked}", fg="green")
    else:
        say(f"{report.game}: FAILED, with {count(len(report.problems), 'problem')}. The first is on top.", bold=True)
        _tell_problems(report.problems[:_PROBLEMS_SHOWN])
    for finding in report.findings:
        say(f"  Finding at {report.game}@{finding.at}, shown at @{finding.shown_at}: {finding.why}", fg="yellow")
    for ruling in report.rulings:
        say(f"  Ruling at {label(report.game, ruling.branch)}@{ruling.at}: {ruling.entry}")
    for write in report.corrections:
        say(f"  Correction on {write.branch}, row {write.seq}: {write.why}")
        tell_changes(write.changes, "    ")
    say(f"  Seal: {report.seal}")
