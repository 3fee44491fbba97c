"""Finished games as the rows of a CSV file. The SQL view `plays` has the same columns."""

import csv
import io
from collections.abc import Iterable

from ..views.results import Result
from .event_csv import as_text

COLUMNS = ("game", "date", "playing", "rules", "player", "team", "score", "rank", "won")


def results_text(results: Iterable[tuple[str, Result]]) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(COLUMNS)
    for name, result in results:
        for player, team, score, rank, won, *_ in result.places:
            cells = (name, result.date, result.playing, result.rules, player, team, score, rank, int(won))
            writer.writerow(map(as_text, cells))
    return buffer.getvalue()
