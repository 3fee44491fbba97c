"""The commands `undo`, `amend`, `carry`, `edit`, `history`, `revert` and `restore`."""

import os
import tempfile
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from ...events.storage_errors import storage_refusal
from ...replay import Refusal
from ...replay.edits.corrections import Corrected
from ...replay.edits.draft import Unfit
from ...replay.notation.text import read_text
from ...replay.store.refs import Ref, label
from ...replay.views.diff import in_words
from ...replay.views.story import Told
from ..editor import edit_file
from ..options import json_option, open_log, ref_argument
from ..output import count, print_json, say
from ..telling import tell_changes, tell_left_out, tell_next, told_heading

_LINES_SHOWN = 24
_anyway_option = click.option("--anyway", is_flag=True, help="Keep later entries that no longer fit as rulings.")


def _report(corrected: Corrected, as_json: bool) -> None:
    if as_json:
        return print_json(corrected)
    tell_left_out(corrected.left_out)
    if not corrected.changes:
        return say("No entry has changed.")
    tell_changes(corrected.changes)
    changed = in_words(corrected.outcome)
    say("What changed at the table:" if changed else "The outcome is the same.", bold=True)
    for what, was, now in changed:
        say(f"  {what}: {was} -> {now}")
    _list("These no longer fit, and are kept as rulings:", corrected.kept)
    older = [told for told in corrected.later_rulings if told not in corrected.kept]
    _list("These later rulings may no longer be needed:", older)
    return tell_next(corrected.state)


def _list(heading: str, entries: Sequence[Told]) -> None:
    if entries:
        say(heading, bold=True)
    for told in entries:
        say(f"  {told_heading(told)}")


@contextmanager
def _pointing_to_edit(ref: str) -> Generator[None]:
    try:
        yield
    except Unfit as unfit:
        game, branch, *_ = Ref.parse(ref)
        unfit.advice.append(
            f'To change several entries at once, use amend --then, or "tablelog edit {label(game, branch)}".'
        )
        raise


@click.command()
@ref_argument()
@json_option
def undo(ref: str, as_json: bool) -> None:
    """Take the last entry back.

    \b
    Example:
      tablelog undo friday
    """
    _report(open_log().undo(ref), as_json)


@click.command()
@ref_argument()
@click.argument("line", required=False)
@click.option("--insert", metavar="LINE", help="Insert this line after the entry.")
@click.option("--delete", is_flag=True, help="Remove the entry.")
@click.option(
    "--then",
    type=(int, str),
    multiple=True,
    metavar="N LINE",
    help="If entry N then no longer fits, put this line in its place.",
)
@_anyway_option
@json_option
def amend(
    ref: str,
    line: str | None,
    insert: str | None,
    delete: bool,
    then: Sequence[tuple[int, str]],
    anyway: bool,
    as_json: bool,
) -> None:
    """Correct one entry, and keep those after it.

    If a later entry no longer fits, it is named and nothing changes. With --anyway it is kept as a
    ruling, if a ruling can keep it. To swap two cards, correct the first, and the second with --then.

    \b
    Examples:
      tablelog amend friday@2 "Ann: roll 6"
      tablelog amend friday@2 --insert "Ann: roll 1"
      tablelog amend friday@2 --delete
    """
    if [line is not None, insert is not None, delete].count(True) != 1:
        raise click.UsageError("Give just one of LINE, --insert LINE and --delete.")
    typed = line if insert is None else insert
    later = [{"at": at, "how": "replace", "line": instead} for at, instead in then]
    with _pointing_to_edit(ref):
        done = open_log().amend(ref, typed, insert=insert is not None, delete=delete, anyway=anyway, later=later)
        _report(done, as_json)


@click.command()
@ref_argument()
@_anyway_option
@json_option
def carry(ref: str, anyway: bool, as_json: bool) -> None:
    """Bring a branch the corrections made since to its origin.

    Entries that the branch has changed for itself stay as they are.

    \b
    Example:
      tablelog carry friday/greedy
    """
    with _pointing_to_edit(ref):
        _report(open_log().carry(ref, anyway=anyway), as_json)


@click.command()
@ref_argument()
@click.option(
    "--resume",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on with the text that a failed edit kept.",
)
@json_option
def edit(ref: str, resume: Path | None, as_json: bool) -> None:
    """Correct many entries or the header at once, in $EDITOR.

    \b
    Example:
      tablelog edit friday
    """
    log = open_log()
    state = log.record(ref).state  # Checks that REF is a branch's end before any typing is done.
    ref = label(state.game, state.branch)
    file = resume or _scratch_file(log.export(ref))
    way_on = [f"Your text is kept in {file}", f'To go on: tablelog edit "{ref}" --resume "{file}"']
    try:
        before = _read(file)
        edit_file(file)
        saved = _read(file)
        corrected = log.edit(ref, saved, head=state.head)
    except Refusal as refusal:
        refusal.advice += way_on
        raise
    if saved == before and not corrected.changes:  # The editor may have returned with its window still open.
        first = "The editor returned with nothing saved. If it is still open, save there and then go on."
        say("\n".join([first, *way_on]), err=True, fg="yellow")
        if not as_json:
            return
    elif not resume:
        file.unlink()
    _report(corrected, as_json)


def _read(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return read_text(stream)
    except OSError as error:
        raise storage_refusal(file, error) from error


def _scratch_file(text: str) -> Path:
    handle, name = tempfile.mkstemp(".tlog", "tablelog-edit-")
    with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
        file.write(text)
    return Path(name)


@click.command()
@ref_argument()
@json_option
def history(ref: str, as_json: bool) -> None:
    """List every write to a branch, oldest first.

    \b
    Example:
      tablelog history friday
    """
    writes = open_log().history(ref)
    if as_json:
        return print_json(writes)
    for write in writes:
        when = f"{write.time[:10]} {write.time[11:19]} UTC"
        since = {"reverted": " (undone since)", "overwritten": " (corrected again since)"}.get(write.effect or "", "")
        say(f"~{write.ago:<4} {when}  {write.why}, leaving {count(write.at, 'entry', 'entries')}{since}", bold=True)
        is_long = write.why != "edit" and sum(len(change.added) for change in write.changes) > _LINES_SHOWN
        tell_changes(() if is_long else write.changes, "      ")
    return None


@click.command()
@ref_argument()
@_anyway_option
@json_option
def revert(ref: str, anyway: bool, as_json: bool) -> None:
    """Take one correction back, and keep all later play.

    REF names the correction as history lists it. With no ~N, it is the last write.

    \b
    Example:
      tablelog revert friday~2
    """
    with _pointing_to_edit(ref):
        _report(open_log().revert(ref, anyway=anyway), as_json)


@click.command()
@ref_argument()
@json_option
def restore(ref: str, as_json: bool) -> None:
    """Go back in time: drop all that was written after ~N.

    To undo one correction and keep later play, use revert. That also takes a restore back.

    \b
    Example:
      tablelog restore friday~1
    """
    _report(open_log().restore(ref), as_json)
