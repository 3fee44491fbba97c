"""The bots that a rule set has, by name. Where it brings no `default`, that is a solved or a learned one."""

from collections.abc import Sequence
from functools import lru_cache, partial
from inspect import isroutine
from pathlib import Path
from typing import Any, cast

from attrs import evolve

from ....events import Refusal, quoted
from ....rules import RuleSet
from ....rules.analysis import Analyst, Arrays, Bot, Progress
from ....rules.offers import only_reported
from ....rules.registry import analyst_for
from ....rules.search.node import Node, Solution, Unit, direction, start_of
from ....rules.search.searcher import Perfect
from ....rules.search.solving import SolvedPositions, Solver
from ....rules.wording import listed
from ...job import progress_of
from ...rulebooks import trust
from ...rulebooks.lookup import is_a_path, rules_of
from ...rulebooks.sampling import endings, has_bots, usual_length
from ..luck import KeyedLuck
from .cache import keep
from .user_bot import ChooseFunction, UserBot

NamedBot = str | UserBot
"""A bot as it was asked for: a name, or the user's own. `str` gives its name."""
ReadyBot = str | Bot
"""A bot that is ready to play. It is a name if any worker can make it at once, and else the bot itself."""

LEARNED = "learned"


@lru_cache(maxsize=16)
def _analyst(rules: RuleSet) -> Analyst:
    analyst = analyst_for(rules)
    analyst.keep = keep
    return analyst


def analyst_of(rules: RuleSet) -> Analyst:
    """The rule set's analyst. It is reused from one study to the next, since it fills its tables as it goes."""
    if type(rules) is RuleSet:
        rules_of(rules.header)
    if not rules.refereed:
        raise Refusal("invalid", f"{rules.header.rules} has no referee, so bots cannot play it.")
    return _analyst(rules)


def check_for_bots(rules: RuleSet) -> None:
    """Refuse a game that bots cannot play, before any solving or learning starts."""
    analyst_of(rules)
    if not has_bots(rules):
        raise only_reported(rules.title)


def find_bot(rules: RuleSet, asked: object) -> NamedBot:
    """Return the bot that was asked for, or else the rule set's best. A file that is named here is run."""
    check_for_bots(rules)
    names = list(dict.fromkeys(("default", *(name for name in analyst_of(rules).bots if name != "random"))))
    names += (LEARNED, "random")
    if asked is None or (isinstance(asked, str) and asked in names):
        return asked or "default"
    if isinstance(asked, str | Path) and is_a_path(asked):
        return UserBot.from_file(asked)
    if isroutine(asked) or isinstance(asked, partial):
        function = cast(ChooseFunction, asked)
        return UserBot(getattr(function, "__name__", "function").strip("<>"), function)
    expected = f"Expected {listed(names, 'or')}, or a .py file of your own."
    raise Refusal("invalid", f"There is no bot {quoted(str(asked))}.", expected)


def seat_names(count: int) -> tuple[str, ...]:
    return tuple(f"Seat {seat}" for seat in range(1, count + 1))


@lru_cache(maxsize=16)
def nameless(rules: RuleSet) -> RuleSet:
    """Return the same rules with numbered seats for names, so that what is prepared serves any players."""
    return type(rules)(evolve(rules.header, players=seat_names(len(rules.players))))


def cache_key(rules: RuleSet) -> str:
    header = rules.header
    about = trust.digest(header.source) if header.source else header.rules
    return ascii((about, header.version, sorted(header.options.items()), len(header.players)))


@lru_cache(maxsize=16)
def is_for_points(rules: RuleSet) -> bool:
    """A game for one that cannot be lost is played for its score."""
    if len(rules.players) > 1 or not rules.scored:
        return False
    return all(endings(rules))


@lru_cache(maxsize=8)
def solver_of(rules: RuleSet, unit: Unit) -> Solver:
    return Solver(rules, unit, partial(KeyedLuck, "size"))


@lru_cache(maxsize=4)
def _solved(rules: RuleSet) -> SolvedPositions | None:
    solver = solver_of(rules, "points" if is_for_points(rules) else "win")
    start = start_of(rules).referee
    return solver.solve(start.position(), progress_of("Solving")) if start.offers else None


class Solved(Perfect):
    """The bot for a game that is small enough to solve whole. After a ruling, it solves the new position."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.direction = rules, direction(rules, "points" if is_for_points(rules) else "win")
        self._last: SolvedPositions | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Solved, (self.rules,)

    def solution(self, node: Node) -> Solution:
        whole = _solved(self.rules)
        assert whole is not None
        for solved in (whole, self._last):
            if solved and solved.worth(node) is not None:
                return solved
        self._last = solver_of(self.rules, whole.unit).solve(node.referee.position(), progress_of("Solving"))
        return self._last or whole


def _sized(rules: RuleSet, _: Progress) -> Arrays:
    import numpy as np

    return {"is_small": np.array(_solved(rules) is not None)}


def is_learned(rules: RuleSet, name: NamedBot) -> bool:
    """Whether this bot has to be learned. Finding that a game is too large to solve is slow, so it is cached."""
    if name != "default" or name in analyst_of(rules).bots:
        return name == LEARNED
    if rules.secret_stock:  # A solver would see every hand.
        return True
    return not keep(f"size {cache_key(rules)}", f"Solving {rules.title}", partial(_sized, nameless(rules)))["is_small"]


def recipe_of(rules: RuleSet, name: NamedBot) -> str | None:
    """Text that changes whenever the bot's play could, for a cache key. A function has none."""
    if isinstance(name, UserBot):
        return name.digest
    if not is_learned(rules, name):
        from importlib.metadata import version

        return version("tablelog")
    from ....rules.search import learning

    return learning.recipe()


@lru_cache(maxsize=16)
def length_of(rules: RuleSet) -> int:
    """Roughly how many entries a game has."""
    return usual_length(rules)


def batch_of(rules: RuleSet, name: NamedBot) -> int:
    """The number of playouts in one task for a worker."""
    analyst = analyst_of(rules)
    return analyst.batch if "default" in analyst.bots and name != LEARNED else max(10, 1000 // length_of(rules))


def _learned(rules: RuleSet, playing: RuleSet) -> Bot:
    from ....rules.search import learning

    unit: Unit = "points" if is_for_points(rules) else "win"
    key = f"learned {learning.recipe()} {cache_key(rules)}"
    make = partial(learning.learn, nameless(rules), unit, partial(KeyedLuck, "learn"))
    return learning.bot_of(playing, keep(key, f"Learning {rules.title}, this first time only", make))


def ready(rules: RuleSet, name: NamedBot, like: RuleSet | None = None) -> ReadyBot:
    """Do any solving or learning that the bot needs. If `like` is given, a learned bot trains on those rules."""
    if isinstance(name, UserBot):
        return name
    analyst = analyst_of(rules)
    if name == "default" and analyst.solves:
        analyst.solution()
    if name in analyst.bots:
        return name
    return _learned(like or rules, rules) if is_learned(rules, name) else Solved(rules)


def seated(rules: RuleSet, bots: Sequence[ReadyBot]) -> dict[str, Bot]:
    """Give each seat its bot, and return a bot for every actor. Those who are not players choose at random."""
    built_in = analyst_of(rules).bots
    made = {bot: ready(rules, bot) for bot in bots if isinstance(bot, str) and bot not in built_in}
    found = (made.get(bot, bot) if isinstance(bot, str) else bot for bot in bots)
    by_seat = (built_in[bot] if isinstance(bot, str) else bot for bot in found)
    return dict.fromkeys(rules.everyone, Bot()) | dict(zip(rules.players, by_seat, strict=True))
