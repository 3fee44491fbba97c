"""A BG Stats export: one JSON object, whose lists are joined by `id`."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from ....events import Refusal, limits, quoted
from ...notation.header import located
from ..limits import JSON_OBJECTS, JSON_VALUES, PLAYS
from .exported import counting_teams_once, day_in, play_place, remarks, whole_number
from .play import FilePlays, Participant, Play, Row, Score
from .scores import negated, typed_score

Fields = dict[str, Any]
_AGAIN = "Expected the file as BG Stats exports it."
# A play's "scoringSetting". With any other number, its game's flags decide.
_SETTINGS = {1: "highest", 2: "lowest", 3: "named", 4: "together", 5: "together", 6: "together"}
_UNFINISHED = range(9, 15)


def _wrong(key: str, expected: str) -> Refusal:
    return Refusal("unreadable", f'Its "{key}" is not {expected}.', _AGAIN)


def _text(fields: Fields, key: str) -> str:
    value = fields.get(key)
    if isinstance(value, list | dict | bool):
        raise _wrong(key, "text or a number")
    return "" if value is None else str(value).strip()


def _score(fields: Fields, key: str) -> Score | None:
    """The app's keypad lets a sum end in any sign, which then counts for nothing."""
    return typed_score(_text(fields, key).rstrip("+-* "))


def _flag(fields: Fields, key: str, default: bool = False) -> bool:
    value = fields.get(key)
    if value not in (None, True, False):
        raise _wrong(key, "true or false")
    return default if value is None else bool(value)


def _objects(fields: Fields, key: str) -> list[Fields]:
    value: Any = fields.get(key) or []
    if type(value) is not list or any(type(item) is not dict for item in cast("list[object]", value)):
        raise _wrong(key, "a list of objects")
    return cast("list[Fields]", value)


def _inner(fields: Fields, key: str) -> Fields:
    """An object, which may be written as a JSON string."""
    value: Any = fields.get(key) or {}
    try:
        value = json.loads(value, parse_float=str) if isinstance(value, str) else value
    except (ValueError, RecursionError) as error:
        raise _wrong(key, "JSON") from error
    if type(value) is not dict:
        raise _wrong(key, "an object")
    return cast("Fields", value)


def _by_id(export: Fields, key: str) -> dict[str, Fields]:
    found: dict[str, Fields] = {}
    for number, item in enumerate(_objects(export, key), 1):
        with located(f"{key}, item {number}"):
            if found.setdefault(_text(item, "id"), item) != item:
                raise Refusal("ambiguous", f"Another of the {key} has the id {quoted(_text(item, 'id'))}.", _AGAIN)
    return found


def _joined(fields: Fields, key: str, among: dict[str, Fields], what: str) -> Fields:
    if (found := among.get(_text(fields, key))) is None:
        raise Refusal("unreadable", f'Its "{key}", {quoted(_text(fields, key))}, is no {what} in the file.', _AGAIN)
    return found


def _is_an_automaton(fields: Fields) -> bool:
    with suppress(Refusal):  # The rest of a player's "metaData" is never used, so a fault in it stops nothing.
        return _flag(_inner(fields, "metaData"), "isNpc")
    return False


def _seat(player: Fields, team: str = "") -> Participant:
    name, person = _text(player, "name"), f"id {_text(player, 'id')}"
    return Participant(name, person, team, _flag(player, "isAnonymous"), _is_an_automaton(player))


def _team(seat: Fields) -> str:
    team = _text(seat, "team")
    return f"Team {int(team) + 1}" if re.fullmatch("[0-9]{1,4}", team) else team


def _in_seat_order(seats: list[Fields]) -> list[Fields]:
    """Where the order was not noted, all have the same number."""
    if all(type(seat.get("seatOrder")) is int for seat in seats):
        return sorted(seats, key=lambda seat: seat["seatOrder"])
    return seats


