"""The one error that tablelog raises on purpose."""

from typing import Literal

Code = Literal[
    "unreadable", "illegal", "ambiguous", "invalid", "not-found", "exists", "conflict", "limit", "storage",
    "upgrade", "untrusted", "rules", "archived", "bad-request", "busy",
]  # fmt: skip


class Refusal(Exception):
    """Something was refused, and nothing was changed.

    `code` is stable and meant for programs. `why`, `where` and `advice` are words for people.
    `ruling` is the line that would record the same thing anyway, if there is one.
    """

    def __init__(self, code: Code, why: str, *advice: str) -> None:
        super().__init__(code, why, *advice)
        self.code: Code = code
        self.why = why
        self.advice = list(advice)
        self.where = ""
        self.ruling = ""

    def __str__(self) -> str:
        first = f"{self.where}: {self.why}" if self.where else self.why
        anyway = [f"If it really happened, type: {self.ruling}"] if self.ruling else []
        return "\n".join([first, *self.advice, *anyway])


def quoted(text: str) -> str:
    """A user's text inside a message, cut short if it is long."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
