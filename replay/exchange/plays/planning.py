"""What a file's plays come to in the log: new games, corrections, or nothing. None of it is written here."""

from collections import Counter
from typing import Literal, NamedTuple

from ....events import MAIN, Refusal, fold, quoted
from ....rules.registry import SCORE_SHEET
from ...edits.draft import Draft
from ...store.journal import Batch, Journal
from ...store.timeline import Timeline
from ..import_summary import Problems
from ..tlog import diverged
from . import correcting
from .drafting import draft_play
from .knowledge import LogKnowledge
from .likeness import outline_of_play, title_in
from .matching import TABLES, Arrival, Match, Matching
from .names import game_name, unused
from .play import FilePlays, Play
from .ways import BY_SCORE, ways_to_win

Outcome = Literal["new", "extended", "updated", "unchanged"]


class Write(NamedTuple):
    """What a play comes to. `follows` is the last row of a game that is there.

    A new game has no id yet, unless it is one that was taken back.
    """

    play: Play
    outcome: Outcome
    game: int = 0
    name: str = ""
    batch: Batch | None = None
    follows: tuple[int, str] = (0, "")


class Plan:
    """All the writes of an import, refereed and chained before the log is locked."""

    def __init__(self, found: FilePlays, log: LogKnowledge, problems: Problems) -> None:
        self.log, self.matching, self.problems = log, Matching(found, log), problems
        self.adapted = [*found.adapted, *self.matching.adapted]
        self.ways = ways_to_win([arrival.play for arrival, _ in self.matching.pairs()], log, self._ways_as_before())
        self.ways_applied: dict[str, None] = {}
        """Of the plays that are written and that their scores decide."""
        games, hidden = self.matching.games, self.matching.taken_back.archived
        self._hidden = {log.marks[game][-1]: games[game] for game in sorted(hidden & log.marks.keys())}
        self._taken = {fold(game.name) for game in games.values() if game.game not in hidden}
        self.deleted = [games[game] for game in self.matching.deleted if not games[game].archived]
        self.adapted += (f"{quoted(game.name)} was deleted in the file, so it is archived." for game in self.deleted)
        self.writes: list[Write] = []
        for index, arrival in enumerate(self.matching.arrivals):
            with problems.noting(arrival.where if isinstance(arrival, Refusal) else arrival.play.where):
                if isinstance(arrival, Refusal):
                    raise arrival
                match = self.matching.matches.get(index)
                self.writes.append(self._matched(arrival, match) if match else self._new(arrival))
        problems.refuse_if_all(not self.writes)
        self._name_new_games()

    def _was_guessed(self, play: Play, match: Match) -> bool:
        """Format 1's imports put the lowest first in any one play that the lowest was said to have won."""
        stored, result = match.stored, self.matching.results.get(match.game)
        was_untold = stored and not stored.source and stored.settings == "-" and "wins" not in play.options
        return bool(was_untold and result and result.wins == "lowest")

    def _ways_as_before(self) -> dict[str, str]:
        """From the file's own earlier plays, where the log cannot be asked by title or may be wrong."""
        results, ways, wanted = self.matching.results, dict[str, str](), {""}
        for (play, *_), match in self.matching.pairs():
            if match and self._was_guessed(play, match):
                wanted.add(fold(play.playing))
            elif match and match.game in results and results[match.game].wins in BY_SCORE:
                ways[fold(play.playing)] = results[match.game].wins
        return {title: way for title, way in ways.items() if title in wanted}

    def _draft(self, play: Play, names: list[str], kept: dict[str, int | bool | str]) -> Draft:
        """`kept` are the options that the game has already."""
        way = self.ways.get(fold(play.playing))
        options = {"wins": way.wins if way else "highest", **kept, **self.log.choices.options}
        if chosen := self.log.chosen_way(play.playing):
            own = {key: value for key, value in play.options.items() if key != "wins" or value == "together"}
            play, options = play._replace(options=own), {**options, "wins": chosen}
        draft = draft_play(play, names, play.playing, options, self.adapted)
        if play.winners is None:
            self.ways_applied[str(draft.header.options["wins"])] = None
        return draft

    def _new(self, arrival: Arrival) -> Write:
        play, names, mark, spelled = arrival
        if (way := self.ways[fold(play.playing)]).source == "log" and way.wins != "highest":
            mark = mark.told(way.wins)  # Or a merge would take it for the same as a copy that is won otherwise.
        if fold(play.name) in self._taken and len(self.matching.arrivals) == 1:
            raise diverged(play.name, "that game did not come from this sheet, or has other players.")
        if (hidden := self._hidden.get(mark)) and fold(play.name) in ("", fold(hidden.name)):
            self._taken.add(fold(hidden.name))
            return Write(play, "new", hidden.game, hidden.name)
        draft, batch = self._draft(play, spelled, {}), Batch(0, "")
        draft.write(batch, MAIN, "import", key=mark.key)
        if names != spelled:
            self._draft(play, names, {}).write(batch, MAIN, "rename-player")
        return Write(play, "new", batch=batch)

    def _name_new_games(self) -> None:
        lasts = Counter[str]()
        for index, write in enumerate(self.writes):
            if not write.game:
                stem = write.play.name or game_name(write.play.playing, write.play.date)
                name = unused(stem, lambda name: fold(name) in self._taken, after=lasts[stem])
                lasts[stem] += 1
                self._taken.add(fold(name))
                self.writes[index] = write._replace(name=name)

    def _matched(self, arrival: Arrival, match: Match) -> Write:
        play, mark = arrival.play, arrival.mark
        _, name, archived = self.matching.games[match.game]
        unchanged = Write(play, "unchanged", match.game, name)
        is_as_it_was = match.stored and mark.says_the_same(match.stored)
        if is_as_it_was and (not self._was_guessed(play, match) or self.ways[fold(play.playing)].wins == "lowest"):
            return unchanged
        if match.how == "same" and (match.game not in self.log.marks or mark.source == "results"):
            return unchanged
        journal = Journal(self.log.log, match.game, name).refresh()
        if journal.damage:
            raise Refusal("storage", f"Its game here, {quoted(name)}, is damaged.", "Use a backup.")
        if is_as_it_was and correcting.was_changed_here(journal):
            return unchanged
        old, follows = journal.timeline(journal.head_seq(MAIN)), (journal.last, journal.last_hash)
        if (draft := self._corrected(arrival, match, journal, old)) is None:
            return unchanged._replace(batch=correcting.marking(journal, mark.key), follows=follows)
        outcome = "extended" if correcting.only_adds(old, draft) else "updated"
        batch, differs = correcting.correction(journal, old, draft, mark.key)
        if differs and archived:
            self.adapted.append(f"{quoted(name)} is archived, so its correction changes no standings.")
        if differs and match.how != "same" and correcting.was_changed_here(journal):
            self.adapted.append(
                f"{quoted(name)} was changed both here and in the file. It now reads as the file does, "
                "and its history has the rest."
            )
        return Write(play, outcome if differs else "unchanged", match.game, name, batch, follows)

    def _corrected(self, arrival: Arrival, match: Match, journal: Journal, old: Timeline) -> Draft | None:
        """None if the game stays as it is. So do options and a title that neither the file nor the caller gives."""
        play, names, mark, _ = arrival
        if not correcting.is_from_a_file(journal):
            self.adapted.append(f"{quoted(journal.name)} was recorded here, so the file does not change it.")
            return None
        if match.how == "same":
            title = old.header.game or (play.playing if title_in(play.playing) else "")
            told = {**self.log.choices.options, "wins": self.log.chosen_way(play.playing)}
            if all(value in ("", old.header.options.get(key)) for key, value in told.items()):
                return None if title == old.header.game else correcting.retitled(old, title)
        if self._is_only_read_anew(arrival, match, journal):
            self.adapted.append(
                f"{quoted(journal.name)} was corrected here, and stays so: the file's scores are the old ones."
            )
            return None
        kept = dict(old.header.options) if old.header.rules == SCORE_SHEET else {}
        is_shown = self.ways[fold(play.playing)].source == "file" and match.stored and match.stored.settings == "-"
        if (kept.get("wins") == "named" and play.winners is None) or is_shown or self._was_guessed(play, match):
            kept.pop("wins", None)
        if not play.playing and self.log.chosen_way(""):
            kept["wins"] = self.log.chosen_way("")
        header = old.header
        if mark.source in TABLES:  # The game may have these from an app.
            play = play._replace(
                location=play.location or header.location, minutes=play.minutes or header.minutes, bgg_id=header.bgg_id
            )
        titled = play._replace(playing=play.playing or header.game)
        draft = self._draft(titled, correcting.present_names(journal, names), kept)
        is_in_doubt = match.stored and match.stored.content != mark.content and self.log.choices.alike != "same"
        if play.name and is_in_doubt and correcting.is_another_sheet(old, draft, play):
            raise diverged(journal.name, "most of the scores differ.")
        return draft

    def _is_only_read_anew(self, arrival: Arrival, match: Match, journal: Journal) -> bool:
        """A mark of format 1 may differ only because more of a file is read now. That must undo no correction."""
        play, names, mark, _ = arrival
        if not match.stored or match.stored.source or match.stored.content == mark.content:
            return False
        figures = outline_of_play(play, "", names).figures
        return correcting.was_changed_here(journal) and figures == tuple(
            map(float, correcting.imported_scores(journal))
        )
