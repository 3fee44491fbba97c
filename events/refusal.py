"""The one error that tablelog raises on purpose."""

from typing import Literal, Self

from .remedy import Action, Remedy

Code = Literal[
    "unreadable", "illegal", "ambiguous", "invalid", "not-found", "exists", "conflict", "limit", "storage",
    "upgrade", "untrusted", "rules", "archived", "bad-request", "busy",
]  # fmt: skip


class Refusal(Exception):
    """Something was refused, and nothing was changed.

    `code` is stable and meant for programs. `why`, `where` and `advice` are words for people.
    They name no command or flag: what the user can do next is the `remedy`, which each front end words.
    """

    def __init__(self, code: Code, why: str, *advice: str) -> None:
        super().__init__(code, why, *advice)
        self.code: Code = code
        self.why = why
        self.advice = list(advice)
        self.where = ""
        self.remedy: Remedy | None = None

    def suggest(self, action: Action, argument: str = "") -> Self:
        self.remedy = Remedy(action, argument)
        return self

    def suggested(self, action: Action) -> str:
        """The remedy's argument, if the remedy is this action."""
        return self.remedy.argument if self.remedy and self.remedy.action == action else ""

    @property
    def ruling(self) -> str:
        """The line that would record the same thing anyway, if there is one."""
        return self.suggested("ruling")

    @property
    def message(self) -> str:
        """All but the remedy."""
        return "\n".join([f"{self.where}: {self.why}" if self.where else self.why, *self.advice])

    def __str__(self) -> str:
        return f"{self.message}\n{self.remedy.words}" if self.remedy else self.message


def quoted(text: str) -> str:
    """A user's text inside a message, cut short if it is long."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
