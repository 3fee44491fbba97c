"""A playtest or a sweep in pictures: its findings first, and then each section of its figures."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby

from ...notation.canonical import option_text, options_text
from ..intervals import Estimate
from ..markup import Element, document, element
from .charts import Axis, curve, interval_row, legend, shade
from .figures import Figure
from .findings import across, amount
from .measures import BOTS, GAME, RACE, SEATS, SKILL
from .playtest_results import Balance, Sweep, method, named_runs, side_names

NOTHING_CLEAR = "Nothing is clear, allowing for the number of comparisons. More games would show smaller effects."


def title_of(found: Balance | Sweep) -> str:
    if isinstance(found, Sweep):
        players = "" if "players" in found.swept else f" for {_players(found.runs[0].players)}"
        return f"{found.rules}{players}, by {' and '.join(found.swept)}"
    return f"{found.rules} for {_players(found.players)}"


def _players(count: int) -> str:
    return f"{count} player{'' if count == 1 else 's'}"


def fixed_options(found: Balance | Sweep) -> str:
    if isinstance(found, Balance):
        other = f"; against {found.against}: {options_text(found.versus or {})}" if found.against else ""
        return options_text(found.options) + other
    return options_text({name: value for name, value in found.runs[0].options.items() if name not in found.swept})


def spread_text(figure: Figure) -> str:
    if not (spread := figure.spread) or spread.least == figure.most:
        return ""
    usually = f"{spread.low:g} to {spread.high:g}" if spread.low < spread.high else f"{spread.low:g}"
    return f"usually {usually}; from {spread.least:g} to {figure.most:g} in all"


def _value(figure: Figure, estimate: Estimate | None) -> Element:
    if estimate is None:
        return element("div", element("small", "never came up"))
    ends = f" {amount(figure, estimate.low).rstrip('%')} to {amount(figure, estimate.high).rstrip('%')}"
    return element("div", amount(figure, estimate.p), element("small", ends) if estimate.margin else None)


def _section(name: str, *children: Element | Iterator[Element] | None, is_open: bool = True) -> Element:
    summary = element("summary", element("h3", name))
    return element("details", summary, children, open="") if is_open else element("details", summary, children)


def _rows(figures: Sequence[Figure], is_compared: bool) -> Iterator[Element]:
    """A section's shares have one axis between them. Each number has an axis of its own, from 0."""
    shares = [each for f in figures if f.kind == "share" for each in (f.value, f.versus) if each]
    for figure in figures:
        sides = [figure.value, figure.versus] if is_compared else [figure.value]
        if figure.kind == "share":
            axis = Axis.over(shares, True, 0 if figure.even is None else figure.even)
        else:
            axis = Axis.over(filter(None, sides), False, 0, figure.spread and figure.spread.high)
        name = element("div", figure.name, element("small", spread_text(figure), kind="spread"))
        values = element("div", (_value(figure, each) for each in sides), kind="values")
        yield element("div", name, interval_row(sides, axis, figure.even), values, kind="figure")


def _playtest(found: Balance) -> Iterator[Element]:
    if found.versus is not None:
        yield legend(side_names(found))
    for name, group in groupby(found.figures, lambda figure: figure.section):
        figures = list(group)
        even = figures[0].even
        note = None if even is None else element("p", f"The dashed line is an even share, {even:.1%}.", kind="note")
        yield _section(name, _rows(figures, found.versus is not None), note)


def _estimates(figures: Sequence[Figure | None]) -> list[Estimate | None]:
    return [figure and figure.value for figure in figures]


def _axis(rows: Sequence[Sequence[Figure | None]]) -> Axis:
    every = [figure for row in rows for figure in row if figure]
    return Axis.over((figure.value for figure in every if figure.value), every[0].kind == "share")


def _curves(found: Sweep, section: str, rows: dict[str, list[Figure | None]]) -> Iterator[Element]:
    """Wins and a few choices share a chart. Anything else has one each, unless it is always 0."""
    values = [run.values[found.swept[0]] for run in found.runs]
    if section in (GAME, RACE):
        rows = {name: row for name, row in rows.items() if any(each and each.p for each in _estimates(row))}
    kinds = {figure.kind for row in rows.values() for figure in row if figure}
    is_one = section not in (GAME, RACE) and len(kinds) == 1 and 1 < len(rows) <= 8
    for title, part in [(section, rows)] if is_one else [(name, {name: row}) for name, row in rows.items()]:
        series, axis = [_estimates(row) for row in part.values()], _axis(list(part.values()))
        drawn = curve(title, found.swept[0], values, [*map(option_text, values)], series, axis)
        yield element("figure", element("figcaption", legend(list(part)) if is_one else title), drawn)


def _table(columns: Sequence[str], rows: Sequence[tuple[str, Sequence[Figure | None]]], axis: Axis | None) -> Element:
    def cell(figure: Figure | None) -> Element:
        if figure is None or figure.value is None:
            return element("td")
        return element("td", _value(figure, figure.value), kind=shade(figure.value, axis) if axis else "")

    head = element("tr", element("td"), (element("th", column, scope="col") for column in columns))
    body = (element("tr", element("th", name, scope="row"), map(cell, figures)) for name, figures in rows)
    return element("div", element("table", head, body), kind="scrolls")


def _grids(found: Sweep, rows: dict[str, list[Figure | None]]) -> Iterator[Element]:
    down, along = (list(dict.fromkeys(option_text(run.values[name]) for run in found.runs)) for name in found.swept)
    for name, row in rows.items():
        lines = [(label, row[n * len(along) : (n + 1) * len(along)]) for n, label in enumerate(down)]
        grid = _table(along, lines, _axis([row]))
        yield element("figure", element("figcaption", name), grid)


def _sweep(found: Sweep) -> Iterator[Element]:
    runs = named_runs(found.runs)
    if len(found.swept) > 1:
        yield element(
            "p", f"Each grid has {found.swept[0]} down its side and {found.swept[1]} along its top.", kind="note"
        )
    for section, items in groupby(across(runs).items(), lambda item: item[0][0]):
        rows = {name: figures for (_, name), figures in items}
        is_open = section in (SEATS, BOTS, GAME, RACE, SKILL) or any(f.section == section for f in found.findings)
        if len(found.swept) > 1:
            yield _section(section, element("div", _grids(found, rows), kind="grids"), is_open=is_open)
        else:
            numbers = _table([name for name, _ in runs], list(rows.items()), None)
            charts = element("div", _curves(found, section, rows), kind="charts")
            yield _section(section, charts, element("details", element("summary", "Numbers"), numbers), is_open=is_open)


def drawing(found: Balance | Sweep) -> Element:
    findings = [finding.text for finding in found.findings] or [NOTHING_CLEAR]
    kept = [element("li", element("code", f"tablelog replay {game.name}"), f": {game.why}") for game in found.kept]
    return element(
        "article",
        element("h2", title_of(found)),
        element("p", fixed_options(found), kind="note"),
        element("ul", (element("li", text) for text in findings), kind="findings"),
        _sweep(found) if isinstance(found, Sweep) else _playtest(found),
        _section("Games to replay", element("ul", kept)) if kept else None,
        element("p", method(found), kind="note"),
        kind="report",
    )


def report_style() -> str:
    return files(__package__ or "").joinpath("report.css").read_text("utf-8")


def report_html(found: Balance | Sweep) -> str:
    return document(title_of(found), report_style(), drawing(found))
