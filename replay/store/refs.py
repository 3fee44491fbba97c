"""A REF names a moment: GAME[/BRANCH][~N][@POSITION]."""

import re
from typing import NamedTuple

from ...events import MAIN, Refusal, quoted

_REF = re.compile(r"([^/@~]+)(?:/([^/@~]+))?(?:~([0-9]{1,9}))?(?:@(.*))?")


class Ref(NamedTuple):
    game: str
    branch: str = MAIN
    ago: int = 0
    position: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Ref":
        if match := _REF.fullmatch(text):
            return cls(match[1], match[2] or MAIN, int(match[3] or 0), match[4])
        expected = "Expected GAME[/BRANCH][~N][@POSITION], such as friday, friday@12 or friday/greedy@r3t2."
        raise Refusal("invalid", f"{quoted(text)} does not name a game.", expected)


def label(game: str, branch: str) -> str:
    return game if branch == MAIN else f"{game}/{branch}"


def compose(game: str, branch: str, ago: int = 0, position: int | str | None = None) -> str:
    """Join parts into a REF. A name that holds `/`, `~` or `@` is refused, since it would change the meaning."""
    text = f"{game}/{branch}~{ago}" + ("" if position is None else f"@{position}")
    if Ref.parse(text)[:2] != (game, branch):
        raise Refusal("invalid", f"{quoted(text)} does not name a game.")
    return text
