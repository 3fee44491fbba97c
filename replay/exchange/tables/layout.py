"""Finding the table in a grid, and reading what stands above it."""

from typing import NamedTuple

from ....events import Refusal
from .date_column import date_in, date_or_nothing
from .grid import Cell, Grid, Line
from .headings import meaning
from .numbers import is_a_figure


class Layout(NamedTuple):
    """`lines` start with the table's headings."""

    lines: list[Line]
    separator: str
    title: str
    playing: str
    date: str
    notes: tuple[str, ...]


def _filled(line: Line) -> list[Cell]:
    return [cell for cell in line if cell.text]


def _is_above(line: Line, width: int) -> bool:
    """A title, or a pair such as "Date:" and a date."""
    cells = _filled(line)
    if len(cells) == 1:
        return width > 2 or bool(line[0].text)
    if len(cells) != 2 or width == 2 or not line[0].text:
        return False
    return cells[0].text.endswith(":") or meaning(cells[0].text) in ("date", "game", "note") or len(cells[0].text) > 15


def _joined_headings(lines: list[Line]) -> list[Line]:
    """Names may each stand over several columns, as `Ann` does over `Bid` and `Score`."""
    top, below = lines[0], lines[1]
    has_gaps = any(
        cell.text and not after.text and under.text for cell, after, under in zip(top, top[1:], below[1:], strict=False)
    )
    texts = [cell.text for cell in below if cell.text and not cell.is_merged]
    if not has_gaps or len(lines) < 3 or len(set(texts)) == len(texts) or any(map(is_a_figure, below)):
        return lines
    over, joined = "", list[Cell]()
    for cell, under in zip(top, below, strict=True):
        over = cell.text or over
        joined.append(
            under._replace(text=f"{over} {under.text}".strip() if under.text and not under.is_merged else cell.text)
        )
    return [joined, *lines[2:]]


def layout_of(grid: Grid, heading_row: int = 0) -> Layout:
    """With no `heading_row`, the table starts at the first row that is neither a title nor a line about the game."""
    width = max((len(_filled(line)) for line in grid.lines), default=0)
    is_above = (line[0].row < heading_row if heading_row else _is_above(line, width) for line in grid.lines)
    start = next((n for n, above in enumerate(is_above) if not above), len(grid.lines))
    if width < 2 or len(grid.lines) - start < 2:
        refusal = Refusal("unreadable", "It has no table of scores.", "Expected a row of headings, and rows below it.")
        refusal.where = grid.tab and f'sheet "{grid.tab}"'
        raise refusal
    playing, date, texts = "", "", list[str]()
    for line in grid.lines[:start]:
        cells = _filled(line)
        text = " ".join(cell.text for cell in cells)
        key, _, value = text.partition(":") if len(cells) != 2 else (cells[0].text, "", cells[1].text)
        if value.strip() and meaning(key) == "game" and not playing:
            playing = value.strip()
        elif value.strip() and meaning(key) == "date" and not date:
            cell = cells[-1]._replace(text=value.strip())
            date = date_in(cell)
        elif len(cells) == 1 and not date and (day := date_or_nothing(cells[0])):
            date = day
        else:
            texts.append(text)
    table = _joined_headings(_without_empty_columns(grid.lines[start:]))
    return Layout(table, grid.separator, texts[0] if texts else "", playing, date, tuple(texts[1:]))


def _without_empty_columns(lines: list[Line]) -> list[Line]:
    used = [column for column in range(len(lines[0])) if any(line[column].text for line in lines)]
    return [[line[column] for column in used] for line in lines]
