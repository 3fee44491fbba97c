"""The bots that a rule set has, by name. Where it brings no `default`, that is a solved or a learned one."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from inspect import isroutine
from pathlib import Path
from random import Random
from typing import cast

from attrs import evolve

from ....events import Refusal, quoted
from ....rules import RuleSet
from ....rules.analysis import Analyst, Arrays, Bot, Progress
from ....rules.faults import RuleFault
from ....rules.offers import only_reported
from ....rules.registry import analyst_for
from ....rules.search.node import Node, Solution, Unit, direction
from ....rules.search.searcher import Perfect
from ....rules.search.solving import Solver
from ....rules.wording import listed
from ...rulebooks import trust
from ...rulebooks.key_check import wrong_key
from ...rulebooks.lookup import is_a_path, rules_of
from ...rulebooks.sampling import has_bots, usual_length
from ..luck import KeyedLuck
from . import small_games
from .cache import keep
from .small_games import TurnStarts, solve_whole, unit_of
from .solved_turns import SolvedTurns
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
        raise only_reported(rules.title, rules.why_no_bots)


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


@lru_cache(maxsize=8)
def solver_of(rules: RuleSet, unit: Unit) -> Solver:
    return Solver(rules, unit, Random)


def _tested_keys(rules: RuleSet, _: Progress) -> Arrays:
    import numpy as np

    with suppress(RuleFault):  # It is reported when a game meets it.
        return {"hold": np.array(wrong_key(rules) is None)}
    return {"hold": np.array(True)}


def keys_hold(rules: RuleSet) -> bool:
    """Nothing is solved in a game with a key that leaves something out. The built-in games' keys have tests."""
    key, doing = f"keys {small_games.VERSION} {cache_key(rules)}", f"Checking the keys of {rules.title}"
    return not rules.header.source or bool(keep(key, doing, partial(_tested_keys, nameless(rules)))["hold"])


def _for_these_names(rules: RuleSet, shared: Arrays, progress: Progress) -> Arrays:
    import numpy as np

    is_shared = TurnStarts(nameless(rules), shared).serves(rules)
    return {"is_shared": np.array(True)} if is_shared else solve_whole(rules, progress)


def small_game(rules: RuleSet) -> TurnStarts | None:
    """Solve a game whole, or find that it is too large, the first time only. A game with its own bot needs neither."""
    if "default" in analyst_of(rules).bots or rules.secret_stock:  # A solver would see every hand.
        return None
    if not keys_hold(rules):
        return None
    key, doing = f"solved {small_games.VERSION} {rules.header.api} {cache_key(rules)}", f"Solving {rules.title}"
    arrays = keep(key, doing, partial(solve_whole, nameless(rules)))
    if arrays and rules != nameless(rules):
        own = keep(f"{key} {rules.players!a}", doing, partial(_for_these_names, rules, arrays))
        arrays = arrays if "is_shared" in own else own
    return TurnStarts(rules, arrays) if arrays else None


@lru_cache(maxsize=4)
def _solved_turns(rules: RuleSet) -> SolvedTurns:
    starts = small_game(rules)
    assert starts is not None
    return SolvedTurns(starts)


class Solved(Perfect):
    """The bot for a game that is small enough to solve whole."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.direction = rules, direction(rules, unit_of(rules))

    def solution(self, node: Node) -> Solution:
        return _solved_turns(self.rules)


def is_learned(rules: RuleSet, name: NamedBot) -> bool:
    """Whether this bot has to be learned."""
    if name != "default" or name in analyst_of(rules).bots:
        return name == LEARNED
    return small_game(rules) is None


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


def _learned(rules: RuleSet) -> Bot:
    from ....rules.search import learning
    from .sure_wins import taking_sure_wins

    key = f"learned {learning.recipe()} {cache_key(rules)}"
    make = partial(learning.learn, nameless(rules), unit_of(rules), partial(KeyedLuck, "learn"))
    bot = learning.bot_of(rules, keep(key, f"Learning {rules.title}, this first time only", make))
    return taking_sure_wins(rules, bot)


def ready(rules: RuleSet, name: NamedBot) -> ReadyBot:
    """Do any solving or learning that the bot needs."""
    if isinstance(name, UserBot):
        return name
    analyst = analyst_of(rules)
    if name == "default" and analyst.solves:
        analyst.solution()
    if name in analyst.bots:
        return name
    return _learned(rules) if is_learned(rules, name) else Solved(rules)


def seated(rules: RuleSet, bots: Sequence[ReadyBot]) -> dict[str, Bot]:
    """Give each seat its bot, and return a bot for every actor. Those who are not players choose at random."""
    built_in = analyst_of(rules).bots
    made = {bot: ready(rules, bot) for bot in bots if isinstance(bot, str) and bot not in built_in}
    found = (made.get(bot, bot) if isinstance(bot, str) else bot for bot in bots)
    by_seat = (built_in[bot] if isinstance(bot, str) else bot for bot in found)
    return dict.fromkeys(rules.everyone, Bot()) | dict(zip(rules.players, by_seat, strict=True))
