"""Tables and panels, drawn with rich. Every cell is a `Text`, so nothing in it is read as markup."""

import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from ..events import fold
from ..events.points import points_text
from ..replay import State
from ..replay.notation.canonical import options_text
from ..replay.store.refs import label
from ..replay.views.hands import NotedRow
from ..replay.views.seats import Seat
from ..replay.views.sheet import Sheet, SheetRow
from ..rules import Panel
from .output import is_plain, safe
from .telling import told_heading

_PIPED_WIDTH = 160
_DICE_DRAWN = 24
_NAME_WIDTH = 16
_SHEET_ROWS = 40
_SHEET_COLUMNS = 12


def console(**settings: Any) -> Console:
    usual: dict[str, Any] = {
        "width": None if sys.stdout.isatty() else _PIPED_WIDTH,
        "markup": False,
        "emoji": False,
        "highlight": False,
    }
    return Console(**usual | settings, color_system=None if is_plain() else "auto")


def text(words: object, style: str = "") -> Text:
    return words if isinstance(words, Text) else Text(safe(str(words)), style)


def grid(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Make a table. A heading that starts with ">" makes its column right-aligned."""
    columns = [
        Column(text(heading.removeprefix(">")), justify="right" if heading[:1] == ">" else "left", overflow="fold")
        for heading in headings
    ]
    has_headings = any(heading.removeprefix(">") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD if has_headings else None, show_header=has_headings)
    table.show_edge = table.pad_edge = False
    for row in rows:
        table.add_row(*map(text, row))
    return table


def draw(*parts: RenderableType) -> None:
    screen = console()
    with screen.capture() as drawn:
        screen.print(Group(*parts))
    screen.file.write("".join(f"{line.rstrip(' ')}\n" for line in drawn.get().splitlines()))


def wrapped(words: str, indent: int = 0, hanging: int = 0, style: str = "") -> Text:
    """Fit words to the terminal. Lines after the first are indented by `hanging` more."""
    margins = " " * indent, " " * (indent + hanging)
    return text(
        textwrap.fill(
            safe(words),
            max(console().width, indent + hanging + 20),
            initial_indent=margins[0],
            subsequent_indent=margins[1],
            break_on_hyphens=False,
        ),
        style,
    )


def _seat_row(seat: Seat, state: State) -> list[object]:
    number = seat.pool if seat.score is None else seat.score
    dice = "■" * ((seat.pool or 0) - seat.borrowed) + "□" * seat.borrowed if (seat.pool or 0) <= _DICE_DRAWN else ""
    badges = [*(["winner"] if seat.name in state.winners else []), *seat.badges]
    change = text(points_text(seat.change, signed=True), "green" if seat.change > 0 else "red") if seat.change else ""
    name = text(f"> {seat.name}", "bold") if seat.name == state.turn else text(f"  {seat.name}")
    shown = points_text(number or 0) if state.scores or state.pools else ""
    return [name, shown, change, dice, ", ".join(badges)]


def _panel(panel: Panel) -> Group:
    if panel.columns:
        cells = [(f"  {line.label}", *line.cells) for line in panel.lines]
        return Group(text(panel.title, "bold"), grid(["", *(f">{column}" for column in panel.columns)], cells))
    rows = [
        (f"  {line.label}", " ".join([*(f"[{face}]" for face in line.faces), *line.cards, line.text]).strip())
        for line in panel.lines
    ]
    return Group(text(panel.title, "bold"), grid(["", ""], rows or [("  empty", "")]))


def _cell(row: SheetRow, side: str) -> str:
    note = row.notes.get(side) if isinstance(row, NotedRow) else None
    if (cell := row.cells.get(side)) and side not in row.scores:
        return cell.text
    if cell and not fold(row.label).endswith(fold(f": {cell.label}")):
        note = note or cell.label
    return " ".join(filter(None, [note and f"({note})", points_text(row.scores[side]) if side in row.scores else ""]))


def _sheet(sheet: Sheet, state: State) -> list[RenderableType]:
    """Draw the score sheet's last rows, with names across. A wide sheet is drawn in several parts."""
    marked, rows = state.winners if state.over else sheet.leaders, sheet.rows[-_SHEET_ROWS:]
    in_teams = {player for team in state.teams.values() for player in team["players"]}
    scorers = {side for row in sheet.rows for side, points in row.scores.items() if points}
    columns = [side for side in sheet.totals if side in scorers or side not in in_teams]
    parts: list[RenderableType] = []
    for first in range(0, len(columns), _SHEET_COLUMNS):
        sides = columns[first : first + _SHEET_COLUMNS]
        lines: list[Sequence[object]] = []
        if earlier := len(sheet.rows) - len(rows):
            lines.append([text(f"({earlier:,} earlier)", "dim")])
        for row in rows:
            lines.append([row.label, *(_cell(row, side) for side in sides)])
        lines.append([text(total, "bold") for total in ("Total", *(points_text(sheet.totals[side]) for side in sides))])
        parts += [text(""), grid(["", *(f">*{side}" if side in marked else f">{side}" for side in sides)], lines)]
    return parts


def table_picture(state: State, with_sheet: bool = False) -> Group:
    heading = f"{label(state.game, state.branch)} @{state.at} of {state.length}"
    if state.round:
        heading += f", round {state.round}"
    occasion = [state.location, f"{state.minutes} min" if state.minutes else ""]
    about = "; ".join(filter(None, [state.title, state.rules, options_text(state.options), *occasion]))
    headings = ["", ">score" if state.scores else ">dice" if state.pools else ">", ">", "", ""]
    parts: list[RenderableType] = [text(heading, "bold"), text(about, "dim")]
    if state.last:
        parts.append(text(f"Last: {told_heading(state.last)}"))
    if state.awaiting:
        parts.append(text(f"{state.awaiting}." if state.over else f"Next: {state.awaiting}.", "bold"))
    seats = grid(headings, [_seat_row(seat, state) for seat in state.seats])
    seats.columns[0].min_width = min(_NAME_WIDTH, 2 + max(len(seat.name) for seat in state.seats))
    parts += [text(""), seats]
    if with_sheet and state.sheet and state.sheet.rows:
        parts += _sheet(state.sheet, state)
    if state.panels:
        parts += [text(""), *map(_panel, state.panels)]
    return Group(*parts)
