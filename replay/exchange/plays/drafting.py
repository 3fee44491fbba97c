"""A play as a finished score sheet, typed line by line through the referee."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from attrs import evolve

from ....events import Refusal, fold, limits, quoted
from ....rules.registry import SCORE_SHEET, make_header
from ....rules.sums import read_sum
from ...edits.draft import Draft
from ...notation.header import described
from .names import header_text, one_line, unused, without
from .play import SHEET_VERSION, Play, Row

_ROUND = re.compile(r"(?:(?:r|rd|rnd|round)\.? ?)?#?([0-9]{1,5})\.?")
# A label must not read as more of the score before it.
_PLAIN_LABEL = re.compile(r"(?!(?i:x|plus|minus|less|and|times) ?[-0-9.])[^\W\d_]|[0-9]{1,2}(?:[a-wyz]| [a-wyz])")
_NOTE_CHARACTERS = limits.LINE_CHARACTERS - 100


def _label(text: str, names: Sequence[str], adapted: list[str]) -> str:
    label = without(":#!\\", text)[: limits.NAME_CHARACTERS].strip()
    if label and not (_PLAIN_LABEL.match(label) and not any(sign in label[0] for sign in "½¼¾")):
        label = f"Row {label}"
    if any(fold(name) in fold(label) for name in names):  # A name before a number would read as another score.
        label = re.sub(r"(?<=\S) ?([-+]?[0-9][0-9.,]*)", r" (\1)", label)
    if label != one_line(text).rstrip(":"):
        adapted.append(f"The label {quoted(one_line(text))} is written {quoted(label)}: the notation cannot hold it.")
    return label


def _score_lines(rows: Sequence[Row], names: Sequence[str], adapted: list[str]) -> Iterator[str]:
    """Rows that count 1, 2, 3 become rounds, as do rows with no label. A lone row needs neither."""
    rounds, labels = 0, set[str]()
    for row in rows:
        numbered = _ROUND.fullmatch(fold(row.label))
        if (numbered and int(numbered[1]) == rounds + 1) or (not row.label and len(rows) > 1):
            rounds, labels, label = rounds + 1, set[str](), ""
            yield "table: round"
        elif any(row.scores):
            label = f"Round {int(numbered[1])}" if numbered else _label(row.label, names, adapted)
            label = unused(label, lambda label, used=labels: fold(label) in used, "{} ({})")
            labels.add(fold(label))
        else:
            continue
        yield from (
            f"{name}: score {score.terms} {label}" for name, score in zip(names, row.scores, strict=True) if score
        )


def _is_long(rows: Sequence[Row], names: Sequence[str]) -> bool:
    """Whether a round for each row, and an entry for each score, would be more than a game can hold."""
    return len(rows) > limits.ROUNDS or len(rows) * (len(names) + 1) > limits.ENTRIES // 2


def _row_lines(rows: Sequence[Row], names: Sequence[str], adapted: list[str]) -> Iterator[str]:
    """One entry for each row, and no rounds. The sheet numbers such rows itself."""
    unlabelled, labels, times = 0, set[str](), Counter[str]()
    for row in (row for row in rows if any(row.scores)):
        numbered = _ROUND.fullmatch(fold(row.label))
        if not row.label or (numbered and int(numbered[1]) == unlabelled + 1):
            unlabelled, label = unlabelled + 1, ""
        else:
            stem = f"Row {int(numbered[1])}" if numbered else _label(row.label, names, adapted) or "Row"
            label = unused(stem, lambda label: fold(label) in labels, "{} ({})", times[stem])
            labels.add(fold(label))
            times[stem] += 1
        cells = (read_sum(score.terms).unspaced() if score else "-" for score in row.scores)
        yield f"table: scores {' '.join(cells)} {label}"


def _team_names(play: Play, names: Sequence[str], adapted: list[str]) -> dict[str, str]:
    """By the name that the file gives a team, its name in the log."""
    taken, teams = {fold(name) for name in names}, dict[str, str]()
    for given in dict.fromkeys(seat.team for seat in play.seats if seat.team):
        team = without(":,#!=", given)[:80]
        if fold(team) in taken or not team[:1].isalpha():
            team = unused(f"Team {team}".strip(), lambda name: fold(name) in taken, "{} ({})")
        if team != given:
            adapted.append(f"The team {quoted(given)} is named {quoted(team)}: the notation cannot hold that name.")
        taken.add(fold(team))
        teams[given] = team
    return teams


def _team_lines(play: Play, names: Sequence[str], teams: Mapping[str, str]) -> Iterator[str]:
    for given, team in teams.items():
        members = (name for seat, name in zip(play.seats, names, strict=True) if seat.team == given)
        yield f"table: team {team} = {', '.join(members)}"
    yield from (f"{teams[given]}: score {score.terms}" for given, score in play.team_scores.items())


def _note_lines(notes: Sequence[str]) -> Iterator[str]:
    for note in notes:
        for start in range(0, len(note), _NOTE_CHARACTERS):
            if text := one_line(note[start : start + _NOTE_CHARACTERS]):
                yield f"table: note {text}"


def _finishing_order(play: Play, sides: Sequence[str]) -> str:
    """Empty if naming the winners says as much. `sides` has each seat's team, or else its player.

    A team takes the best place of its players.
    """
    if play.places is None:
        return ""
    best: dict[str, int] = {}
    for place, side in sorted(zip(play.places, sides, strict=True), key=lambda pair: pair[0]):
        best.setdefault(side, place)
    levels = [[side for side in best if best[side] == place] for place in sorted(set(best.values()))]
    firsts = tuple(seat for seat, side in enumerate(sides) if side in levels[0])
    if play.winners is not None and (play.winners != firsts or len(best) - len(levels[0]) < 2):
        return ""
    return " > ".join(map(", ".join, levels))


def _end_line(play: Play, names: Sequence[str], teams: Mapping[str, str], wins: object) -> str:
    sides = [teams.get(seat.team, name) for seat, name in zip(play.seats, names, strict=True)]
    if order := _finishing_order(play, sides):
        return f"table: end {order}"
    if play.winners is None:
        if wins == "together":
            raise Refusal("invalid", "It does not say whether the table won.", 'Add a "Winner" row or column.')
        return "table: end"
    if wins == "together" and len(play.winners) in (0, len(names)):
        return "table: end won" if play.winners else "table: end lost"
    return f"table: end {', '.join(names[seat] for seat in play.winners)}"


def draft_play(
    play: Play, names: Sequence[str], playing: str, options: Mapping[str, object], adapted: list[str]
) -> Draft:
    header = make_header(SCORE_SHEET, names, {**options, **play.options}, SHEET_VERSION)
    if play.winners == () and header.options["wins"] != "together":
        header = make_header(SCORE_SHEET, names, {**header.options, "wins": "named"}, SHEET_VERSION)
    if header_text(playing) != one_line(playing):
        adapted.append(f"The game {quoted(one_line(playing))} is written {quoted(header_text(playing))}.")
    header = described(header, header_text(play.title), "", header_text(playing))
    automata = tuple(index for index, seat in enumerate(play.seats) if seat.automaton)
    header = evolve(header, date=play.date, location=header_text(play.location), minutes=play.minutes)
    draft, teams = Draft.fresh(evolve(header, bgg_id=play.bgg_id, automata=automata)), _team_names(play, names, adapted)
    scores = (_row_lines if _is_long(play.rows, names) else _score_lines)(play.rows, names, adapted)
    for line in chain(_team_lines(play, names, teams), scores, _note_lines(play.notes)):
        draft.type(line, "import")
    _check_totals(play, names, draft)
    draft.type(_end_line(play, names, teams, header.options["wins"]), "import")
    return draft


def _check_totals(play: Play, names: Sequence[str], draft: Draft) -> None:
    """A name or a label that the notation took for something else would otherwise pass in silence."""
    for name, total in zip(names, play.totals(), strict=True):
        if draft.referee.table.scores[name] != total:
            why = f"The scores of {name} would not be read back as they are."
            raise Refusal("unreadable", why, "Start each row's label with a word.")
