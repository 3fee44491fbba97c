"""A game's result and score sheet as plain HTML, which an exported viewer shows where scripts cannot run."""

from collections.abc import Iterable, Sequence
from html import escape

from ..events.points import points_text
from ..replay import State
from ..replay.store.refs import label
from ..replay.views.sheet import Sheet
from ..rules import Panel


def _table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in ("", *columns))
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    table = f"{f'<thead><tr>{head}</tr></thead>' if columns else ''}<tbody>{body}</tbody>"
    return f'<section class="card"><h2>{escape(title)}</h2><table class="plain-table">{table}</table></section>'


def _sheet(sheet: Sheet) -> str:
    rows = [*((row.label, row.scores) for row in sheet.rows), ("Total", sheet.totals)]
    cells = (
        [name, *(points_text(scores[side]) if side in scores else "" for side in sheet.totals)] for name, scores in rows
    )
    return _table("Score sheet", list(sheet.totals), cells)


def _panel(panel: Panel) -> str:
    if panel.columns:
        return _table(panel.title, panel.columns, ([line.label, *line.cells] for line in panel.lines))
    rows = ([line.label, " ".join([*map(str, line.faces), *line.cards, line.text])] for line in panel.lines)
    return _table(panel.title, (), rows)


def summary_html(state: State) -> str:
    result = f"{state.awaiting}." if state.over else "The game is still in play."
    seats = (
        [seat.name, points_text((seat.pool if seat.score is None else seat.score) or 0), ", ".join(seat.badges)]
        for seat in state.seats
    )
    parts = [
        f"<h1>{escape(label(state.game, state.branch))}</h1>",
        f"<p>{escape(state.playing)}. <b>{escape(result)}</b></p>",
        _table("Scores" if state.scores else "Dice", (), seats),
        _sheet(state.sheet) if state.sheet and state.sheet.rows else "",
        *map(_panel, state.panels),
        '<p class="hint">To step through the game, open this file in a browser that runs scripts.</p>',
    ]
    return f'<main class="compare">{"".join(parts)}</main>'
