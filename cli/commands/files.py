"""import, export and backup."""

import os
import sys
from pathlib import Path

import click

from ...events.files import whole_file
from ...replay import Refusal
from ...replay.exchange.tlog import Imported, NameWanted
from ...replay.store.refs import label
from ...service import exports
from ..options import json_option, open_log, ref_argument
from ..output import count, print_json, safe, say
from ..telling import tell_left_out, tell_next

_COMMENTS_SHOWN = 5
_PATH = click.Path(path_type=Path, readable=False)


@click.command("import")
@click.argument("file", type=_PATH)
@click.option("--name", metavar="GAME", help="The game's name. Default: the file's stem.")
@click.option("--partial", is_flag=True, help="Keep the entries up to the first bad line.")
@json_option
def import_(file: Path, name: str | None, partial: bool, as_json: bool) -> None:
    """Read a game from a .tlog or .jsonl file, whole or not at all.

    A longer copy of a game that is already there extends it. FILE may be - for standard input.

    \b
    Example:
      tablelog import friday.tlog --name "last friday"
    """
    try:
        imported = open_log().import_file(sys.stdin.buffer if str(file) == "-" else file, name=name, partial=partial)
    except NameWanted as refusal:
        refusal.advice.append("To name it, add --name GAME.")
        raise
    if imported.stopped:
        say(f"Stopped at {imported.stopped}", err=True, fg="yellow")
    return print_json(imported) if as_json else _tell_imported(imported)


def _tell_imported(imported: Imported) -> None:
    entries = count(imported.entries, "entry", "entries")
    outcomes = {
        "new": f"Imported {imported.game}: {entries}.",
        "extended": f"Extended {imported.game} by {entries}.",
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
@json_option
def export(ref: str, form: str | None, output: Path | None, bom: bool, as_json: bool) -> None:
    """Write a game out.

    tlog is the notation. jsonl is the whole game with every branch and correction, and imports to
    the same seal. csv is one event a row. html is the game and its branches in a viewer that works offline.

    \b
    Examples:
      tablelog export friday
      tablelog export friday --format jsonl -o friday.jsonl
      tablelog export friday --bom -o friday.csv
    """
    log = open_log()
    suffix = output.suffix[1:].lower() if output else ""
    form = form or (suffix if suffix in exports.FORMATS else "tlog")
    data, file = exports.export(log, ref, form, bom), None if str(output) == "-" else output
    warning = log.export_warning(ref)
    if file:
        _write(file, data, log.path)
    text = None if file else data.decode(errors="surrogateescape")
    if as_json:
        print_json({"format": form, "file": file and str(file), "text": text, "warning": warning})
    elif text is not None:
        click.echo(safe(text) if sys.stdout.isatty() else data, nl=False)
    if warning:
        say(f"Warning: {warning}", err=True, fg="yellow")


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
