"""The files that a playtest writes, each whole or not at all."""

import csv
import os
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ....events import Refusal
from ....events.files import whole_file
from ...exchange.event_csv import as_text
from ...notation.canonical import option_text
from .batches import Row

File = str | os.PathLike[str]
RowWriter = Callable[[Iterable[Row], Mapping[str, int | bool | str]], None]
_SQLITE = b"SQLite format 3"


def _is_precious(path: Path) -> bool:
    if path.suffix.lower() in (".py", ".tlog", ".jsonl", ".db"):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


@contextmanager
def writing(file: File | None) -> Generator[TextIO | None]:
    """Open a file before the games are played, so that a bad path wastes no time."""
    if file is None:
        yield None
        return
    path = Path(file).expanduser()
    with whole_file(path) as scratch:
        if path.is_dir() or _is_precious(path):
            raise Refusal("invalid", f"{path} is a folder, a log, a game or code.", "Choose another file to write.")
        with scratch.open("w", encoding="utf-8", newline="") as stream:
            yield stream


def row_writer(stream: TextIO, varied: Sequence[str]) -> RowWriter:
    """What is `varied` between runs has a column each, after the usual ones."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow([*Row._fields, *(as_text(f"option-{name}" if name in Row._fields else name) for name in varied)])

    def write(rows: Iterable[Row], values: Mapping[str, int | bool | str]) -> None:
        cells = [
            value if type(value) is int else as_text(option_text(value))
            for value in (values.get(n, "") for n in varied)
        ]
        writer.writerows((*row._replace(bot=str(as_text(row.bot))), *cells) for row in rows)

    return write
