"""Going back to a backup. A copy of it is checked first, and that copy is what the log becomes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ...events import Refusal, quoted
from ...events.files import make_folder
from ...events.log import Log
from ...events.other_log import is_intact, open_foreign, snapshot
from ...events.restoring import replace_log
from ...events.storage_errors import storage_refusal
from ..store.journal import Journal


def _check_sound(copy: Path) -> None:
    with open_foreign(copy) as log:
        if not is_intact(log):
            raise Refusal("unreadable", f"{copy} is damaged.")
        for game in log.games():
            if damage := Journal(log, game.game, game.name).refresh(decode_all=True).damage:
                why = f"Row {min(damage)} of {quoted(game.name)} in {copy} is damaged."
                raise Refusal("unreadable", why).suggest("partial")


def restore_backup(log: Log, backup: Path) -> Path | None:
    if log.in_memory:
        raise Refusal("invalid", "A log in memory has no file to replace.", "Import the backup into it.")
    try:
        if not backup.is_file():
            raise Refusal("not-found", f"There is no file {backup}.")
        if log.path.exists() and backup.samefile(log.path):
            raise Refusal("invalid", f"{backup} is the log itself.", "Name a backup of it.")
        with TemporaryDirectory() as folder:
            snapshot(backup, copy := Path(folder, "backup.db"), Path(folder).parent)
            try:
                _check_sound(copy)
            except Refusal as refusal:
                refusal.why = refusal.why.replace(str(copy), str(backup))
                refusal.advice.append("The log was not changed.")
                raise
            make_folder(log.path.parent)
            return replace_log(log.path, copy, log.wait)
    except OSError as error:
        raise storage_refusal(Path(error.filename or log.path), error) from error
