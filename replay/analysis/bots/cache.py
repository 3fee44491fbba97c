"""Solved tables and learned values: those that are shipped with tablelog, and those in the user's cache folder.

They are arrays and never pickles. One that is missing or damaged is made again, and two processes may make one at once.
"""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import IO

from ....events import Refusal
from ....events.files import whole_file
from ....rules.analysis import Arrays, Progress
from ...home import Home
from ...job import current_job

SHIPPED = "tablelog.replay.analysis.bots.shipped"
_MOST_HELD = 32
_held: OrderedDict[Path, Arrays] = OrderedDict()
"""In memory, which is enough where there is no cache folder to write in."""


def file_name(key: str) -> str:
    return f"{sha256(key.encode()).hexdigest()[:32]}.npz"


def open_shipped(name: str) -> IO[bytes]:
    """Open a file that `make shipped` made. It raises OSError if there is none of that name."""
    return (files(SHIPPED) / name).open("rb")


def _read(open_file: Callable[[], IO[bytes]], key: str) -> Arrays | None:
    import numpy as np

    try:
        with open_file() as file, np.load(file, allow_pickle=False) as stored:
            arrays = {name: stored[name] for name in stored.files}
        return arrays if arrays.pop("_key").tobytes() == key.encode() else None
    except Exception:  # zipfile and numpy raise many types between them. The zip's checksums catch a changed byte.
        return None


def _write(path: Path, key: str, arrays: Arrays) -> None:
    import numpy as np

    with suppress(OSError, Refusal):  # Without a cache it is only slower.
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as scratch, scratch.open("wb") as file:
            np.savez_compressed(file, _key=np.frombuffer(key.encode(), np.uint8), **arrays)


def keep(key: str, doing: str, make: Callable[[Progress], Arrays]) -> Arrays:
    """What is kept under `key`, which the current job makes first if need be."""
    path, job = Home.find().cache / file_name(key), current_job()
    with job.alone_with(key):
        arrays = _held.pop(path, None)
        for open_file in (lambda: open_shipped(path.name), lambda: path.open("rb")):
            arrays = _read(open_file, key) if arrays is None else arrays
        if arrays is None:
            arrays = job.prepare(doing, make)
            _write(path, key, arrays)
        _held[path] = arrays
    if len(_held) > _MOST_HELD:
        _held.popitem(last=False)
    return arrays
