"""The reason that goes with a verdict: what a move causes, and for a roll, how often.

Each outcome is put to the rules, so a reason is as true as they are. Where one cannot be told simply, there is none.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import fsum
from typing import NamedTuple

from ....events import Called, Chose, Consequence, Counted, Ended, Entry, Marked, RoundBegun, Scored, TurnBegun
from ....rules import RuleSet
from ....rules.faults import RuleFault
from ....rules.hands.dealing import DISPROVED
from ....rules.offers import Chance, Decision, Roll
from ....rules.referee import Referee
from ....rules.search.node import optional_offers
from ....rules.wording import dice, how_often, listed
from ...notation.sentences import blanks_of, result_in_words, sentence
from ..bots.seating import analyst_of
from .choices import ChoicePoint

_MOST_OUTCOMES, _MOST_AFTER_A_CHOICE = 252, 56  # Those of five dice, and of three.
_MOST_GROUPS = _MOST_IN_A_GROUP = 3
_A_LONG_REASON = 80  # Characters, which are two lines on a phone.
_SEEN_BY_ALL = Scored | Counted | Called | Marked | Ended
_NUMBER = r"(?<![\w.,+-])([+-]?[0-9]{1,15})(?![\w-]|[.,][0-9])"


class _Group(NamedTuple):
    """Things that happen in just the same outcomes, which are numbered."""

    phrases: list[str]
    outcomes: frozenset[int]
    chance: float

    @property
    def is_certain(self) -> bool:
        return self.chance > 1 - 1e-9


def ends_the_turn(event: Consequence) -> bool:
    return isinstance(event, TurnBegun | RoundBegun | Ended)


def _merged(parts: Sequence[Sequence[str]]) -> str:
    """Several tellings of one thing, each split into words and numbers. One of the numbers may become a range."""
    columns = [
        sorted(set(column), key=lambda part: int(part) if n % 2 else 0)
        for n, column in enumerate(zip(*parts, strict=True))
    ]
    if sum(len(column) > 1 for column in columns) > 1:
        return ""
    return "".join(f"{column[0]} to {column[-1]}" if column[1:] else column[0] for column in columns)


class _Teller:
    def __init__(self, moment: ChoicePoint, player: str) -> None:
        self.moment, self.player, self.rules = moment, player, moment.position.rules
        self.commentary = analyst_of(self.rules).commentary
        names = sorted(self.rules.everyone, key=len, reverse=True)
        self._names_and_numbers = re.compile("|".join([*map(re.escape, names), _NUMBER]))

    def _phrase(self, event: Consequence) -> str:
        if isinstance(event, Ended) and len(self.rules.players) == 1:
            return ""
        if not self.commentary.has_gists:
            return f"{result_in_words(event.winners)}." if isinstance(event, Ended) else sentence(event, self.rules)
        if isinstance(event, Ended):
            has_won = self.player in event.winners
            return "loses the game" if not has_won else "shares the win" if event.winners[1:] else "wins the game"
        gist = self.commentary.gist(event, self.player)
        return gist and gist.format_map(blanks_of(event, self.rules))

    def _phrases(self, caused: Sequence[Consequence]) -> Iterator[str]:
        """What the next turn brings is none of this move's doing, unless it is the end of the game."""
        is_later = False
        for event in caused:
            is_later = is_later or ends_the_turn(event)
            is_secret = self.rules.secret_stock and (not isinstance(event, _SEEN_BY_ALL) or event.rule == DISPROVED)
            if not is_secret and (not is_later or isinstance(event, Ended)) and (phrase := self._phrase(event)):
                yield phrase

    def _split(self, phrase: str) -> list[str]:
        """Words and numbers by turns. A number in a name is part of the name."""
        parts, done = list[str](), 0
        for found in self._names_and_numbers.finditer(phrase):
            if found[1]:
                parts += [phrase[done : found.start()], found[1]]
                done = found.end()
        return [*parts, phrase[done:]]

    def _groups(self, before: Sequence[Entry], outcomes: Sequence[tuple[Entry, float]]) -> list[_Group]:
        """Each chance is that of all the outcomes in which the thing happens, so any group may be left out."""
        tellings: dict[tuple[object, ...], dict[int, list[str]]] = {}
        for number, (entry, _) in enumerate(outcomes):
            referee, told = self.moment.referee(rewinds=False), Counter[tuple[str, ...]]()
            for earlier in before:
                referee.take_up(earlier)
            phrases = list(self._phrases(referee.take_up(entry)))
            for parts in map(self._split, dict.fromkeys(phrases) if self.commentary.has_gists else phrases):
                told[words := tuple(parts[::2])] += 1
                tellings.setdefault((words, told[words]), {})[number] = parts
        together: dict[frozenset[int], list[str]] = {}
        for by_outcome in tellings.values():
            if phrase := _merged(list(by_outcome.values())):
                together.setdefault(frozenset(by_outcome), []).append(phrase)
        groups = [
            _Group(said[:_MOST_IN_A_GROUP], some, fsum(outcomes[n][1] for n in some)) for some, said in together.items()
        ]
        likeliest = sorted(groups, key=lambda group: -round(group.chance, 9))[:_MOST_GROUPS]
        return sorted(likeliest, key=lambda group: (not group.is_certain, self._rank(group), round(group.chance, 9)))

    def _rank(self, group: _Group) -> int:
        """A game lists its gists with the risks first."""
        starts = (gist.partition("{")[0] for gist in self.commentary.gists.values())
        return next(
            (n for n, start in enumerate(starts) if group.phrases[0].startswith(start)), len(self.commentary.gists)
        )

    def _told(self, subject: str, groups: Sequence[_Group]) -> str:
        def odds(group: _Group, form: str) -> str:
            return "" if group.is_certain else form.format(how_often(group.chance))

        if not groups:
            return ""
        if not self.commentary.has_gists:
            said = [(" ".join(group.phrases), odds(group, " ({}).")) for group in groups]
            return " ".join(words.removesuffix(".") + chance if chance else words for words, chance in said)
        clauses, (first, *others) = [listed(group.phrases) + odds(group, " {}") for group in groups], groups
        if len(others) == 1 and not first.outcomes & others[0].outcomes and first.chance + others[0].chance > 1 - 1e-9:
            return f"{subject} {clauses[0]}. Otherwise it {listed(others[0].phrases)}."
        return f"{subject} {', '.join([*clauses[:-1], 'and ' * bool(others) + clauses[-1]])}."

    def _of_luck(self, subject: str, referee: Referee, offer: Chance, *before: Entry) -> str:
        if self.rules.secret_stock:
            return ""
        if (outcomes := self.commentary.outcomes(referee, offer)) is None:
            if offer.outcome_count() > (_MOST_AFTER_A_CHOICE if before else _MOST_OUTCOMES):
                return ""
            outcomes = offer.outcomes()
        return self._told(subject, self._groups(before, outcomes)) or self.commentary.safe

    def _of_what_follows(self, choice: Chose, is_told: bool) -> str:
        """A choice that leads straight to its player's roll is also told by that roll."""
        referee = self.moment.referee(rewinds=False)
        if any(map(ends_the_turn, referee.take_up(choice))):
            return ""
        own = [offer for offer in referee.offers if offer.actor == self.player and offer.is_play]
        if not (own and isinstance(luck := own[0], Chance)):
            return ""
        may_be_helped = bool(optional_offers(referee.offers))
        if not self.commentary.has_gists:
            if own[1:] or may_be_helped or self.rules.secret_stock:
                return ""
            if told := self._of_luck("", referee, luck, choice):
                return f"With the {luck.verb} that follows: {told}"
            return f"{self.player} then rolls {dice(luck.count)}." if type(luck) is Roll else ""
        subject = self.commentary.name(choice)
        if (is_told or own[1:]) and isinstance(luck, Roll):
            subject = f"Rolling on with {dice(luck.count)}"
        subject = f"{subject}, unaided," if may_be_helped else subject
        return self._of_luck(subject, referee, luck, choice)

    def reason(self, move: Decision) -> str:
        referee = self.moment.referee(rewinds=False)
        if own := self.commentary.reason(referee, move):
            return own
        if isinstance(move, Chose):
            at_once = self._told(self.commentary.name(move), self._groups((), [(move, 1.0)]))
            return f"{at_once} {self._of_what_follows(move, bool(at_once))}".strip()
        return self._of_luck(f"{move.verb.capitalize()}ing", referee, move)


