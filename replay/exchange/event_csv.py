"""A line's events as the rows of a CSV file."""

import csv
import io
from fractions import Fraction
from typing import Any

from ...events import SUPPLY, Handful
from ...events.names import UNPRINTABLE
from ...events.points import points_number
from ...rules.dice import throw_text
from ..store.store import Location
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
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.

    A CSV file is also piped to terminals, so its control codes are spelled out.
    """
    if not isinstance(cell, str):
        return cell
    is_risky = cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠"))
    text = UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], cell)
    return f"'{text}" if is_risky else text


def csv_text(location: Location) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(COLUMNS)
    for cells in map(_cells, event_records(location)):
        writer.writerow([as_text(cells.get(column)) for column in COLUMNS])
    return buffer.getvalue()
