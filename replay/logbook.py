"""The way into a log, for programs and for tablelog's own commands. Each method is one command.

A method imports its module when it is called, so that recording a line loads only what recording needs.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, Self

from ..events import Refusal, quoted
from ..events.connection import MEMORY
from ..events.log import Log
from ..rules.options import hyphenated
from ..rules.registry import make_header
from .edits import recording
from .edits.branch_writes import Recorded
from .home import Home
from .notation.canonical import tlog_lines
from .rulebooks.lookup import find_rules
from .store.refs import Ref
from .store.store import Store
from .views.secrets import seat_named
from .views.state import State, state_of
from .views.story import Story

if TYPE_CHECKING:
    from .audit import Audit, LogAudit
    from .edits.corrections import Corrected
    from .exchange.import_summary import ImportedMany
    from .exchange.tlog import Imported
    from .exchange.undoing import ImportUndone
    from .setups import Setup
    from .views.diff import Diff
    from .views.history import Write
    from .views.listing import BranchInfo, GameInfo
    from .views.sources import RuleSource

StrPath = str | os.PathLike[str]


def _log_path(chosen: StrPath) -> Path:
    path = Path(os.path.expanduser(chosen))  # noqa: PTH111
    if str(path) == MEMORY and os.fspath(chosen) != MEMORY:
        return path.absolute()  # "./:memory:" is a file, as in sqlite3.
    return path


class Logbook:
    """A log of games. Every method either does all of its work or raises `Refusal`.

    A `ref` is `GAME[/BRANCH][~N][@POSITION]`. A write given `head` is refused if the branch has changed
    since that `State.head`. A write given a `key` that was used before returns its first answer again.
    Use a Logbook from one thread; any number of them may share a file.
    """

    def __init__(self, path: StrPath | None = None, *, wait: float = 60) -> None:
        """Open `path`, else `$TABLELOG_DB`, else the user's own log. Wait `wait` seconds for a busy file.

        The path ":memory:" makes a log that no file holds, and that lasts until `close`.
        """
        if path is None:
            path = os.environ.get("TABLELOG_DB") or Home.find().log
        self.path = _log_path(path)
        self._store = Store(Log(self.path, wait))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.forget()
        self._store.log.close()

    def new(
        self,
        game: str,
        *,
        rules: str | os.PathLike[str] | None = None,
        players: str | Iterable[str],
        options: Mapping[str, int | bool | str] | None = None,
        title: str = "",
        date: str = "",
        playing: str = "",
        practice: bool = False,
        seat: str | None = None,
        key: str | None = None,
    ) -> State:
        """Start a game. `playing` names what is played when there is no referee.

        `rules` is a name, or a path that ends in `.py`. To name a file is to trust it, and to run it.
        Without `rules`, the game starts as `setup_for(playing)` says, and any `options` go on top.
        A `practice` game is simulated, and is played against bots. `seat` names the player that the page opens it as.
        """
        from .edits import starting
        from .notation.header import described, split_players

        if rules is None:
            setup = self.setup_for(playing)
            rules, playing = setup.rules, "" if setup.source == "rules" else setup.title
            options = setup.options | {hyphenated(name): value for name, value in (options or {}).items()}
        names = split_players(players) if isinstance(players, str) else players
        header = make_header(find_rules(rules), names, options or {})
        if practice:
            header = starting.for_practice(header, seat)
        elif seat is not None:
            raise Refusal("invalid", "Only a practice game has a seat of your own.")
        return starting.new(self._store, game, described(header, title, date, playing), key)

    def setup_for(self, title: str) -> Setup:
        """The rule set of this title, or else the pad that it last had here, or else a built-in or a plain pad."""
        from . import setups

        if not title.strip():
            raise Refusal("invalid", "A new game needs its rules, or the title of what is played.")
        return setups.setup_for(self._store.log, title)

    def rematch(self, game: str, *, date: str = "", head: str | None = None) -> State:
        """Start a game like this one, numbered after it. While that is in play, asking again gives the same one."""
        from .edits import starting

        return starting.rematch(self._store, Ref.parse(game).game, date, head)

    def record(self, ref: str, *lines: str, head: str | None = None, key: str | None = None) -> Recorded:
        """Append typed lines, all of them or none."""
        return recording.record(self._store, ref, lines, head, key)

    def import_file(
        self,
        file: StrPath | BinaryIO,
        *,
        name: str | None = None,
        partial: bool = False,
        preview: bool = False,
        playing: str = "",
        options: Mapping[str, int | bool | str] | None = None,
        **choices: Any,
    ) -> Imported | ImportedMany:
        """Read a game, a score sheet, a season, a BG Stats export or another log. The content decides which.

        Importing again adds only what is new. `playing`, `options` and the other `Choices` say what a file cannot.
        Where it cannot know, it raises a `Question`. A `preview` writes nothing, and has the question in its result.
        """
        from .exchange import importing

        source = Path(file) if isinstance(file, str | os.PathLike) else file
        chosen = importing.Choices(playing=playing, options=options or {}, **choices)
        return importing.import_file(self._store, source, name, partial, preview, chosen)

    def undo_import(self) -> ImportUndone:
        """Take the last import back: archive its new games and restore its updates, unless they were changed since."""
        from .edits import saving_results
        from .exchange import undoing

        undone = undoing.undo_import(self._store)
        saving_results.all_results(self._store.log)
        return undone

    def export(self, ref: str, format: Literal["tlog", "jsonl", "csv"] = "tlog", *, bom: bool = False) -> str:
        """A line of play as text. `jsonl` is the whole game, with every branch and correction.

        `bom` puts a byte-order mark first, without which Excel misreads UTF-8.
        """
        text = self._exported(ref, format)
        return f"\ufeff{text}" if bom else text

    def export_warning(self, ref: str) -> str | None:
        """What to tell the reader of an export, if the game does not pass its audit."""
        from . import audit

        return audit.export_warning(self._store.log, self._store.named(Ref.parse(ref).game))

    def _exported(self, ref: str, format: str) -> str:
        from .exchange import event_csv, jsonl

        if format == "jsonl":
            return "".join(f"{line}\n" for line in jsonl.jsonl_lines(self._store, Ref.parse(ref).game))
        location = self._store.locate(ref)
        if format == "csv":
            return event_csv.csv_text(location)
        if format != "tlog":
            raise Refusal("invalid", f"There is no format {quoted(format)}.", "Expected tlog, jsonl or csv.")
        timeline = location.timeline
        texts = tlog_lines(timeline.rules, timeline.start, timeline.steps[: location.at], timeline.intents)
        if warning := self.export_warning(ref):
            texts = (f"# Warning: {warning}", *texts)
        return "".join(f"{text}\n" for text in texts)

    def games(
        self,
        *,
        player: str | None = None,
        rules: str | None = None,
        game: str | None = None,
        since: str | None = None,
        until: str | None = None,
        archived: bool = False,
    ) -> list[GameInfo]:
        """The games by date, oldest first. `game` is what was played, and `archived` includes the hidden ones."""
        from .views import listing

        log = self._store.log
        return listing.games(log, player, listing.Wanted.read(log, rules, game, since, until), archived)

    def branches(self, game: str, *, archived: bool = False) -> list[BranchInfo]:
        """A game's branches, oldest first."""
        from .views import listing

        return listing.branches(self._store.journal(Ref.parse(game).game), archived)

    def show(self, ref: str, *, seat: str | None = None) -> State:
        """The table at a position, and what is awaited there. `seat` shows only what one player, or "table", knew."""
        location = self._store.locate(ref)
        return state_of(location, seat=seat_named(location, seat))

    def events(self, ref: str) -> list[dict[str, Any]]:
        """Every event up to a position."""
        from .views import events

        return list(events.event_records(self._store.locate(ref)))

    def replay(self, ref: str, *, seat: str | None = None) -> Story:
        """The game in words, turn by turn, up to a position. `seat` is as for `show`."""
        from .views import story

        location = self._store.locate(ref)
        return story.tell(location, seat_named(location, seat))

    def branch(
        self,
        ref: str,
        name: str,
        *,
        instead: str | None = None,
        options: Mapping[str, int | bool | str] | None = None,
        rules: str | os.PathLike[str] | None = None,
        head: str | None = None,
        key: str | None = None,
    ) -> Recorded:
        """A new branch with the entries of `ref`. `instead` replaces the last; `options` are house rules.

        `instead` may end in a `roll` or `draw` with no faces or card. The branch then owes it.
        With `rules`, the entries are refereed again under those.
        """
        book = None if rules is None else find_rules(rules)
        return recording.branch(self._store, ref, name, instead, options or {}, book, head, key)

    def diff(self, left: str, right: str, *, seat: str | None = None) -> Diff:
        """Where two lines part, and how their tables differ. `seat` is as for `show`."""
        from .views import diff

        one, other = self._store.locate(left), self._store.locate(right)
        return diff.diff(one, other, seat_named(one, seat))

    def undo(self, ref: str, *, line: bool = False, head: str | None = None, key: str | None = None) -> Corrected:
        """Take back the last entry or choice to roll, or with `line` all that the last `record` or `play` added."""
        from .edits import corrections

        return corrections.undo(self._store, ref, line, head, key)

    def amend(
        self,
        ref: str,
        line: str | None = None,
        *,
        insert: bool = False,
        delete: bool = False,
        anyway: bool = False,
        later: Iterable[Mapping[str, Any]] = (),
        head: str | None = None,
        key: str | None = None,
    ) -> Corrected:
        """Replace an entry with `line`, `insert` the line after it, or `delete` it. Later entries stay.

        One that no longer fits refuses the whole, unless `anyway` keeps it as a ruling, or `later` has a
        decision about it, such as `{"at": 17, "how": "replace", "line": "Ann: stop"}`.
        """
        from .edits import corrections

        return corrections.amendment(ref, line, insert, delete, later).write(self._store, anyway, head, key)

    def carry(
        self,
        ref: str,
        *,
        anyway: bool = False,
        later: Iterable[Mapping[str, Any]] = (),
        head: str | None = None,
        key: str | None = None,
    ) -> Corrected:
        """Bring a branch the corrections that its origin has had since. The rest is as in `amend`."""
        from .edits.carrying import carrying

        return carrying(ref, later).write(self._store, anyway, head, key)

    def edit(self, ref: str, tlog: str, *, head: str | None = None) -> Corrected:
        """Make a branch read as this `.tlog` text does, header included."""
        from .edits import corrections

        return corrections.edit(self._store, ref, tlog, head)

    def set_options(
        self,
        ref: str,
        options: Mapping[str, object],
        *,
        anyway: bool = False,
        head: str | None = None,
        key: str | None = None,
    ) -> Corrected:
        """Correct some of a game's options. An entry that no longer fits refuses the whole, as in `amend`."""
        from .edits import corrections

        return corrections.options_amendment(ref, options, ()).write(self._store, anyway, head, key)

    def history(self, ref: str) -> list[Write]:
        """Every write to a branch, oldest first."""
        from .views import history

        parsed = Ref.parse(ref)
        journal = self._store.journal(parsed.game)
        return history.history(journal, journal.heads(parsed.branch))

    def revert(
        self,
        ref: str,
        *,
        anyway: bool = False,
        later: Iterable[Mapping[str, Any]] = (),
        head: str | None = None,
        key: str | None = None,
    ) -> Corrected:
        """Take back the one correction that `friday~2` names, and keep later play. The rest is as in `amend`."""
        from .edits.reverting import Reverting

        return Reverting(ref, later).write(self._store, anyway, head, key)

    def restore(self, ref: str, *, head: str | None = None, key: str | None = None) -> Corrected:
        """Put a branch back as it was, as in `friday~1`."""
        from .edits import corrections

        return corrections.restore(self._store, ref, head, key)

    def rename(self, ref: str, name: str, *, player: str | None = None) -> None:
        """Rename a game, a branch, or one `player` throughout a game."""
        from .edits import rename_and_archive, saving_results

        if player is None:
            rename_and_archive.rename(self._store, ref, name)
        else:
            rename_and_archive.rename_player(self._store, ref, player, name)
            saving_results.keep_result(self._store.journal(Ref.parse(ref).game))

    def rename_everywhere(self, player: str, name: str) -> list[str]:
        """Rename a player in every game, or merge two spellings. Returns the games that changed."""
        from .edits.rename_everywhere import rename_everywhere

        return rename_everywhere(self._store, player, name)

    def archive(self, ref: str, *, undo: bool = False) -> None:
        """Hide a game or a branch from the lists, or with `undo` bring it back. An archived game takes no entries."""
        from .edits import rename_and_archive

        rename_and_archive.archive(self._store, ref, not undo)

    def rule_sources(self, game: str) -> list[RuleSource]:
        """The rule code that a game holds, on any branch. None of it is run."""
        from .views import sources

        return sources.sources_of(self._store.journal(Ref.parse(game).game))

    def trust(self, game: str, sha256: str) -> RuleSource:
        """Let one of a game's `rule_sources` run from now on, in any log of this user's, with all their rights."""
        from .views import sources

        return sources.trust_source(self._store.journal(Ref.parse(game).game), sha256)

    def backup(self, file: StrPath) -> None:
        """Copy the whole log to a new file, safely even while others write."""
        self._store.log.backup(Path(file))

    def restore_backup(self, file: StrPath) -> Path | None:
        """Go back to a backup. Returns the file that keeps the log that it replaced, if there was one."""
        from .exchange import backups

        return backups.restore_backup(self._store.log, Path(file))

    def audit(self, game: str, *, seal: str | None = None) -> Audit:
        """Check a game's chain, rules and dice, and that it still holds all that an earlier `seal` covered."""
        from . import audit

        return audit.audit(self._store.log, self._store.named(Ref.parse(game).game), seal)

    def audit_all(self) -> LogAudit:
        """Audit every game, archived ones too."""
        from . import audit

        return audit.audit_all(self._store.log)


def store_of(logbook: Logbook) -> Store:
    """The inside of a Logbook, for tablelog's own studies and operations."""
    return logbook._store  # pyright: ignore[reportPrivateUsage]
