"""Writing a file whole or not at all."""

import os
import sqlite3
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from .faults import storage_refusal


@contextmanager
def whole_file(path: Path) -> Generator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".tablelog-{os.urandom(6).hex()}.part"
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            scratch.chmod(target.stat().st_mode)
        scratch.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise storage_refusal(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