def reason_for(moment: ChoicePoint, move: Decision) -> str | None:
    """Where hands are secret, it tells only what the whole table would see, from what the player knew."""
    if moment.position.rules.secret_stock and not (moment.hands and move.actor == moment.entry.actor):
        return None
    with suppress(RuleFault):  # The rules fail on an outcome that the table never met.
        return _Teller(moment, move.actor).reason(move) or None
    return None


def without_repeats(rules: RuleSet, told: Sequence[tuple[Decision | None, str | None]]) -> Iterator[str | None]:
    """Each move's reason. A long one that differs from an earlier one only in its target just refers to it."""
    first: dict[tuple[str, str, str], Chose] = {}
    for move, reason in told:
        is_aimed = isinstance(move, Chose) and len(move.words) == 1 and move.words[0] in rules.everyone
        if not (isinstance(move, Chose) and is_aimed and reason and len(reason) > _A_LONG_REASON):
            yield reason
            continue
        untargeted = re.sub(rf"(?<!\w)(the )?{re.escape(move.words[0])}(?!\w)", "", reason)
        like = first.setdefault((move.actor, move.verb, untargeted), move)
        yield reason if like is move else f"It works like {analyst_of(rules).commentary.name(like)}."


def reason_between(moment: ChoicePoint, moves: Sequence[Decision]) -> str | None:
    """The reasons of the move that was made and of a better one, unless they differ only in the move's name."""
    commentary = analyst_of(moment.position.rules).commentary
    told = [(commentary.name(move), reason) for move in moves if (reason := reason_for(moment, move))]
    if len(told) == 2 and len({said.removeprefix(name) for name, said in told}) == 1:
        return None
    names_itself = commentary.has_gists
    return " ".join(said if names_itself or said.startswith(name) else f"{name}: {said}" for name, said in told) or None
