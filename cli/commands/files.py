"""The commands `import`, `export`, `backup` and `restore-backup`."""

import os
import sys
from pathlib import Path

import click

from ... import replay
from ...events.files import whole_file
from ...replay import Logbook, Refusal
from ...replay.exchange.import_summary import ImportedMany, ImportedSheet
from ...replay.exchange.tlog import Imported
from ...replay.store.refs import label
from ...service import exports
from ..options import house_rules, json_option, open_log, ref_argument
from ..output import count, print_json, safe, say
from ..telling import tell_left_out, tell_next

_COMMENTS_SHOWN = 5
_PATH = click.Path(path_type=Path, readable=False)


@click.command("import")
@click.argument("file", type=_PATH)
@click.option("--name", metavar="GAME", help="The name of a single game. Default: the file's stem.")
@click.option("--partial", is_flag=True, help="Keep the entries up to the first bad line, or all the good plays.")
@click.option("--game", "playing", metavar="NAME", default="", help="What was played, for a spreadsheet.")
@house_rules("--option", "options", help="An option for a spreadsheet's games, such as wins=lowest.")
@json_option
def import_(file: Path, name: str | None, partial: bool, playing: str, options: dict[str, str], as_json: bool) -> None:
    """Read games from a file, whole or not at all.

    It may be a game (.tlog, .jsonl), a score sheet or a season (.csv, .tsv, .xlsx, .ods), a BG Stats export
    (.json) or another log (.db). Importing again adds only what is new. FILE may be - for standard input.

    \b
    Example:
      tablelog import friday.tlog --name "last friday"
    """
    source = sys.stdin.buffer if str(file) == "-" else file
    imported = open_log().import_file(source, name=name, partial=partial, playing=playing, options=options)
    if isinstance(imported, ImportedMany):
        for problem in imported.problems:
            say(f"Left out {problem.where}: {problem.why}", err=True, fg="yellow")
        return print_json(imported) if as_json else _tell_many(imported)
    if imported.stopped:
        say(f"Stopped at {imported.stopped}", err=True, fg="yellow")
    return print_json(imported) if as_json else _tell_imported(imported)


def _tell_reading(imported: ImportedMany | ImportedSheet) -> None:
    for sentence in (imported.read_as, *imported.adapted):
        say(sentence)


def _tell_many(imported: ImportedMany) -> None:
    _tell_reading(imported)
    left_out = f", {len(imported.problems):,} left out" if imported.problems else ""
    say(f"{count(imported.new, 'new game')}, {imported.updated:,} updated, {imported.unchanged:,} unchanged{left_out}.")


def _tell_imported(imported: Imported) -> None:
    if isinstance(imported, ImportedSheet):
        _tell_reading(imported)
    entries = count(imported.entries, "entry", "entries")
    outcomes = {
        "new": f"Imported {imported.game}: {entries}.",
        "extended": f"Extended {imported.game} by {entries}.",
        "updated": f"Corrected {imported.game}. Its history shows what changed.",
        "unchanged": f"{imported.game} already has all of this file.",
    }
    say(outcomes[imported.outcome])
    if imported.comments:
        say(f"Left out {count(imported.comments, 'comment')}. Notes are kept; comments are not.")
    tell_left_out(imported.left_out[:_COMMENTS_SHOWN])
    if imported.simulated_on:
        say(f"The simulated entries are on {label(imported.game, imported.simulated_on)}.")
    tell_next(imported.state)


@click.command()
@ref_argument()
@click.option(
    "--format", "form", type=click.Choice(exports.FORMATS), help="Default: the output file's suffix, else tlog."
)
@click.option("-o", "--output", type=_PATH, metavar="FILE", help="Write here, whole or not at all.")
@click.option("--bom", is_flag=True, help="Start with a byte-order mark, which Excel needs to read a CSV as UTF-8.")
@click.option("--no-review", is_flag=True, help="Leave the review out of an html file, which is quicker.")
@json_option
def export(ref: str, form: str | None, output: Path | None, bom: bool, no_review: bool, as_json: bool) -> None:
    """Write a game out.

    tlog is the notation. jsonl is the whole game with every branch and correction, and imports to
    the same seal. csv is one event a row. html is a viewer that works offline, with the branches and a review.

    \b
    Examples:
      tablelog export friday
      tablelog export friday --format jsonl -o friday.jsonl
      tablelog export friday --bom -o friday.csv
    """
    log = open_log()
    suffix = output.suffix[1:].lower() if output else ""
    form = form or (suffix if suffix in exports.FORMATS else "tlog")
    review, why_no_review = _review(log, ref) if form == "html" and not no_review else (None, "")
    data, file = exports.export(log, ref, form, bom, review), None if str(output) == "-" else output
    warning = log.export_warning(ref)
    if file:
        _write(file, data, log.path)
    text = None if file else data.decode(errors="surrogateescape")
    if as_json:
        print_json({"format": form, "file": file and str(file), "text": text, "warning": warning})
    elif text is not None:
        click.echo(safe(text) if sys.stdout.isatty() else data, nl=False)
    if why_no_review:
        say(f"The viewer has no review. {why_no_review}", err=True, fg="yellow")
    if warning:
        say(f"Warning: {warning}", err=True, fg="yellow")


def _review(log: Logbook, ref: str) -> tuple[object, str]:
    """Return the review for an exported viewer, or else the reason why there is none."""
    from ..charts import progress

    try:
        with progress("Reviewing"):
            return replay.review(log, exports.to_review(log, ref)), ""
    except Refusal as refusal:
        return None, refusal.why


def _write(file: Path, data: bytes, log: Path) -> None:
    if file.exists() and file.samefile(log):
        raise Refusal("invalid", f"{file} is the log itself.", "Choose another file.")
    if file.exists() and not os.access(file, os.W_OK):
        raise Refusal("storage", f"{file} is read-only.", "Choose another file.")
    if file.exists() and not (file.is_file() or file.is_dir()):
        file.write_bytes(data)  # A device or a pipe cannot be swapped for a finished file.
        return
    with whole_file(file) as scratch:
        scratch.write_bytes(data)


@click.command()
@click.argument("file", type=_PATH)
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Copy the whole log to a new file, safely even in mid-game.

    \b
    Example:
      tablelog backup march.db
    """
    open_log().backup(file)
    return print_json({"backup": str(file)}) if as_json else say(f'Backed up. To read it: tablelog --db "{file}" games')


@click.command("restore-backup")
@click.argument("file", type=_PATH)
@json_option
def restore_backup(file: Path, as_json: bool) -> None:
    """Go back to a backup, and keep the log that it replaces.

    The backup is checked first. The log may be damaged, missing, or in use by a server.

    \b
    Example:
      tablelog restore-backup march.db
    """
    kept = open_log().restore_backup(file)
    if as_json:
        return print_json({"restored": str(file), "kept": kept and str(kept)})
    return say(f"Restored {file}." + (f" The log that it replaced is kept as {kept}" if kept else ""))
