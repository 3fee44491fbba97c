"""The commands that write files: export, backup and restore-backup."""

import os
import sys
from pathlib import Path

import click

from ... import replay
from ...events.files import whole_file
from ...replay import Logbook, Refusal
from ...service import exports
from ..options import json_option, open_log, ref_argument
from ..output import print_json, safe, say

_PATH = click.Path(path_type=Path, readable=False)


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
