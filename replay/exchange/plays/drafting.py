"""A play as a finished score sheet, typed line by line through the referee."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from attrs import evolve

from ....events import Refusal, fold, limits, quoted
from ....rules.registry import SCORE_SHEET, make_header
from ...edits.draft import Draft
from ...notation.header import described
from .names import header_text, one_line, unused, without
from .play import Play, Row

_ROUND = re.compile(r"(?:(?:r|rd|rnd|round)\.? ?)?#?([0-9]{1,4})\.?")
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


def _team_lines(play: Play, names: Sequence[str], adapted: list[str]) -> Iterator[str]:
    teams: dict[str, list[str]] = {}
    for seat, name in zip(play.seats, names, strict=True):
        if seat.team:
            teams.setdefault(seat.team, []).append(name)
    taken = {fold(name) for name in names}
    for given, members in teams.items():
        team = without(":,#!=", given)[:80]
        if fold(team) in taken or not team[:1].isalpha():
            team = unused(f"Team {team}".strip(), lambda name: fold(name) in taken, "{} ({})")
        if team != given:
            adapted.append(f"The team {quoted(given)} is named {quoted(team)}: the notation cannot hold that name.")
        taken.add(fold(team))
        yield f"table: team {team} = {', '.join(members)}"


def _note_lines(notes: Sequence[str]) -> Iterator[str]:
    for note in notes:
        for start in range(0, len(note), _NOTE_CHARACTERS):
            if text := one_line(note[start : start + _NOTE_CHARACTERS]):
                yield f"table: note {text}"


def _end_line(play: Play, names: Sequence[str], wins: object) -> str:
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
    # Between two, a named winner says nothing of the other's place, and may only have broken the usual rule.
    wins = "lowest" if len(names) > 2 and play.lowest_won() else "highest"
    header = make_header(SCORE_SHEET, names, {"wins": wins, **options, **play.options})
    if play.winners == () and header.options["wins"] != "together":
        header = make_header(SCORE_SHEET, names, {**header.options, "wins": "named"})
    if header_text(playing) != one_line(playing):
        adapted.append(f"The game {quoted(one_line(playing))} is written {quoted(header_text(playing))}.")
    header = described(header, header_text(play.title), "", header_text(playing))
    draft = Draft.fresh(evolve(header, date=play.date))
    lines = chain(_team_lines(play, names, adapted), _score_lines(play.rows, names, adapted), _note_lines(play.notes))
    for line in lines:
        draft.type(line, "import")
    _check_totals(play, names, draft)
    draft.type(_end_line(play, names, header.options["wins"]), "import")
    return draft


def _check_totals(play: Play, names: Sequence[str], draft: Draft) -> None:
    """A name or a label that the notation took for something else would otherwise pass in silence."""
    for name, total in zip(names, play.totals(), strict=True):
        if draft.referee.table.scores[name] != total:
            why = f"The scores of {name} would not be read back as they are."
            raise Refusal("unreadable", why, "Start each row's label with a word.")
