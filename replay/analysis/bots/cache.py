"""Solved tables and learned values, kept in the user's cache folder.

They are arrays and never pickles. One that is missing or damaged is made again, and two processes may make one at once.
"""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from typing import Any

from ....rules.analysis import Arrays, Progress
from ..stopping import checkpoint

Telling = Callable[[str, int, int], None]
"""Is told what is being prepared, and how far that has got."""

_HELD = 32
_held: OrderedDict[Path, Arrays] = OrderedDict()
_lock = threading.Lock()
_listeners = ContextVar[tuple[Telling, ...]]("listeners", default=())
_may_prepare = ContextVar("may_prepare", default=True)


class Unprepared(Exception):
    """Something slow has to be made first, and this is not the place. Its `args` are those of `keep`."""


@contextmanager
def _setting(variable: ContextVar[Any], value: object) -> Generator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def told_of_preparing(listener: Telling) -> Any:
    return _setting(_listeners, (*_listeners.get(), listener))


def without_preparing() -> Any:
    return _setting(_may_prepare, False)


def progress_of(doing: str) -> Progress:
    def report(done: int, total: int) -> None:
        checkpoint()
        for listener in _listeners.get():
            listener(doing, done, total)

    return report


def _path(key: str) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("tablelog", appauthor=False) / f"{sha256(key.encode()).hexdigest()[:32]}.npz"


def _read(path: Path, key: str) -> Arrays | None:
    import numpy as np

    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            arrays = {name: stored[name] for name in stored.files}
        return arrays if arrays.pop("_key").tobytes() == key.encode() else None
    except Exception:  # zipfile and numpy raise many types between them. The zip's checksums catch a changed byte.
        return None


def _write(path: Path, key: str, arrays: Arrays) -> None:
    import numpy as np

    partial = path.with_suffix(f".{os.getpid()}.{threading.get_ident()}.partial")
    try:
        with suppress(OSError):  # Without a cache it is only slower.
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                np.savez(file, _key=np.frombuffer(key.encode(), np.uint8), **arrays)
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def hold(key: str, arrays: Arrays) -> None:
    """In memory, which is enough where there is no cache folder to write in."""
    path = _path(key)
    with _lock:
        _held[path] = arrays
        _held.move_to_end(path)
        while len(_held) > _HELD:
            _held.popitem(last=False)


def keep(key: str, doing: str, make: Callable[[Progress], Arrays]) -> Arrays:
    path = _path(key)
    arrays = _held.get(path) or _read(path, key)
    if arrays is None:
        if not _may_prepare.get():
            raise Unprepared(key, doing, make)
        arrays = make(progress_of(doing))
        _write(path, key, arrays)
    hold(key, arrays)
    return arrays
