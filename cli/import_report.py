"""What an import did, or would do, in a terminal."""

from ..replay.exchange.import_summary import ImportedMany, ImportedSheet, PlayShown
from ..replay.exchange.tlog import Imported
from ..replay.exchange.undoing import ImportUndone
from ..replay.store.refs import label
from ..rules.wording import listed
from .output import count, print_json, say
from .telling import tell_left_out, tell_next

_COMMENTS_SHOWN = 5
_NAMES_SHOWN = 5
_COLUMNS_ACROSS = 10
_PLAYS_TOLD = 3


def tell_import(imported: Imported | ImportedMany, as_json: bool) -> None:
    if isinstance(imported, ImportedMany | ImportedSheet):
        for problem in imported.problems:
            verdict = "Cannot read" if imported.preview else "Left out"
            say(f"{verdict} {problem.where}: {problem.why}", err=True, fg="yellow")
    if isinstance(imported, Imported) and imported.stopped:
        say(f"Stopped at {imported.stopped}", err=True, fg="yellow")
    if as_json:
        return print_json(imported)
    if isinstance(imported, ImportedMany | ImportedSheet):
        _tell_reading(imported)
    if isinstance(imported, Imported) and not (imported.preview and isinstance(imported, ImportedSheet)):
        _tell_game(imported)
    else:
        _tell_counts(imported)
    if imported.preview:
        say("This was a preview, so nothing was written.")
    return None


def _play_text(play: PlayShown) -> str:
    players = ", ".join(each.player if each.score is None else f"{each.player} {each.score}" for each in play.players)
    winners = f"{listed(play.winners)} {'win' if play.winners[1:] else 'wins'}" if play.winners else "nobody wins"
    return f"  {play.name} ({play.outcome}): {winners}. {players}"


def _tell_reading(imported: ImportedMany | ImportedSheet) -> None:
    for table in imported.tables if imported.preview else ():
        from .drawing import draw, grid

        if table.sheet:
            say(table.sheet, bold=True)
        roles = [f"{column.letter}: {column.role}" for column in table.columns]
        rows = [[column.heading for column in table.columns], *table.rows]
        if len(roles) <= _COLUMNS_ACROSS:
            draw(grid(roles, rows))
        else:
            draw(grid(["Column", "Heading", "First row"], zip(roles, *rows[:2], strict=True)))
    for sentence in (imported.read_as, *imported.adapted):
        say(sentence)
    if imported.preview or isinstance(imported, ImportedMany):
        changed = [play for play in imported.plays if play.outcome != "unchanged"]
        for play in imported.plays if imported.preview else changed[:_PLAYS_TOLD]:
            say(_play_text(play))


def _tell_counts(imported: ImportedMany | ImportedSheet) -> None:
    bad = (
        f", {len(imported.problems):,} {'unreadable' if imported.preview else 'left out'}" if imported.problems else ""
    )
    say(f"{count(imported.new, 'new game')}, {imported.updated:,} updated, {imported.unchanged:,} unchanged{bad}.")


def _tell_game(imported: Imported) -> None:
    game, entries = imported.game, count(imported.entries, "entry", "entries")
    done, would = {
        "new": (f"Imported {game}: {entries}.", f"{game} would be a new game, with {entries}."),
        "extended": (f"Extended {game} by {entries}.", f"{game} would be extended by {entries}."),
        "updated": (f"Corrected {game}. Its history shows what changed.", f"{game} would be corrected."),
        "unchanged": (f"{game} already has all of this file.",) * 2,
    }[imported.outcome]
    say(would if imported.preview else done)
    if imported.comments:
        say(f"Left out {count(imported.comments, 'comment')}. Notes are kept; comments are not.")
    tell_left_out(imported.left_out[:_COMMENTS_SHOWN])
    if imported.simulated_on:
        say(f"The simulated entries are on {label(game, imported.simulated_on)}.")
    tell_next(imported.state)


def _some(names: tuple[str, ...]) -> str:
    more = [f"{len(names) - _NAMES_SHOWN:,} more"] if len(names) > _NAMES_SHOWN else []
    return listed([*names[:_NAMES_SHOWN], *more])


def tell_undone(undone: ImportUndone) -> None:
    say(f"Took back the import of {undone.time[:10]}.")
    if undone.archived:
        say(f"Archived {count(len(undone.archived), 'new game')}: {_some(undone.archived)}.")
    if undone.restored:
        say(f"Restored {count(len(undone.restored), 'game')}: {_some(undone.restored)}.")
    if undone.kept:
        say(f"These were changed here after the import, so they stay as they are: {_some(undone.kept)}.")
