"""The last change of lead in a finished game, read from its score sheet."""

from ....events.points import points_text
from ...store.timeline import Timeline
from ...views.results import Result
from ...views.sheet import SheetRow, sheet_of
from .counting import is_for_money, total_of
from .outcome import places_by_side, side_name


def _is_in_order(row: SheetRow) -> bool:
    """A label that was used again gathers scores from all through the game into one row."""
    return bool(row.round) or not row.name or all(cell.entries == 1 for cell in row.cells.values())


def last_change_of_lead(result: Result, timeline: Timeline) -> str | None:
    """Say where the winner went ahead for good, if they ever trailed. Totals are compared after each row."""
    sides = {side: places for side, places in places_by_side(result).items() if places[0].finished}
    winners = [side for side, places in sides.items() if places[0].won]
    if result.wins not in ("highest", "lowest") or is_for_money(result) or len(winners) != 1 or len(sides) < 2:
        return None
    rows = sheet_of(timeline, timeline.end, timeline.table(timeline.end), timeline.rules).rows
    if not all(map(_is_in_order, rows)):
        return None
    scorers = {side: {side, *(place.player for place in places)} for side, places in sides.items()}
    sign = -1 if result.wins == "lowest" else 1
    totals: dict[str, float] = dict.fromkeys(sides, 0)
    deficit, ahead_since = 0, None
    for row in rows:
        for side, names in scorers.items():
            totals[side] = total_of([totals[side], *(sign * row.scores.get(name, 0) for name in names)])
        lead = total_of([totals[winners[0]], -max(total for side, total in totals.items() if side != winners[0])])
        deficit, ahead_since = max(deficit, -lead), (ahead_since or row) if lead > 0 else None
    if not (deficit and ahead_since):
        return None
    where = f"at {ahead_since.label}" if ahead_since.name else f"in {ahead_since.label.lower()}"
    return f"{side_name(sides[winners[0]])} took the lead for good {where}, after trailing by {points_text(deficit)}."
