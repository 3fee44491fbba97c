"""Writing a file whole or not at all, so that it outlasts a power cut."""

import errno
import os
import sqlite3
import sys
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from .storage_errors import storage_refusal

# Windows cannot open a folder, and some file systems cannot sync one.
_CANNOT_SYNC = (errno.EACCES, errno.EPERM, errno.EINVAL, errno.ENOTSUP, errno.EBADF)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # A network share has no such call.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Sync a folder, since a new file's name can be lost in a power cut until then."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC:
            raise


def make_folder(folder: Path) -> None:
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        _sync_folder(made.parent)


@contextmanager
def whole_file(path: Path) -> Generator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".tablelog-{os.urandom(6).hex()}.part"
    try:
        yield scratch
        with scratch.open("r+b") as written:
            _sync(written.fileno())
        if target.exists():
            scratch.chmod(target.stat().st_mode)
        scratch.replace(target)
        _sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        raise storage_refusal(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
