"""Bringing a file's plays into the log, in one transaction."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from attrs import asdict

from ....events import MAIN, Refusal, Step, fold, limits, quoted
from ....rules.registry import SCORE_SHEET, read_options
from ...notation.header import located
from ...store.journal import Batch, Journal
from ...store.store import Store, location_at
from ...views.state import state_of
from ..import_summary import ImportedMany, ImportedSheet, Problems
from ..limits import PLAYS
from ..tlog import diverged
from . import correcting
from .drafting import draft_play
from .marks import Mark, known_plays, mark_of
from .names import Roster, game_name, unused
from .places import placed
from .play import FilePlays, Play

_WAYS = {"highest": "The highest score wins", "lowest": "The lowest score wins", "together": "All win or lose together"}
_COPY = re.compile(r"(.+?)(?: ?\([0-9]+\)|[ -]+copy)")


class _Write(NamedTuple):
    """What a play comes to. A new game has no id yet, and `follows` is the last row of one that is there."""

    play: Play
    outcome: Literal["new", "extended", "updated", "unchanged"]
    game: int = 0
    batch: Batch | None = None
    follows: tuple[int, str] = (0, "")


class _Plan:
    """All the writes of an import, refereed and chained before the log is locked."""

    def __init__(self, store: Store, reading: FilePlays, partial: bool, playing: str, options: Mapping[str, object]):
        self._log, self._playing, self._options = store.log, playing, options
        self._known = known_plays(store.log)
        self._games = {game.game: game for game in store.log.games()}
        self.adapted, self.problems = list(reading.adapted), Problems(partial)
        self.ways: dict[str, None] = {}
        self.writes: list[_Write] = []
        seats = [seat for play in reading.plays if isinstance(play, Play) for seat in play.seats]
        self._roster = Roster([*reading.people, *seats], self.adapted)
        seen: dict[str, tuple[Mark, str]] = {}
        for play in placed(reading.plays, self._known):
            with self.problems.noting(play.where):
                if isinstance(play, Refusal):
                    raise play
                mark = mark_of(play, "" if play.playing and not play.name else playing, options)
                if mark.identity not in seen:
                    seen[mark.identity] = (mark, play.where)
                    self.writes.append(self._write(play, mark))
                elif seen[mark.identity][0] == mark:
                    self.adapted.append(f"The file repeats {seen[mark.identity][1]} as {play.where}. It counts once.")
                else:
                    why = f"It has the same uuid as {seen[mark.identity][1]}, and differs from it."
                    raise Refusal("ambiguous", why, "Remove one of them.")
        self.problems.refuse_if_all(not self.writes)

    def _playing_of(self, play: Play) -> str:
        return self._playing or play.playing if play.name else play.playing or self._playing

    def _write(self, play: Play, mark: Mark) -> _Write:
        names = self._roster.names(play.seats)
        game, stored = self._known.get(mark.identity, (0, None))
        if stored and stored.content == mark.content and mark.settings in ("-", stored.settings):
            return _Write(play, "unchanged", game)
        if stored:
            _, name, archived = self._games[game]
            if archived:
                self.adapted.append(f"{quoted(name)} is archived, so its correction changes no standings.")
            return self._corrected(play, names, Journal(self._log, game, name).refresh(), stored, mark)
        draft, batch = draft_play(play, names, self._playing_of(play), self._options, self.adapted), Batch(0, "")
        self._note_way(play, draft.header.options)
        if (copy := _COPY.fullmatch(fold(play.name))) and (first := self._log.find(copy[1])):
            self.adapted.append(f"If this is a copy of {quoted(first.name)}, archive one of them, or both will count.")
        draft.write(batch, MAIN, "import", key=mark.key)
        return _Write(play, "new", 0, batch)

    def _note_way(self, play: Play, options: Mapping[str, object]) -> None:
        if play.winners is None:
            self.ways[_WAYS.get(str(options["wins"]), "No winner is named")] = None

    def _corrected(self, play: Play, names: list[str], journal: Journal, stored: Mark, mark: Mark) -> _Write:
        """Options and a game's name that neither the file nor the caller gives stay as they are."""
        if journal.damage:
            raise Refusal("storage", f"Its game here, {quoted(journal.name)}, is damaged.", "Use a backup.")
        old = journal.timeline(journal.head_seq(MAIN))
        kept = dict(old.header.options) if old.header.rules == SCORE_SHEET else {}
        if kept.get("wins") == "named" and play.winners is None:
            del kept["wins"]
        names, playing = correcting.present_names(journal, names), self._playing_of(play) or old.header.game
        draft = draft_play(play, names, playing, {**kept, **self._options}, self.adapted)
        self._note_way(play, draft.header.options)
        if play.name and stored.content != mark.content and correcting.is_another_sheet(old, draft):
            raise diverged(journal.name, "most of the scores differ.")
        outcome = "extended" if correcting.only_adds(old, draft) else "updated"
        batch, differs = correcting.correction(journal, old, draft, mark.key)
        if differs and correcting.was_changed_here(journal, stored.key):
            self.adapted.append(
                f"{quoted(journal.name)} was changed both here and in the file. It now reads as the file does, "
                "and its history has the rest."
            )
        return _Write(play, outcome if differs else "unchanged", journal.game, batch, (journal.last, journal.last_hash))

    def is_current(self) -> bool:
        """Whether no other writer has touched what it rests on."""
        ends = ((write.game, write.follows) for write in self.writes if write.game and write.batch)
        return known_plays(self._log) == self._known and all(self._log.last_row(game) == end for game, end in ends)

    def carry_out(self) -> None:
        taken, game = {fold(game.name) for game in self._log.games()}, self._log.unused_id()
        lasts = Counter[str]()
        for index, write in enumerate(self.writes):
            if write.batch and write.game:
                self._log.append(write.game, write.batch.stored)
            elif write.batch:
                if write.play.name and fold(write.play.name) in taken and len(self.writes) == 1:
                    raise diverged(write.play.name, "that game did not come from this sheet, or has other players.")
                stem = write.play.name or game_name(self._playing_of(write.play), write.play.date)
                name = unused(stem, lambda name: fold(name) in taken, after=lasts[stem])
                lasts[stem] += 1
                taken.add(fold(name))
                self._log.append(game, write.batch.stored)
                self._log.name(game, name)
                self.writes[index], game = write._replace(game=game), game + 1


