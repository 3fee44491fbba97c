"""A rule set from a file, wrapped so that each call into its code is watched, vetted and blamed on its author."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, ClassVar, cast

from attrs import evolve

from ...events import Consequence, Ended, Entry, TurnBegun
from ...projections import Table
from ...rules import Play, RuleSet, Take
from ...rules.faults import RuleFault
from ...rules.offers import Card, Offer, Outcome
from ...rules.play import Offers
from .blame import Author, running_line, waiting_line
from .vetting import vet_event, vet_offers, vet_result

_MOST_CAUSED = 2_000


class Trace:
    """The line that last caused each event, and the line at which a turn last waited."""

    def __init__(self) -> None:
        self.lines: dict[Consequence, int] = {}
        self.waiting = 0


class _VettedPlay(Play):
    __slots__ = ("_rules", "is_in_turn")

    def __init__(self, table: Table, rules: "Guarded") -> None:
        super().__init__(table, rules.decks, rules.pack, rules.die_kinds, rules.secret_stock)
        self._rules = rules
        self.is_in_turn = False

    def cause(self, event: Consequence) -> None:
        vet_event(event, self._rules)
        if len(self.caused) >= _MOST_CAUSED:
            raise OverflowError(f"{_MOST_CAUSED:,} things happened with no entry awaited, so a loop never ends")
        if self.is_in_turn and type(event) is TurnBegun:
            raise ValueError("a turn cannot begin another: return, and let next_turn do it")
        if self._rules.trace:
            self._rules.trace.lines[event] = running_line()
        super().cause(event)


class _Turn:
    """Wraps a turn's coroutine, so that each of its steps is watched and vetted."""

    __slots__ = ("_awaited", "_line", "_play", "_rules", "_turn")

    def __init__(self, rules: "Guarded", play: _VettedPlay, turn: Any, line: int) -> None:
        self._rules, self._play, self._turn, self._line = rules, play, turn, line

    def send(self, entry: Entry | None) -> Offers:
        self._play.is_in_turn = True
        try:
            self._awaited = self._rules.author.run(self._line, self._turn.send, entry)
        finally:
            self._play.is_in_turn = False
        if self._rules.trace:
            self._rules.trace.waiting = waiting_line(self._turn)
        return self._offers

    def _offers(self) -> Sequence[Offer]:
        return self._rules.author.run(waiting_line(self._turn), self._vetted)

    def _vetted(self) -> Sequence[Offer]:
        offers, run = list(self._awaited()), self._rules.author.run
        vet_offers(offers, self._rules)
        for index, offer in enumerate(offers):
            if isinstance(offer, Take) and offer.legal:
                offers[index] = evolve(offer, legal=partial(run, self._line, offer.legal))
            elif isinstance(offer, Card) and offer.barred_by:
                offers[index] = evolve(offer, barred_by=partial(run, self._line, offer.barred_by))
            elif isinstance(offer, Outcome):
                offers[index] = evolve(offer, truth=partial(run, waiting_line(self._turn), offer.truth))
        return offers


def first_line(rules: type[RuleSet], method: str) -> int:
    """Return the line at which the author's method starts, or 0 if the method is inherited from tablelog."""
    function = inspect.unwrap(getattr(rules, method))
    is_theirs = getattr(function, "__module__", "") == rules.__module__ and hasattr(function, "__code__")
    return function.__code__.co_firstlineno if is_theirs else 0


class Guarded(RuleSet):
    author: ClassVar[Author]
    trace: ClassVar[Trace | None] = None

    def play_on(self, table: Table) -> Play:
        return _VettedPlay(table, self)

    def fault(self, method: str, what: str) -> RuleFault:
        return self.author.fault(first_line(type(self), method), what)


def _guard(method: Callable[..., Any], author: Author, line: int) -> Callable[..., Any]:
    def vetted(self: RuleSet, *args: Any, **named: Any) -> Any:
        result = method(self, *args, **named)
        vet_result(method.__name__, result)
        return result

    @wraps(method)
    def guarded(self: RuleSet, *args: Any, **named: Any) -> Any:
        return author.run(line, vetted, self, *args, **named)

    return guarded


def guarded(rules: type[RuleSet], author: Author, members: dict[str, Any]) -> type[Guarded]:
    """Return a subclass of the rules whose methods are guarded, and which also has `members`."""
    own_line, next_line = first_line(rules, "turn"), first_line(rules, "next_turn")

    @wraps(rules.turn)
    def turn(self: Guarded, play: Play) -> _Turn:
        return _Turn(self, cast(_VettedPlay, play), author.run(own_line, rules.turn, self, play), own_line)

    @wraps(rules.next_turn)
    def next_turn(self: Guarded, play: Play) -> None:
        before = len(play.caused)
        author.run(next_line or own_line, rules.next_turn, self, play)
        caused = play.caused[before:]
        if not (any(type(event) is Ended for event in caused) or (caused and type(caused[-1]) is TurnBegun)):
            raise self.fault("next_turn", "must end the game there, or finish with next_player or begin_turn.")

    hooks = [name for name, member in vars(RuleSet).items() if inspect.isfunction(member) and first_line(rules, name)]
    wrapped = {name: _guard(getattr(rules, name), author, first_line(rules, name)) for name in hooks}
    about = {"__module__": rules.__module__, "title": rules.title, "about": rules.about, "author": author}
    made = wrapped | about | {"turn": turn, "next_turn": next_turn} | members
    bases = cast("tuple[type, ...]", (rules, Guarded))
    return cast("type[Guarded]", type(rules.__name__, bases, made))
