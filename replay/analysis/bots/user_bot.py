"""A user's own bot: one function, which is shown a position and names one of its choices."""

import os
from collections.abc import Callable, Generator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from ....events import Chose, Refusal, quoted
from ....rules.analysis import Luck
from ....rules.faults import RuleFault
from ....rules.search.node import Move, Node, Pass
from ....rules.search.searcher import Searcher
from ....rules.wording import listed
from ...rulebooks.blame import Author
from ...rulebooks.loading import module_of
from ...rulebooks.lookup import read_source
from ...rulebooks.trust import digest

_EXPECTED = 'Expected "def choose(view):", which returns one of view.choices.'
_MOST_LISTED = 12


def _text(move: Move) -> str:
    if isinstance(move, Pass):
        return "pass"
    return " ".join((move.verb, *move.words)) if isinstance(move, Chose) else move.verb


class View:
    """What a bot is shown. Its table is a copy, with only what its player knows of secret hands."""

    def __init__(self, node: Node, choices: list[str], luck: Luck) -> None:
        self.choices, self.me, self.key = choices, node.who, node.referee.key
        self.table, self.players = node.referee.table.seen_by(self.me), node.referee.rules.players
        self.hand = self.table.hands.cards(self.me)
        self._rules, self._luck = node.referee.rules, luck

    def option(self, name: str) -> Any:
        return self._rules.option(name)

    def random(self) -> float:
        """Return a number from 0 up to 1. The same seed gives the same numbers."""
        return self._luck.chance(self.table.turns.round, self.me, "own")


ChooseFunction = Callable[[View], object]


@contextmanager
def _as_the_bots_fault() -> Generator[None]:
    try:
        yield
    except RuleFault as fault:
        place, what, *advice = map(str, fault.args)
        raise Refusal(
            "rules", f"The bot's rules in {place} {what}", *(line for line in advice if "rules' code" not in line)
        ) from fault


@lru_cache(maxsize=16)
def _loaded(file: str, source: str) -> ChooseFunction:
    author = Author(file, source)
    with _as_the_bots_fault():
        choose = getattr(module_of(author, _EXPECTED), "choose", None)
    if not callable(choose):
        raise Refusal("invalid", f"{file} has no function named choose.", _EXPECTED)

    def blamed(view: View) -> object:
        with _as_the_bots_fault():
            return author.run(0, choose, view)

    return blamed


class UserBot(Searcher):
    """The user's bot. Its `code` is a function, or a file's source, which can be sent to a worker."""

    def __init__(self, name: str, code: str | ChooseFunction) -> None:
        self.name, self._code = name, code
        self._choose = _loaded(Path(name).name, code) if isinstance(code, str) else code
        self.digest = digest(code) if isinstance(code, str) else None

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> "UserBot":
        try:
            source = read_source(Path(path).expanduser())
        except Refusal as refusal:
            refusal.why = refusal.why.replace("The rules in", "The bot in", 1)
            raise
        return cls(os.fspath(path), source)

    def __reduce__(self) -> tuple[Any, ...]:
        return UserBot, (self.name, self._code)

    def __str__(self) -> str:
        return self.name

    def pick(self, node: Node, luck: Luck) -> Move:
        moves = {_text(move): move for move in node.moves()}
        if len(moves) == 1:
            return next(iter(moves.values()))
        try:
            chosen = self._choose(View(node, list(moves), luck))
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:  # It came from inside the function.
                raise
            raise Refusal("invalid", f"The bot {quoted(self.name)} cannot be called: {error}.", _EXPECTED) from error
        if not (isinstance(chosen, str) and chosen in moves):
            some = [
                *map(quoted, list(moves)[:_MOST_LISTED]),
                *(["another of view.choices"] if len(moves) > _MOST_LISTED else []),
            ]
            why = f"The bot {quoted(self.name)} chose {repr(chosen)[:80]} for {node.who}, which is not on offer."
            raise Refusal("invalid", why, f"Expected {listed(some, 'or')}.")
        return moves[chosen]
