"""The two secrets in the links of `serve --lan`. They are kept, so that a restart locks no phone out."""

import re
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from attrs import frozen

from ...events.files import whole_file
from ...events.storage_errors import storage_refusal
from ...replay.home import Home

_KEPT = re.compile(r"([\w-]{22})\n([\w-]{22})\n", re.ASCII)


@frozen
class Tokens:
    record: str
    watch: str


def tokens_for(log: Path, renew: bool = False) -> Tokens:
    """They are kept apart from the log, so that a copy of it lets nobody in."""
    name = sha256(bytes(log.resolve())).hexdigest()[:20]
    file = Home.find().link_tokens / name
    with suppress(OSError, UnicodeError):
        if not renew and (kept := _KEPT.fullmatch(file.read_text("ascii"))):
            return Tokens(kept[1], kept[2])
    tokens = Tokens(secrets.token_urlsafe(16), secrets.token_urlsafe(16))
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise storage_refusal(file, error) from error
    with whole_file(file) as scratch:
        scratch.touch(mode=0o600)
        scratch.write_text(f"{tokens.record}\n{tokens.watch}\n", "ascii")
    return tokens
