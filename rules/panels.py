"""The parts of the table that the terminal and the page both draw."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from attrs import field, frozen

from ..events import limits
from ..projections import Item, Table
from .offers import as_faces

MOST_LINES = 40


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _texts(values: Iterable[object]) -> tuple[str, ...]:
    return tuple(map(_text, limits.as_tuple(values)))


@frozen
class Line:
    """One line of a panel: a label, some words, and dice or cards to draw. In a grid it has `cells` instead."""

    label: str = field(converter=_text)
    text: str = field(default="", converter=_text)
    faces: tuple[int | str, ...] = field(default=(), converter=as_faces)
    cards: tuple[str, ...] = field(default=(), converter=_texts)
    cells: tuple[str, ...] = field(default=(), converter=_texts)


@frozen
class Panel:
    """With `columns` it is a grid, and each line has a cell for each."""

    title: str = field(converter=_text)
    lines: tuple[Line, ...] = field(converter=tuple[Line, ...])
    is_track: bool = False
    columns: tuple[str, ...] = field(default=(), converter=_texts)

    @classmethod
    def grid(cls, title: str, columns: Sequence[str], rows: Mapping[str, Iterable[object]]) -> "Panel":
        """`rows` has the cells under each label. None is an empty cell."""
        return cls(title, [Line(label, cells=row) for label, row in rows.items()], columns=columns)


def first_lines(lines: Iterable[Line], count: int) -> tuple[Line, ...]:
    """Keep the first lines of a long panel, and say how many more there are. The state's JSON still has them all."""
    if count <= MOST_LINES:
        return tuple(lines)
    return (*islice(lines, MOST_LINES), Line("...", f"and {count - MOST_LINES:,} more"))


def turn_panels(table: Table) -> list[Panel]:
    """What the rules show of this turn, or else its dice and choices. A line labelled "Dice" is the last roll."""
    lines = [Line(shown.label, shown.text, shown.faces) for shown in table.turns.shown.values()]
    if table.turns.named_faces and "Dice" not in table.turns.shown:
        lines.insert(0, Line("Last roll", faces=table.turns.named_faces))
    elif not lines and (dice := tuple(face for roll in table.turns.rolls for face in roll.faces)):
        lines = [Line("Dice", f"= {sum(dice)}", dice)]
    elif table.turns.rolls and "Dice" not in table.turns.shown:
        lines.insert(0, Line("Last roll", faces=table.turns.rolls[-1].faces))
    if not (table.turns.shown or table.hands.history):  # A choice can name a secret card.
        made = (" ".join((each.verb, *each.words, *each.players)) for each in table.turns.choices)
        lines.append(Line("Chosen", ", ".join(made)))
    lines = [line for line in lines if line.text or line.faces]
    return [Panel("This turn", tuple(lines))] if lines else []


def tally_panels(table: Table, players: Sequence[str], hidden: Sequence[str]) -> list[Panel]:
    """Counters and marks: a grid of the players', and lines for any others."""
    found: dict[str, dict[str, object]] = {}
    for (counter, who), count in table.counters.items():
        found.setdefault(counter, {})[who] = count
    for mark, values in table.marks.items():
        if mark not in hidden:
            found.setdefault(mark, {}).update(values)
    rows = {name: [values.get(p) for p in players] for name, values in found.items() if values.keys() & players}
    lines = tuple(
        Line(f"{who} {name}".strip(), str(value))
        for name, values in found.items()
        for who, value in values.items()
        if who not in players
    )
    panels = [Panel.grid("The players", players, rows), Panel("The table", first_lines(lines, len(lines)))]
    return [panel for panel in panels if panel.lines]


def track_panels(table: Table) -> list[Panel]:
    def lines(items: list[Item]) -> Iterator[Line]:
        return (Line(f"{place}. {item.name}", item.owner) for place, item in enumerate(items, 1))

    tracks = islice(table.tracks.items(), MOST_LINES)
    return [Panel(track, first_lines(lines(items), len(items)), is_track=True) for track, items in tracks]
