"""The sources that the user lets run, and the names that some of them have been given.

Both are in the user's config folder and in no log, so that a log or an export cannot trust itself.
"""

import os
import re
from collections.abc import Generator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ...events import Refusal
from ..home import Home

DIGEST = re.compile("[0-9a-f]{64}")


class Trusted(NamedTuple):
    """A trusted source. `file` is the name that it last had, which messages use."""

    source: str
    file: str


def digest(source: str) -> str:
    return sha256(source.encode()).hexdigest()


@contextmanager
def changing() -> Generator[None]:
    try:
        yield
    except OSError as error:
        why = f"The rules that are kept in {Home.find().config} cannot be changed: {error.strerror}."
        raise Refusal("storage", why) from error


def write_whole(path: Path, text: str) -> None:
    """Write a file atomically, since another process may be reading it."""
    with changing():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{os.getpid()}.partial")
        partial.write_bytes(text.encode())
        partial.replace(path)


def trusted(wanted: str) -> Trusted | None:
    """The source with this digest, if the user has trusted it."""
    for path in (Home.find().trusted_sources / wanted).glob("*.py") if DIGEST.fullmatch(wanted) else ():
        with suppress(OSError, UnicodeError):
            if digest(source := path.read_bytes().decode()) == wanted:
                return Trusted(source, path.name)
    return None


def trust(source: str, file: str) -> None:
    known, folder = trusted(digest(source)), Home.find().trusted_sources / digest(source)
    if not (known and known.file == file):
        if known:
            with changing():
                (folder / known.file).replace(folder / file)
        else:
            write_whole(folder / file, source)


def added() -> dict[str, str]:
    """Map the name of each rule set that has been added to its digest."""
    found: dict[str, str] = {}
    for path in sorted(Home.find().added_rules.glob("*.sha256")):
        with suppress(OSError, UnicodeError):
            found[path.stem] = path.read_text("utf-8").strip()
    return found


def add(name: str, source: str) -> None:
    write_whole(Home.find().added_rules / f"{name}.sha256", f"{digest(source)}\n")


def remove(name: str) -> None:
    with changing():
        (Home.find().added_rules / f"{name}.sha256").unlink(missing_ok=True)
