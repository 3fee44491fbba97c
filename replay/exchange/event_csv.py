"""A line's events as the rows of a CSV file."""

import csv
import io
from typing import Any

from ...events import SUPPLY
from ..store.finding import Spot
from ..views.events import event_records

COLUMNS = ("at", "round", "time", "source", "event", "who", "from", "to", "amount", "value", "rule", "ruling", "text")


def _cells(record: dict[str, Any]) -> dict[str, Any]:
    """Amounts are never negative: points that are lost go from the player to the supply."""
    fields = record["fields"]
    who = fields.get("actor", fields.get("who", ""))
    cells = record | {"who": who, "from": fields.get("source"), "to": fields.get("target")}
    cells |= {"amount": fields.get("count"), "rule": fields.get("rule")}
    if (change := fields.get("points", fields.get("by"))) is not None:
        giver, taker = (SUPPLY, who) if change >= 0 else (who, SUPPLY)
        cells |= {"from": giver, "to": taker, "amount": abs(change)}
    if fields.get("ruling") is not None:
        cells["ruling"] = fields["ruling"] or "no reason given"
    keys = ("faces", "card", "verb", "words", "players", "text", "how", "counter", "mark", "value", "item", "winners")
    values: list[Any] = [fields[key] for key in keys if key in fields]
    words = [str(word) for value in values for word in ([value] if isinstance(value, str) else value)]
    return cells | {"value": " ".join(filter(None, words))}


def _as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    is_risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠"))
    return f"'{cell}" if is_risky else cell


def csv_text(spot: Spot) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(COLUMNS)
    for cells in map(_cells, event_records(spot)):
        writer.writerow([_as_text(cells.get(column)) for column in COLUMNS])
    return buffer.getvalue()
