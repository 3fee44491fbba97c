"""Which game of the log each play in a file is. No game is taken for two plays of one file."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import count, islice
from typing import Literal, NamedTuple

from ....events import Refusal, fold, import_queries
from ....events.name_history import in_use, names_by_game
from ..results_csv import COLUMNS
from ..undoing import TakenBack
from .knowledge import LogKnowledge
from .likeness import Likeness, Outline, likeness, outline_of_game, outline_of_play, title_in
from .marks import Mark, identity_of, mark_of
from .names import Roster, fitted
from .places import placed
from .play import FilePlays, Play
from .renames import renamed, renames_in

TABLES = ("season", "sheet", "results")
"""The sources whose plays have no ids of their own. `results` is the season's own CSV."""
_MOST_COMPARED = 50


class Arrival(NamedTuple):
    """A file's play with its title, and its players' names in this log.

    `spelled` has them as the file does, where some have been renamed since.
    """

    play: Play
    names: list[str]
    mark: Mark
    spelled: list[str]


class Match(NamedTuple):
    """A play that is `known` has its `stored` mark on the game. Any other was found by its likeness."""

    game: int
    how: Literal["known", "same", "mended", "doubtful"]
    stored: Mark | None = None


def _known_plays(log: LogKnowledge, without: Collection[int]) -> dict[str, list[tuple[int, Mark]]]:
    names, copies = names_by_game(log.log), dict[str, dict[int, Mark]]()
    for game, marks in log.marks.items():
        for mark in marks if game in names and game not in without else ():
            copies.setdefault(mark.identity, {})[game] = mark
    known: dict[str, list[tuple[int, Mark]]] = {}
    for identity, games in copies.items():
        first = in_use(list(games), names)
        known[identity] = [(first, games.pop(first)), *games.items()]
    return known


