"""Reading the header: which rules, which players, and what the game is called."""

import re
from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from ...events import Header, Refusal, fold, quoted
from ...events.names import find, find_typed
from ...rules.registry import DETAIL_KEYS, HEADER_KEYS, make_header, read_options, read_players
from ...rules.wording import listed
from ..rulebooks.lookup import rules_in_a_file
from .dates import read_date
from .text import clean, split_lines

_FREE_TEXT = ("title", "game", "location")
_COMMENT = re.compile(r"(?:^|\s)#(?:\s|$)")  # Not "#3": that is part of a title.
_EXAMPLE = 'Expected a header such as "rules: kirkbuzzer" and "players: Ann, Bob, Cy" above the entries.'


@contextmanager
def located(where: str) -> Generator[None]:
    """Say where a refusal happened, unless it already does."""
    try:
        yield
    except Refusal as refusal:
        refusal.where = refusal.where or where
        raise


def split_players(text: str) -> list[str]:
    separator = next((mark for mark in ",;\t" if mark in text), ",")
    return text.strip(f" {separator}").split(separator) if text.strip() else []


def split_options(texts: Iterable[str]) -> dict[str, str]:
    """From `rounds=6, debt=yes`, or from several such texts."""
    options: dict[str, str] = {}
    for text in texts:
        tight = "=".join(part.strip() for part in clean(text).split("="))
        for piece in filter(None, map(str.strip, re.split("[,;]", tight))):
            for pair in piece.split() if piece.count("=") > 1 else [piece]:
                key, equals, value = pair.partition("=")
                if not equals:
                    raise Refusal("unreadable", f"The option {quoted(pair)} has no value.", "Expected NAME=VALUE.")
                if options.setdefault(fold(key), value) != value:
                    raise Refusal("ambiguous", f"The option {quoted(key)} is given two values.")
    return options


def described(header: Header, title: str = "", date: str = "", game: str = "") -> Header:
    """A header with a title, a date and a game's name that will read back as they are."""
    for key, text in (("title", title), ("game", game)):
        if len(split_lines(text)) > 1 or _COMMENT.search(clean(f"{key}: {text}")):
            raise Refusal("invalid", f"The {key} {quoted(text)} must be one line, with no lone # in it.")
    return evolve(header, title=clean(title), date=date and read_date(clean(date)), game=clean(game))


class Heading(NamedTuple):
    header: Header
    lines: int
    comments: int


def read_header(lines: Sequence[str], like: Header | None = None, folder: Path | None = None) -> Heading:
    """The header, and how many lines it takes up. If it names no version, it has that of a game that it is `like`.

    `folder` is that of the file, if the user named one.
    """
    values: dict[str, str] = {}
    places: dict[str, str] = {}
    above, above_place, comments, used = "", "", 0, 0
    for number, raw in enumerate(lines, 1):
        if not raw.strip():
            used = number
            continue
        with located(f"line {number}"):
            line = clean(raw)
            key, colon, value = line.replace("：", ":", 1).partition(":")
            key = fold(key)
            if colon and (key in HEADER_KEYS or (key in DETAIL_KEYS and not _is_an_actor(key, values, places, folder))):
                if key in values:
                    raise Refusal("ambiguous", f'The header has "{key}" twice, here and on {places[key]}.')
                value, *comment = _COMMENT.split(value, 1) if key in _FREE_TEXT else value.split("#", 1)
                values[key], places[key] = value.strip(), f"line {number}"
                comments += len(comment)
            elif not line or line.startswith("#"):
                comments += bool(line)
            elif "rules" in values and "players" in values:
                break
            elif values or above:
                raise _not_a_header_line(line, values)
            else:
                above, above_place = line, f"line {number}"
        used = number
    if like and "version" not in values and fold(values.get("rules", "")) == like.rules:
        values["version"] = str(like.version)
    header = _build(values, places, used, folder)
    if above:
        with located(above_place):
            if ":" in above and find(above.partition(":")[0], header.players):
                raise _not_a_header_line(above, {})
            if header.title:
                comments += 1
            else:
                header = evolve(header, title=described(header, _COMMENT.split(above)[0]).title)
    return Heading(header, used, comments)


def _is_an_actor(name: str, values: dict[str, str], places: dict[str, str], folder: Path | None) -> bool:
    """Whether a line that starts with this name could be the first entry, given the header so far."""
    if "rules" not in values or "players" not in values:
        return False
    with located(places["rules"]):
        actors = rules_in_a_file(values["rules"], folder).rules.actors
    return find_typed(name, [*split_players(values["players"]), *actors]) is not None


def _whole_number(text: str, what: str) -> int:
    """0 for an empty text."""
    if not re.fullmatch("[0-9]{0,9}", text):
        raise Refusal("unreadable", f"{quoted(text)} is not {what}.", "Expected a whole number.")
    return int(text or 0)


def _seats_of(names: Iterable[str], players: Sequence[str]) -> tuple[int, ...]:
    seats: set[int] = set()
    for name in names:
        if (player := find_typed(name, players)) is None:
            raise Refusal("invalid", f"{quoted(name.strip())} is not a player.", f"Expected {listed(players, 'or')}.")
        seats.add(players.index(player))
    return tuple(sorted(seats))


def _with_details(header: Header, values: dict[str, str], places: dict[str, str]) -> Header:
    with located(places.get("minutes", "")):
        minutes = _whole_number(values.get("minutes", ""), "a number of minutes")
    with located(places.get("bgg-id", "")):
        bgg_id = _whole_number(values.get("bgg-id", ""), "a BoardGameGeek id")
    with located(places.get("automata", "")):
        automata = _seats_of(split_players(values.get("automata", "")), header.players)
    return evolve(header, location=values.get("location", ""), minutes=minutes, bgg_id=bgg_id, automata=automata)


def _not_a_header_line(line: str, values: dict[str, str]) -> Refusal:
    missing = listed(f'"{key}:"' for key in ("rules", "players") if key not in values)
    keys = f"A header's keys are {listed((*HEADER_KEYS, *DETAIL_KEYS))}. One line above it becomes the title."
    return Refusal("unreadable", f"{quoted(line)} comes before {missing}.", _EXAMPLE, keys)


def _build(values: dict[str, str], places: dict[str, str], lines: int, folder: Path | None) -> Header:
    for key in ("rules", "players"):
        if key not in values:
            with located(f"line {max(1, lines - 1)}"):
                raise Refusal("unreadable", f'The file ends with no "{key}:" line.', _EXAMPLE)
    with located(places["rules"]):
        rules = rules_in_a_file(values["rules"], folder)
    with located(places["players"]):
        players = read_players(rules, split_players(values["players"]))
    with located(places.get("version", "")):
        version = values.get("version", "")
        header = make_header(rules, players, {}, _whole_number(version, "a version") if version else None)
    with located(places.get("options", "")):
        options = read_options(rules, split_options([values.get("options", "")]), header.version)
        header = _with_details(evolve(header, options=options), values, places)
    with located(places.get("date", "")):
        return described(header, values.get("title", ""), values.get("date", ""), values.get("game", ""))


def find_seat(players: Sequence[str], name: str) -> str:
    """The player whose seat a typed name asks for."""
    if seat := find_typed(name, players):
        return seat
    raise Refusal("invalid", f"No player here is called {quoted(name)}.", f"Expected {listed(players, 'or')}.")
