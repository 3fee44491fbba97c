"""Proposing a reading of a table, and finding what is in doubt about it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ....events import fold, quoted
from ..choices import Choices
from ..plays.play import Play
from .across import ends_in_its_sums
from .applying import Applied
from .columns import Column, has_a_total_row
from .date_column import date_orders, is_a_date
from .down import repeats_its_teams_scores
from .figure_roles import Roles
from .headings import meaning, says_running
from .layout import Layout
from .numbers import decimal_shown, needs_a_decimal_mark
from .reading import Reading
from .roles import Doubt, Known, given_roles
from .running import may_be_places, may_be_running
from .table import WrongTotal

_CELLS = {
    "each": "Each figure is the points won in its row",
    "running": "Each figure is the total so far",
    "places": "Each figure is a finishing place",
}


def propose(layout: Layout, columns: Sequence[Column], choices: Choices, known: Known) -> tuple[Reading, list[Doubt]]:
    """What the headings and the spelling of the cells suggest, where `choices` do not say."""
    roles = Roles(columns, dict(given_roles(columns, choices.columns).values()), known, has_a_total_row(layout))
    draft, doubts = Reading(roles.propose()), roles.doubts
    scored = draft.columns("scores", "score", "total")
    figures = [line[column] for line in layout.lines[1:] for column in scored]
    decimal = choices.decimal or decimal_shown(figures, layout.separator)
    if not decimal and (cell := next(filter(needs_a_decimal_mark, figures), None)):
        answers = [(f"The decimal mark is a {mark}", {"decimal": mark}) for mark in ("point", "comma")]
        doubts.append(Doubt(f"{quoted(cell.text)}, in {cell.where}, could be thousands or a decimal.", answers))
    dated = [line[column] for line in layout.lines[1:] for column in draft.columns("date")]
    dated += filter(is_a_date, (layout.lines[0][column] for column in scored))
    orders = [choices.dates] if choices.dates else date_orders(dated)
    if len(orders) == 2 or (len(orders) == 3 and any(len(cell.text.split("-")[0]) < 3 for cell in dated)):
        answers = [(f"The {order.removesuffix('-first')} comes first", {"dates": order}) for order in orders]
        doubts.append(Doubt(f"Dates such as {quoted(dated[0].text)} can be read in more than one order.", answers))
    is_running = bool(scored) and all(says_running(layout.lines[0][column].text) for column in scored)
    has_results = bool(scored) and all(columns[column].has_results for column in scored)
    is_our_own = {"playing", "rules"} <= {fold(column.head.text) for column in columns}
    reading = Reading(
        draft.roles,
        cells=choices.cells or ("places" if has_results else "running" if is_running else "each"),
        dates=orders[0] if len(orders) == 1 else "",
        decimal=decimal,
        last_row=choices.last_row or "scores",
        team_scores=choices.team_scores or ("shared" if is_our_own else "each"),
    )
    return reading, doubts


def _cells_doubt(why: str, *kinds: str) -> Doubt:
    return Doubt(why, [(_CELLS[kind], {"cells": kind}) for kind in kinds])


def _places_defy_the_scores(play: Play) -> bool:
    """Whether neither the highest scores nor the lowest come first."""
    pairs = combinations(zip(play.places or (), play.side_totals().values(), strict=False), 2)
    return len({(a < b) == (x < y) for (a, x), (b, y) in pairs if a != b and x != y}) > 1


def doubts_about_the_figures(
    columns: Sequence[Column], reading: Reading, applied: Applied, choices: Choices
) -> Iterator[Doubt]:
    """Those that show only once the plays have been read."""
    plays = applied.plays
    if not choices.last_row and reading.columns("scores") and plays and all(map(ends_in_its_sums, plays)):
        label = plays[0].rows[-1].label
        answers = [("It is the total", {"last_row": "total"}), ("It is more scores", {"last_row": "scores"})]
        is_plain = meaning(label) == "score" or (not label and len(plays[0].seats) > 1)
        yield Doubt("The last row equals the sums of the rows above it.", answers[: 1 if is_plain else 2])
    if not choices.cells and reading.cells == "each":
        headings = [columns[column].meaning for column in reading.columns("score")]
        is_headed_total = reading.columns("round") and headings in (["total"], ["subtotal"])
        if may_be_places(plays) and not reading.columns("place"):
            yield _cells_doubt("The figures could be points or finishing places.", "each", "places")
        elif any(isinstance(each, WrongTotal) for each in applied.found):
            yield _cells_doubt("", "each", "running")._replace(is_about_a_fault=True)
        elif not applied.has_total and (is_headed_total or may_be_running(plays)):
            yield _cells_doubt("The figures could be each row's points, or the totals so far.", "each", "running")
    given = {index for index, _ in given_roles(columns, choices.columns).values()}
    for column in (columns[index] for index in reading.columns("place") if index not in given):
        if fold(column.head.text).startswith("pos") and any(map(_places_defy_the_scores, plays)):
            says = {"ignore": "is the order of the seats", "place": "is the finishing place"}
            answers = [(f"{quoted(column.key)} {text}", {"columns": {column.key: role}}) for role, text in says.items()]
            yield Doubt(f"The column {quoted(column.key)} does not follow the scores.", answers)
    is_one_scorer = (
        len(reading.columns("scores")) > 1 and len(plays) > 1 and all(len(play.seats) == 1 for play in plays)
    )
    for column in (columns[index] for index in reading.columns("ignore", "play") if index not in given):
        if is_one_scorer and column.counts_up:
            says = {"round": "Each row is a hand of one play", "ignore": "Each row is a play for one player"}
            answers = [(text, {"columns": {column.key: role}}) for role, text in says.items()]
            yield Doubt("Only one player scores in each row.", answers)
    if not choices.team_scores and reading.team_scores == "each" and any(map(_depends_on_team_scores, plays)):
        says = {"shared": "It is the team's score", "each": "It is that player's own, and they are added up"}
        answers = [(text, {"team_scores": kind}) for kind, text in says.items()]
        yield Doubt("Each player of a team has the same score, which could be theirs or the team's.", answers)


def _depends_on_team_scores(play: Play) -> bool:
    """To add up a team's score once for each of its players would favour the larger team."""
    sides = [seat.team or seat.name for seat in play.seats]
    return play.winners is None and repeats_its_teams_scores(play) and len(set(map(sides.count, sides))) > 1
