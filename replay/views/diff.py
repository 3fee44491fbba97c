"""Where two lines part, and how their tables differ in anything that `show` draws."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

from attrs import frozen

from ...events.points import points_text
from ...rules import Line, Panel
from ..notation.canonical import option_text
from ..report import Report, plain
from ..store.store import Location
from .state import State, state_of
from .story import Told, told

_TITLES = {
    "rules": "The rules",
    "title": "The title",
    "players": "The players",
    "round": "The round",
    "over": "The game is over",
    "winners": "The winners",
    "left": "The players who left",
}


@frozen
class Difference(Report):
    """`what` is a key of `show --json`, and `of` the player, pool, deck or line of a panel under it, if any.

    `words` are its name and its two sides, for people. One that other differences already say has none.
    """

    what: str
    of: str | None
    left: Any
    right: Any
    words: tuple[str, str, str] | None


@frozen
class Diff(Report):
    """The lines part at entry `parts_at`, where the entries differ or the same entry has other effects.

    It is None if they never part. A line that has ended by then has None for its entry.
    """

    left: str
    right: str
    parts_at: int | None
    left_entry: Told | None
    right_entry: Told | None
    differences: tuple[Difference, ...]


class _Fact(NamedTuple):
    value: Any
    title: str = ""
    text: str = "none"


_Facts = Iterator[tuple[tuple[str, str | None], _Fact]]
"""Facts, each keyed by the `what` and `of` of a `Difference`."""


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_text, cast("list[object]", value))) or "none"
    return option_text(value) if isinstance(value, int) else str(value or "none")


def _whose(seat: str, state: State) -> str:
    if seat in state.players:
        return f"{seat}'s"
    return f"The {seat}'" if seat.endswith("s") else f"The {seat}'s"


def _line_text(line: Line) -> str:
    things, words = " ".join([*map(str, line.faces), *line.cards]), " ".join([line.text, *line.cells]).strip()
    return f"{things} ({words})" if things and words and words[0] != "(" else f"{things} {words}".strip()


def _panel_facts(panel: Panel) -> Iterator[tuple[str, str]]:
    """A cell in brackets only shows what the dice would score. It is left out, since the dice are compared."""
    if panel.is_track:
        yield panel.title, ", ".join(f"{line.label} {_line_text(line)}" for line in panel.lines)
    elif panel.columns:
        for line in panel.lines:
            cells = zip(panel.columns, line.cells, strict=False)
            yield from ((f"{column}: {line.label}", cell) for column, cell in cells if cell[:1] != "(")
    else:
        yield from ((f"{panel.title}: {line.label}", _line_text(line) or "yes") for line in panel.lines)


def _table_facts(state: State) -> _Facts:
    """The seats, the panels and what comes next."""
    for what, title in _TITLES.items():
        yield (what, None), _Fact(plain(getattr(state, what)), title, _text(getattr(state, what)))
    for name, value in state.options.items():
        yield ("options", name), _Fact(value, f"The option {name}", option_text(value))
    for name, team in state.teams.items():
        text = f"{points_text(team['score'])} ({_text(team['players'])})"
        yield ("teams", name), _Fact(team, f"{name}'s score", text)
    for seat in state.seats:
        whose = _whose(seat.name, state)
        if seat.score is not None:
            yield ("scores", seat.name), _Fact(seat.score, f"{whose} score", points_text(seat.score))
        if seat.pool is not None:
            yield ("pools", seat.name), _Fact(seat.pool, f"{whose} pool", str(seat.pool))
        if seat.badges:
            yield ("seats", seat.name), _Fact(list(seat.badges), f"{whose} seat", _text(seat.badges))
    seen = Counter[str]()
    for title, text in (fact for panel in state.panels for fact in _panel_facts(panel)):
        seen[title] += 1
        if text:
            yield ("panels", title if seen[title] == 1 else f"{title} ({seen[title]})"), _Fact(text, title, text)
    if not state.over:
        yield ("awaiting", None), _Fact(state.awaiting, "What comes next", _text(state.awaiting))


def _finer_facts(state: State) -> _Facts:
    """The rest of what is drawn. It follows from the table's facts, unless two ways led to the same totals."""
    yield ("turn", None), _Fact(state.turn, "Whose turn it is", _text(state.turn))
    for row in state.sheet.rows if state.sheet else ():
        for who, points in row.scores.items():
            title = f"{row.label}: {who}"
            yield ("sheet", title), _Fact(points, title, points_text(points))
    for panel in state.panels:
        text = "; ".join(f"{line.label} {_line_text(line)}" for line in panel.lines)
        yield ("panels", f"{panel.title}, whole"), _Fact(plain(panel), panel.title, text or "empty")


def _data_facts(state: State) -> _Facts:
    """What the panels draw, as the data that programs read."""
    tracks = {name: items for name, items in state.tracks.items() if name not in state.details}
    seated = {seat.name for seat in state.seats if seat.pool is not None}
    pools = {name: size for name, size in state.pools.items() if name not in seated}
    keys = {"pools": pools, "loans": state.loans, "decks": state.decks, "tracks": tracks, "owed": state.owed}
    details = {key: value for key, value in state.details.items() if key != "new_findings"}  # They are of an entry.
    for what, value in plain(keys | details).items():
        parts = cast("dict[str | None, Any]", value if isinstance(value, dict) else {None: value})
        yield from (((what, of), _Fact(part)) for of, part in parts.items())


def _unlike(left: _Facts, right: _Facts) -> Iterator[Difference]:
    ours, theirs, nothing = dict(left), dict(right), _Fact(None)
    for key in ours | theirs:
        one, other = ours.get(key, nothing), theirs.get(key, nothing)
        if one.value != other.value:
            title = one.title or other.title
            yield Difference(*key, one.value, other.value, (title, one.text, other.text) if title else None)


def differences(left: State, right: State) -> tuple[Difference, ...]:
    drawn = [*_unlike(_table_facts(left), _table_facts(right))] or _unlike(_finer_facts(left), _finer_facts(right))
    return (*drawn, *_unlike(_data_facts(left), _data_facts(right)))


def in_words(found: Iterable[Difference]) -> list[tuple[str, str, str]]:
    return [difference.words for difference in found if difference.words]


def shared_entries(left: Location, right: Location) -> int:
    """How many entries two lines have in common, by content."""
    ours, theirs, both = left.timeline.steps, right.timeline.steps, min(left.at, right.at)
    for index in range(left.timeline.shared_rows(right.timeline) if left.journal is right.journal else 0, both):
        if (ours[index].entry, ours[index].consequences) != (theirs[index].entry, theirs[index].consequences):
            return index
    return both


def parting(left: Location, right: Location) -> int | None:
    shared = shared_entries(left, right)
    return None if shared == left.at == right.at else shared + 1


def diff(left: Location, right: Location, seat: str | None = None) -> Diff:
    at = parting(left, right)
    ours, theirs = (told(location, at, seat) if at and at <= location.at else None for location in (left, right))
    found = differences(state_of(left, seat=seat), state_of(right, seat=seat))
    return Diff(left.ref, right.ref, at, ours, theirs, found)