class Matching:
    """`arrivals` has a refusal for each play that cannot come in, and `matches` goes by their positions."""

    def __init__(self, found: FilePlays, log: LogKnowledge) -> None:
        self._log, self.taken_back, self.adapted = log, TakenBack(log.log), list[str]()
        self.games = {game.game: game for game in log.log.games()}
        self.results = {game.game: result for game, result in log.results.items()}
        self._known = _known_plays(log, self.taken_back.archived)
        columns = [column for table in found.tables for column in table.columns]
        others = (column.heading for column in columns if column.role != "scores")
        self._no_players = {fold(fitted(heading)) for heading in others}
        self._is_our_results = tuple(column.heading for column in columns) == COLUMNS
        self.arrivals = list(self._arrivals(found))
        self._waiting = {index: each for index, each in enumerate(self.arrivals) if isinstance(each, Arrival)}
        self.matches: dict[int, Match] = {}
        self._claimed = set(self.taken_back.archived)
        self._claim_unchanged()
        deleted = (game for identity in found.deleted for game, _ in self._known.get(identity_of(identity), ()))
        self.deleted = [game for game in dict.fromkeys(deleted) if game not in self._claimed]
        self._claimed.update(self.deleted)
        self._claim_alike("same")
        self._claim_alike("mended")
        self._claim_corrected()
        self._claim_alike("doubtful")
        if log.choices.alike == "different":
            self.matches = {index: match for index, match in self.matches.items() if match.how != "doubtful"}
        self._give_free_places()

    def _arrivals(self, found: FilePlays) -> Iterator[Arrival | Refusal]:
        choices, seen = self._log.choices, dict[str, tuple[Mark, str]]()
        seats = [seat for play in found.plays if isinstance(play, Play) for seat in play.seats]
        roster, renames = Roster([*found.people, *seats], self.adapted), renames_in(self._log.log, self._log.players)
        for play in placed(found.plays, self._known):
            if isinstance(play, Refusal):
                yield play
                continue
            playing = choices.playing or play.playing if play.name else play.playing or choices.playing
            options = {**choices.options, **({"wins": way} if (way := self._log.chosen_way(playing)) else {})}
            mark = mark_of(play, "" if play.playing and not play.name else choices.playing, options)
            mark = mark._replace(source="results") if self._is_our_results else mark
            if mark.identity not in seen:
                seen[mark.identity] = (mark, play.where)
                spelled = roster.names(play.seats)
                yield Arrival(play._replace(playing=playing), renamed(spelled, renames, self.adapted), mark, spelled)
            elif seen[mark.identity][0] == mark:
                self.adapted.append(f"The file repeats {seen[mark.identity][1]} as {play.where}. It counts once.")
            else:
                why = f"It has the same uuid as {seen[mark.identity][1]}, and differs from it."
                refusal = Refusal("ambiguous", why, "Remove one of them.")
                refusal.where = play.where
                yield refusal

    def _claim(self, index: int, match: Match) -> None:
        self.matches[index] = match
        self._claimed.add(match.game)
        del self._waiting[index]

    def _own(self, arrival: Arrival, superseded: bool = False) -> Match | None:
        """The free game that has the play's identity. It is `superseded` if that kind of file has given it another."""
        sources = ("results",) if self._is_our_results else ("", arrival.mark.source)
        for game, stored in self._known.get(arrival.mark.identity, ()):
            latest = [mark for mark in self._log.marks[game] if mark.source in sources][-1:]
            if game not in self._claimed and (superseded or latest == [stored]):
                return Match(game, "known", stored)
        return None

    def _claim_unchanged(self) -> None:
        """An id or a sheet's name settles it. A row is known only by its place, so its content must agree too."""
        for superseded in (False, True):
            for index, arrival in list(self._waiting.items()):
                own = self._own(arrival, superseded)
                if own and own.stored and (not arrival.play.place or own.stored.content == arrival.mark.content):
                    self._claim(index, own)

    def _claim_corrected(self) -> None:
        """A row with none of its old figures, in a file with no other known play, may be a second play."""
        is_a_known_file = bool(self.matches)
        for index, arrival in list(self._waiting.items()):
            if own := self._same_sheet(arrival):
                self._claim(index, own)
            elif own := self._own(arrival):
                play, game = self._outlines[index], self._outline_of(own.game)
                is_unlike = game and play.is_scored and game.is_scored and set(play.figures).isdisjoint(game.figures)
                self._claim(index, own._replace(how="doubtful") if is_unlike and not is_a_known_file else own)

    def _named(self, play: Play) -> int:
        """The free game that has a sheet's name, or had it last. 0 if there is none."""
        named = self._log.log.find(play.name) or self._log.log.find(self._log.log.renamed(play.name) or "")
        return named.game if named and named.game not in self._claimed else 0

    def _same_sheet(self, arrival: Arrival) -> Match | None:
        """A sheet that has grown since a name in it was mended, or since a player was added."""
        game = self._named(arrival.play) if arrival.play.name else 0
        result, marks = self.results.get(game), self._log.marks.get(game)
        if not (result and marks and marks[-1].source in ("", "sheet") and arrival.play.date in ("", result.date)):
            return None
        has_its_players = outline_of_game(result).scores.keys() <= set(map(fold, arrival.names))
        return Match(game, "known", marks[-1]) if has_its_players else None

    @cached_property
    def _outlines(self) -> dict[int, Outline]:
        return {index: outline_of_play(play, play.playing, names) for index, (play, names, *_) in self._waiting.items()}

    def _outline_of(self, game: int) -> Outline | None:
        return outline_of_game(self.results[game]) if game in self.results else None

    @cached_property
    def _by_sign(self) -> dict[tuple[str, object], dict[int, Outline]]:
        """The free games of the days in question, archived ones last. An import with no date is under "" as well."""
        days = {arrival.play.date for arrival in self._waiting.values()}
        undated = import_queries.undated(self._log.log) & self._log.marks.keys() if "" in days else set[int]()
        found: dict[tuple[str, object], dict[int, Outline]] = {}
        for game, result in sorted(self._log.results.items(), key=lambda item: item[0].archived):
            its_days = days & {result.date, "" if game.game in undated else result.date}
            if its_days and game.game not in self._claimed:
                outline = outline_of_game(result)
                for key in ((day, sign) for day in its_days for sign in outline.signs()):
                    found.setdefault(key, {})[game.game] = outline
        return found

    def _candidates(self, play: Play, outline: Outline, wanted: Likeness) -> Iterator[tuple[int, Outline]]:
        """A sheet with no date is the game of its name, or a copy of one. Nothing else with no date is in doubt."""
        if play.name and not play.date:
            if game := self._outline_of(named := self._named(play)):
                yield named, game
            if wanted == "doubtful" and outline.is_telling:
                copies = self._by_sign.get(("", next(outline.signs())), {}).items()
                yield from (each for each in copies if each[0] not in self._claimed)
        elif play.date or wanted != "doubtful":
            for sign in islice(outline.signs(), 1 if wanted == "same" else None):
                games = self._by_sign.get((play.date, sign), {}).items()
                yield from islice((each for each in games if each[0] not in self._claimed), _MOST_COMPARED)

    def _likeness(self, arrival: Arrival, play: Outline, number: int, game: Outline) -> Likeness:
        found, marks = likeness(play, game, self._no_players), self._log.marks.get(number, ())
        if arrival.mark.source not in TABLES and any(mark.source == arrival.mark.source for mark in marks):
            # The app has them as two plays, though two people may each have entered it.
            return "different" if found != "same" else "same" if play.is_telling else "doubtful"
        if arrival.play.name and not arrival.play.date and number != self._named(arrival.play):
            return "doubtful" if found == "same" else "different"
        if found != "same" and self.games[number].archived:
            return "different"
        return "doubtful" if found == "mended" and (not marks or self._is_our_results) else found

    def _claim_alike(self, wanted: Literal["same", "mended", "doubtful"]) -> None:
        for index, arrival in list(self._waiting.items()) if self.results else ():
            play, own = self._outlines[index], self._own(arrival)
            if own and (game := self._outline_of(own.game)) and game.scores == play.scores and play.is_telling:
                self._claim(index, own)
                continue
            for number, game in self._candidates(arrival.play, play, wanted):
                if self._likeness(arrival, play, number, game) == wanted:
                    self._claim(index, own if own and own.game == number else Match(number, wanted))
                    break

    def _give_free_places(self) -> None:
        """A row must not take an identity that another game has had, or a merge would make the two games one."""
        rows = {
            index: each for index, each in enumerate(self.arrivals) if isinstance(each, Arrival) and each.play.place
        }
        taken, lasts = {*self._known, *(row.mark.identity for row in rows.values())}, dict[str, int]()
        for index, row in rows.items():
            play, mark = row.play, row.mark
            holders, match = [game for game, _ in self._known.get(mark.identity, ())], self.matches.get(index)
            if holders and not (match and match.game in holders):
                places = count(lasts.get(play.identity, 0) + 1)
                lasts[play.identity] = place = next(n for n in places if identity_of(play.identity, n) not in taken)
                self.arrivals[index] = row._replace(mark=mark._replace(identity=identity_of(play.identity, place)))

    def pairs(self) -> Iterator[tuple[Arrival, Match | None]]:
        return ((each, self.matches.get(n)) for n, each in enumerate(self.arrivals) if isinstance(each, Arrival))


def title_given_before(found: FilePlays, log: LogKnowledge) -> str:
    """What a season that names no game was said to be of, when some of its rows were imported."""
    if not (log.marks and any(isinstance(play, Play) and play.place and not play.playing for play in found.plays)):
        return ""
    matching = Matching(found, log)
    games = (
        match.game
        for arrival, match in matching.pairs()
        if match and match.how != "doubtful" and not arrival.play.playing
    )
    rows = (game for game in games if any(mark.source in ("", "season") for mark in log.marks.get(game, ())))
    titles = {matching.results[game].playing for game in rows if game in matching.results}
    return titles.pop() if len(titles) == 1 and title_in(min(titles)) else ""
