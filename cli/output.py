"""Plain lines for the terminal. Users' text stays text: no escape code in it takes effect."""

import json
import os
import sys
from typing import Any

import click

from ..events.names import UNPRINTABLE
from ..replay.report import plain


def safe(text: str) -> str:
    """Control codes are shown, as in \\x1b, and not obeyed."""
    return UNPRINTABLE.sub(lambda m: m[0] if m[0] in "\n\t" else ascii(m[0])[1:-1], text)


def is_plain() -> bool:
    return bool(os.environ.get("NO_COLOR"))


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def say(text: str = "", err: bool = False, **style: Any) -> None:
    click.echo(click.style(safe(text), **style) if style and not is_plain() else safe(text), err=err)


def complain(text: str) -> None:
    first, _, rest = text.partition("\n")
    say(first, err=True, fg="red")
    if rest:
        say(rest, err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(plain(value), indent=2 if sys.stdout.isatty() else None))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
