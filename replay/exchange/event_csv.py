"""A line's events as the rows of a CSV file."""

import csv
import io
from fractions import Fraction
from typing import Any

from ...events import SUPPLY, Handful
from ...events.points import points_number
from ...rules.dice import throw_text
from ..store.finding import Spot
from ..views.events import event_records

COLUMNS = ("at", "round", "time", "source", "event", "who", "from", "to", "amount", "value", "rule", "ruling", "text")


def _cells(record: dict[str, Any]) -> dict[str, Any]:
    """Amounts are never negative: points that are lost go from the player to the supply."""
    fields = record["fields"]
    who = fields.get("actor", fields.get("who", fields.get("team", "")))
    cells = record | {"who": who, "from": fields.get("source"), "to": fields.get("target")}
    cells |= {"amount": fields.get("count"), "rule": fields.get("rule")}
    change = fields.get("points", fields.get("by"))
    if "numerator" in fields:
        change = points_number(Fraction(fields["numerator"], fields["denominator"]))
    if change is not None:
        giver, taker = (SUPPLY, who) if change >= 0 else (who, SUPPLY)
        cells |= {"from": giver, "to": taker, "amount": abs(change)}
    if fields.get("ruling") is not None:
        cells["ruling"] = fields["ruling"] or "no reason given"
    keys = ("faces", "card", "verb", "words", "players", "text", "how", "counter", "mark", "value", "item", "winners")
    values: list[Any] = [fields[key] for key in keys if key in fields]
    words = [str(word) for value in values for word in ([value] if isinstance(value, str) else value)]
    if "dice" in fields:
        words = [throw_text(Handful(**handful) for handful in fields["dice"])]
    return cells | {"value": " ".join(filter(None, words))}


def as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    is_risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠"))
    return f"'{cell}" if is_risky else cell


def csv_text(spot: Spot) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(COLUMNS)
    for cells in map(_cells, event_records(spot)):
        writer.writerow([as_text(cells.get(column)) for column in COLUMNS])
    return buffer.getvalue()
