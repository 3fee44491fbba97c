"""BoardGameGeek's XML of a user's plays."""

from collections.abc import Sequence
from xml.parsers import expat

from attrs import Factory, define

from ....events import Refusal, fold, limits
from ...notation.header import located
from ..limits import PLAYS, XML_ATTRIBUTES, XML_TAGS
from .exported import counting_teams_once, day_in, play_place, remarks, whole_number
from .play import FilePlays, Participant, Play, Row, Score
from .scores import typed_score

Attributes = dict[str, str]
_AGAIN = "Expected the XML of plays as BoardGameGeek gives it."
_DEEPEST = 20
_NO_DATE = "0000-00-00"


@define
class _Logged:
    """A `play` element, with what is inside it."""

    fields: Attributes
    game: Attributes = Factory(Attributes)
    players: list[Attributes] = Factory(list[Attributes])
    comments: list[str] = Factory(list[str])


class _Parser:
    """Keeps only the elements that are used. With no DTD, there can be no entities and no outside files."""

    def __init__(self) -> None:
        self.plays: list[_Logged] = []
        self.total = 0
        self._path: list[str] = []

    def read(self, text: str) -> None:
        limits.within(text.count("<"), XML_TAGS, "tags a BoardGameGeek file")
        limits.within(text.count("="), XML_ATTRIBUTES, "attributes a BoardGameGeek file")
        limits.within(text.count("<play "), PLAYS, "plays a file")
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._characters, self._doctype
        try:
            parser.Parse(text.lstrip(), True)
        except expat.ExpatError as error:
            with located(f"line {error.lineno}, column {error.offset + 1}"):
                raise Refusal("unreadable", "The XML is broken or cut short here.", _AGAIN) from error

    def _doctype(self, _name: str, _system: str | None, _public: str | None, _has_entities: bool) -> None:
        raise Refusal("unreadable", "The XML has a DOCTYPE, which is never read.", _AGAIN)

    def _start(self, tag: str, given: Attributes) -> None:
        self._path.append(tag)
        limits.within(len(self._path), _DEEPEST, "levels of XML")
        fields = {key: value.strip() for key, value in given.items()}
        match self._path:
            case ["plays"]:
                self.total = whole_number(fields.get("total", ""))
            case ["plays", "play"]:
                self.plays.append(_Logged(fields))
                limits.within(len(self.plays), PLAYS, "plays a file")
            case ["plays", "play", "item"]:
                self.plays[-1].game = fields
            case ["plays", "play", "players", "player"]:
                self.plays[-1].players.append(fields)
            case _:
                pass

    def _end(self, _tag: str) -> None:
        self._path.pop()

    def _characters(self, text: str) -> None:
        if self._path == ["plays", "play", "comments"]:
            self.plays[-1].comments.append(text)


def _is_set(fields: Attributes, key: str) -> bool:
    return fields.get(key) in ("1", "true")


def _in_seat_order(players: list[Attributes]) -> list[Attributes]:
    if all(whole_number(player.get("startposition", "")) for player in players):
        return sorted(players, key=lambda player: whole_number(player["startposition"]))
    return players


def _seats(players: Sequence[Attributes]) -> tuple[Participant, ...]:
    """The site has one field for a team or a colour. It names teams if players share it, and win or lose together."""
    colours = [fold(player.get("color", "")) for player in players]
    results = {(colour, _is_set(player, "win")) for colour, player in zip(colours, players, strict=True)}
    has_teams = all(colours) and 1 < len(set(colours)) == len(results) < len(players)
    seats: list[Participant] = []
    for colour, player in zip(colours, players, strict=True):
        name = player.get("name") or player.get("username", "")
        team = players[colours.index(colour)]["color"] if has_teams else ""
        seats.append(Participant(name, team=team, anonymous=fold(name) in ("", "anonymous player")))
    return tuple(seats)


def _play(where: str, logged: _Logged, remarked: list[str]) -> Play:
    """What the user should be told of it is added to `remarked`."""
    fields, notes, scores = logged.fields, list[str](), list[Score | None]()
    limits.within(len(logged.players), limits.PLAYERS, "players")
    if not fields.get("id") or not logged.game.get("name"):
        raise Refusal("unreadable", 'It has no "id", or does not name its game.', _AGAIN)
    players = _in_seat_order(logged.players)
    seats = _seats(players)
    for seat, player in zip(seats, players, strict=True):
        try:
            scores.append(typed_score(player.get("score", "")))
        except Refusal:  # The site takes any text.
            scores.append(None)
            notes.append(f"Score of {seat.name}: {player['score']}")
            remarked.append("A score that is not a number is kept as a note")
        if player.get("color") and not seat.team:
            notes.append(f"Colour of {seat.name}: {player['color']}")
    winners = tuple(index for index, player in enumerate(players) if _is_set(player, "win"))
    counts = not (_is_set(fields, "incomplete") or _is_set(fields, "nowinstats") or fields.get("quantity") == "0")
    options = {"counts": "yes" if counts else "no"}
    if not any(scores):
        options["wins"] = "together" if len(winners) == len(seats) > 1 else "named"
    elif not all(scores) and not seats[0].team:
        options["wins"] = "named"  # A blank is no worse and no better than a score.
    if counts and not winners:
        remarked.append("Where nobody is marked as the winner, nobody wins")
    if (quantity := whole_number(fields.get("quantity", ""))) > 1:
        notes.append(f"Logged as {quantity} plays")
        remarked.append("Several plays that were logged as one have one result, and count once")
    day = fields.get("date", "")
    play = Play(
        where,
        f"bgg {fields['id']}",
        logged.game["name"],
        "" if day == _NO_DATE else day_in(day),
        seats,
        (Row("", tuple(scores)),),
        winners,
        options,
        (*notes, *"".join(logged.comments).splitlines()),
        location=fields.get("location", ""),
        minutes=whole_number(fields.get("length", "")),
        bgg_id=whole_number(logged.game.get("objectid", "")),
    )
    return counting_teams_once(play)


def read_bgg(text: str) -> FilePlays:
    parser, plays, plays_by_remark = _Parser(), list[Play | Refusal](), dict[str, list[str]]()
    parser.read(text)
    for number, logged in enumerate(parser.plays, 1):
        where, remarked = play_place(number, logged.game.get("name", ""), logged.fields.get("date", "")), list[str]()
        try:
            if logged.players:
                plays.append(_play(where, logged, remarked))
            else:
                remarked.append("A play with no players is left out")
        except Refusal as refusal:
            refusal.where = where
            plays.append(refusal)
        for remark in dict.fromkeys(remarked):
            plays_by_remark.setdefault(remark, []).append(where)
    if not plays:
        advice = "Add the players on BoardGameGeek, and save the file again."
        raise Refusal("unreadable", "The file has no play with players.", advice if parser.plays else _AGAIN)
    adapted = remarks(plays_by_remark)
    if parser.total > len(parser.plays):
        adapted.append(f"The file has {len(parser.plays):,} of {parser.total:,} plays. Import the other pages too.")
    return FilePlays("Read as BoardGameGeek's plays, with the winners that it names.", plays, adapted)