def _sheet_rows(play: Fields, seats: Sequence[Fields]) -> Iterator[Row]:
    if not (sheet := _inner(play, "scoresheet")):
        return
    keys = [_text(_inner(seat, "metaData"), "scoreUuid") for seat in seats]
    for group in _objects(sheet, "groups") or _objects(sheet, "rounds"):
        for number, row in enumerate(_objects(group, "rows"), 1):
            scores = [_score(_inner(row, "scores"), key) for key in keys]
            if _flag(row, "negative"):
                scores = [score and negated(score) for score in scores]
            yield Row(_text(row, "label").replace("{row}", str(number)), tuple(scores))


def _rows(play: Fields, seats: Sequence[Fields], totals: Sequence[Score | None]) -> tuple[list[Row], str]:
    """The score sheet as far as it agrees with the scores, and what is wrong with the rest."""
    try:
        rows = [row for row in _sheet_rows(play, seats) if any(row.scores)]
    except Refusal as refusal:
        return [Row("", tuple(totals))], f"its score sheet cannot be read, so the scores stand alone. {refusal.why}"
    if not rows:
        return [Row("", tuple(totals))], ""
    sums = [sum(score.value for score in column if score) for column in zip(*(row.scores for row in rows), strict=True)]
    apart = [total if total and total.value != added else None for total, added in zip(totals, sums, strict=True)]
    if not any(apart):
        return rows, ""
    kept = [
        Row(row.label, tuple(None if total else score for score, total in zip(row.scores, apart, strict=True)))
        for row in rows
    ]
    return [*kept, Row("Final score", tuple(apart))], "where its score sheet does not add up, the score stands alone."


def _way_to_win(game: Fields, setting: int) -> str:
    if setting in _SETTINGS:
        return _SETTINGS[setting]
    if _flag(game, "cooperative"):
        return "together"
    if _flag(game, "noPoints"):
        return "named"
    return "highest" if _flag(game, "highestWins", True) else "lowest"


def _places(seats: Sequence[Fields], winners: Sequence[int]) -> tuple[int, ...] | None:
    """The winners come first whatever their ranks, and those with no rank last. None if the ranks add nothing."""
    ranks = [whole_number(_text(seat, "rank")) for seat in seats]
    others = [rank for seat, rank in enumerate(ranks) if seat not in winners]
    if not winners or not any(others) or len(set(ranks)) == 1:
        return None
    order = [0 if seat in winners else rank or max(ranks) + 1 for seat, rank in enumerate(ranks)]
    return tuple(1 + sum(other < own for other in order) for own in order)


def _notes(play: Fields, listed: Sequence[Fields], seats: Sequence[Participant]) -> Iterator[str]:
    for fields, seat in zip(listed, seats, strict=True):
        if role := _text(fields, "role"):
            yield f"Role of {seat.name}: {role}"
    yield from _text(play, "comments").splitlines()


def _known_by(uuid: str) -> str:
    return f"bgstats {uuid.lower()}"


def _deleted(export: Fields, plays: Sequence[Fields]) -> tuple[str, ...]:
    """The list may have players and games too, but their uuids match no play. One that is still listed stands."""
    items: Any = export.get("deletedObjects") or []
    if type(items) is not list:
        raise _wrong("deletedObjects", "a list")
    uuids = (cast("Fields", item).get("uuid") if type(item) is dict else item for item in cast("list[object]", items))
    standing = {_known_by(str(play.get("uuid")).strip()) for play in plays}
    deleted = dict.fromkeys(_known_by(uuid.strip()) for uuid in uuids if isinstance(uuid, str))
    return tuple(identity for identity in deleted if identity not in standing)


