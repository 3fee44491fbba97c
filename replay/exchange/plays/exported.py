"""What the exports of BG Stats and BoardGameGeek have in common."""

import re
from collections.abc import Sequence
from datetime import date

from ....events import Refusal, quoted
from ....events.points import points_text
from .names import one_line
from .play import Play, Row, Score

_ISO_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?![0-9])")


def day_in(text: str) -> str:
    try:
        return text and date.fromisoformat(text[:10] if _ISO_DAY.match(text) else text).isoformat()
    except ValueError as error:
        raise Refusal("unreadable", f"{quoted(text)} is not a date.", "Expected, say, 2021-12-23 16:43:02.") from error


def whole_number(text: str) -> int:
    """Return 0, which stands for "not known", for any other text."""
    return int(found[1]) if (found := re.fullmatch(r"([0-9]{1,9})(?:\.0*)?", text)) else 0


def play_place(number: int, game: str, day: str) -> str:
    """Say which play of the file it is, as in "play 3 (Catan, 2026-01-09)"."""
    hints = ", ".join(filter(None, [one_line(game)[:60], one_line(day)[:10]]))
    return f"play {number} ({hints})" if hints else f"play {number}"


def remarks(plays_by_remark: dict[str, list[str]]) -> list[str]:
    """Make each remark once, with the first of the plays that it is about."""

    def examples(plays: Sequence[str]) -> str:
        return f"{plays[0]}, and {len(plays) - 1} more" if plays[1:] else plays[0]

    return [f"{remark}: see {examples(plays)}." for remark, plays in plays_by_remark.items()]


def counting_teams_once(play: Play) -> Play:
    """Where each player carries their team's score, count it once. Teammates whose scores differ keep their own."""
    totals, scorers = play.totals(), dict[str, list[int]]()
    for index, seat in enumerate(play.seats):
        if seat.team and any(row.scores[index] for row in play.rows):
            scorers.setdefault(seat.team, []).append(index)
    if not scorers or any(len({totals[seat] for seat in seats}) > 1 for seats in scorers.values()):
        return play
    if len(play.rows) > 1:  # A team's score has no rows, so the sheet stays in its first player's column.
        cleared = {seat for seats in scorers.values() for seat in seats[1:]}
    else:
        cleared = {seat for seats in scorers.values() for seat in seats}
        firsts = {team: totals[seats[0]] for team, seats in scorers.items()}
        play = play._replace(team_scores={team: Score(points_text(total), total) for team, total in firsts.items()})
    rows = (
        Row(row.label, tuple(None if seat in cleared else score for seat, score in enumerate(row.scores)))
        for row in play.rows
    )
    return play._replace(rows=tuple(rows))