def bring(
    store: Store, reading: FilePlays, partial: bool, playing: str, options: Mapping[str, object]
) -> ImportedMany | ImportedSheet:
    limits.within(len(reading.plays), PLAYS, "plays a file")
    with located("options"):
        options = {name: value for key in options for name, value in _read_option(key, options[key]).items()}
    plan = _Plan(store, reading, partial, playing, options)
    if any(write.batch for write in plan.writes):
        with store.log.writing():
            if not plan.is_current():
                plan = _Plan(store, reading, partial, playing, options)
            plan.carry_out()
    counts = Counter(write.outcome for write in plan.writes)
    ways = f"{next(iter(plan.ways))}." if len(plan.ways) == 1 else "Its games are won in different ways."
    many = ImportedMany(
        counts["new"],
        counts["updated"] + counts["extended"],
        counts["unchanged"],
        tuple(plan.problems.found),
        f"{reading.read_as} {ways}" if plan.ways else reading.read_as,
        tuple(dict.fromkeys(plan.adapted)),
    )
    if len(reading.plays) == 1 and plan.writes[0].play.name:
        return _as_one_game(store, plan.writes[0], many)
    return many


def _read_option(key: str, value: object) -> dict[str, object]:
    """The option under its own name, with its value as it is stored."""
    name = fold(key).replace(" ", "-").replace("_", "-")
    return {name: read_options(SCORE_SHEET, {key: value})[name]}


def _as_one_game(store: Store, write: _Write, many: ImportedMany) -> ImportedSheet:
    journal = store.journal(next(game.name for game in store.log.games() if game.game == write.game))
    rows = write.batch.rows if write.batch else []
    entries = sum(isinstance(row, Step) and row.original is None for row in rows)
    state = state_of(location_at(journal, journal.head_seq(MAIN)))
    return ImportedSheet(
        journal.name, write.outcome, entries, 0, None, None, journal.seal, state, **asdict(many, recurse=False)
    )
