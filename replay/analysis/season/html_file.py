"""The season as one HTML file. It has no scripts, so a phone's preview shows all of it."""

from typing import Unpack

from ...logbook import Logbook
from ..markup import Element, document, element
from .counting import Filters
from .standings import standings
from .tables import RATING_SCALE, Figures, plays_by_month, ranking, season_tables

_STYLE = """body { max-width: 46rem; overflow-wrap: break-word }
h1 { margin-bottom: 0; font-size: 1.5rem }
h2 { margin: 1.6rem 0 0.3rem; font-size: 1.05rem }
p, th { color: color-mix(in srgb, currentColor 70%, transparent); font-size: 0.85rem }
div { overflow-x: auto }
table { min-width: 100%; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums }
td, th { padding: 0.3rem; text-align: left; vertical-align: bottom }
td { border-top: 1px solid #8885 }
td:first-child { font-weight: 600 }
td:last-child, td.number { white-space: nowrap }
.number { text-align: right }
@media (width < 30rem) { table, th { font-size: 0.72rem } td, th { padding: 0.3rem 0.15rem } }
"""


def _section(table: Figures) -> Element:
    kinds = ["number" if heading.startswith(">") else "text" for heading in table.headings]

    def row(tag: str, cells: list[str]) -> Element:
        return element("tr", (element(tag, cell, kind=kind) for cell, kind in zip(cells, kinds, strict=True)))

    head = element("thead", row("th", [heading.removeprefix(">") for heading in table.headings]))
    body = element("tbody", (row("td", cells) for cells in table.rows))
    return element("section", element("h2", table.title), element("div", element("table", head, body)))


def season_html(log: Logbook, **filters: Unpack[Filters]) -> str:
    """The standings, records and head to head as a page to send. The filters are those of `standings`."""
    found = standings(log, **filters)
    chosen = [f"{name}: {value}" for name, value in filters.items() if value]
    about = element("p", "; ".join([f"{found.games:,} game{'' if found.games == 1 else 's'}", *chosen]))
    rest = map(_section, [*season_tables(found), plays_by_month(found.by_month)])
    tables = [_section(ranking(found)), element("p", RATING_SCALE), *rest] if found.games else None
    return document("The season", _STYLE, element("main", element("h1", "The season"), about, tables))