class _Export:
    def __init__(self, export: Fields) -> None:
        self.games, self.players, self.locations = (_by_id(export, key) for key in ("games", "players", "locations"))
        self.adapted: list[str] = []
        self._seen: Counter[str] = Counter()
        self.plays_by_remark: dict[str, list[str]] = {}

    def place(self, number: int, play: Fields) -> str:
        game = self.games.get(str(play.get("gameRefId")), {})
        return play_place(number, str(game.get("name") or ""), str(play.get("playDate") or ""))

    def play(self, where: str, play: Fields) -> Play:
        game = _joined(play, "gameRefId", self.games, "game")
        listed = _in_seat_order(_objects(play, "playerScores"))
        limits.within(len(listed), limits.PLAYERS, "players")
        if not listed:
            raise Refusal("unreadable", "It has no players.", "Add them in BG Stats, and export again.")
        setting = whole_number(_text(play, "scoringSetting"))
        wins = _way_to_win(game, setting)
        has_teams = _flag(play, "usesTeams", _flag(game, "usesTeams")) and wins != "together"
        seats = tuple(
            _seat(_joined(seat, "playerRefId", self.players, "player"), _team(seat) if has_teams else "")
            for seat in listed
        )
        rows, fault = _rows(play, listed, [_score(seat, "score") for seat in listed])
        winners = tuple(index for index, seat in enumerate(listed) if _flag(seat, "winner"))
        places = None if wins == "together" else _places(listed, winners)
        scored = [any(row.scores[index] for row in rows) for index in range(len(seats))]
        if wins != "together" and not (winners and any(scored)):
            wins = "named"
        if wins in ("highest", "lowest") and not has_teams and not all(scored):
            self.plays_by_remark.setdefault("A blank beside other scores counts as 0", []).append(where)
            wins = "named" if wins == "lowest" else wins  # A blank would otherwise beat every score.
        if is_unfinished := setting in _UNFINISHED and not winners:
            self.plays_by_remark.setdefault("A play that looks unfinished stays out of the standings", []).append(where)
        options = {"wins": wins, "counts": "no" if _flag(play, "ignored") or is_unfinished else "yes"}
        playing, day, notes = _text(game, "name"), day_in(_text(play, "playDate")), tuple(_notes(play, listed, seats))
        identity = self._identity(play, playing, seats)
        if fault:
            self.adapted.append(f"In {where}, {fault}")
        found = Play(where, identity, playing, day, seats, tuple(rows), winners, options, notes, places=places)
        return counting_teams_once(found)._replace(
            location=_text(self.locations.get(_text(play, "locationRefId"), {}), "name"),
            minutes=whole_number(_text(play, "durationMin")),
            bgg_id=whole_number(_text(game, "bggId")),
        )

    def _identity(self, play: Fields, playing: str, seats: Sequence[Participant]) -> str:
        if uuid := _text(play, "uuid"):
            return _known_by(uuid)
        alike = repr((_text(play, "playDate"), playing, sorted(seat.name for seat in seats)))
        self._seen[alike] += 1
        return f"bgstats {alike} {self._seen[alike]}"

    def people(self) -> tuple[Participant, ...]:
        """In the order of their ids, so that a newcomer never takes an earlier player's name."""
        with located("players"):
            return tuple(_seat(self.players[key]) for key in sorted(self.players, key=lambda key: (len(key), key)))


def _parsed(text: str) -> Fields:
    """Each value takes far more memory than its text, so they are counted first, with the JSON inside strings."""
    limits.within(text.count("{") + text.count("["), JSON_OBJECTS, "objects and lists a BG Stats export")
    limits.within(text.count(","), JSON_VALUES, "values a BG Stats export")
    try:
        return json.loads(text, parse_float=str)
    except json.JSONDecodeError as error:
        with located(f"line {error.lineno}, column {error.colno}"):
            raise Refusal("unreadable", "The JSON is broken or cut short here.", _AGAIN) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("unreadable", "The JSON is nested too deeply, or has too long a number.", _AGAIN) from error


def read_bgstats(text: str) -> FilePlays:
    fields = _parsed(text)
    if type(fields) is not dict or "plays" not in fields:
        raise Refusal("unreadable", 'The JSON has no list of "plays".', _AGAIN)
    export, listed = _Export(fields), _objects(fields, "plays")
    limits.within(len(listed), PLAYS, "plays a file")
    plays: list[Play | Refusal] = []
    for number, play in enumerate(listed, 1):
        where = export.place(number, play)
        try:
            plays.append(export.play(where, play))
        except Refusal as refusal:
            refusal.where = where
            plays.append(refusal)
    read_as = "Read as a BG Stats export, with the winners that it names."
    adapted = [*export.adapted, *remarks(export.plays_by_remark)]
    return FilePlays(read_as, plays, adapted, export.people(), deleted=_deleted(fields, listed))
