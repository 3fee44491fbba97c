"""Renaming a player: which words of an entry must change, and whether the game stays the same."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from ..events import Chose, Consequence, Entry, Moved, Refusal, fold, quoted
from ..events.names import find_typed
from .forms import ANY_VERB, Form
from .hands.stock import HOLDS
from .offers import Card, Reveal
from .referee import Referee
from .ruleset import RuleSet


@frozen
class Renaming:
    """One player's change of name.

    `before` is the rule set with the `old` name, and `after` is the one with the `new`. Both include players who joined
    late.
    """

    before: RuleSet
    after: RuleSet
    old: str
    new: str

    def entry(self, entry: Entry, referee: Referee) -> Entry:
        """Return the same entry under the new name. `referee` is at the position just before the entry."""
        entry = evolve(entry, actor=self._name(entry.actor))
        if not isinstance(entry, Chose):
            return entry
        form = referee.form_for(entry.actor, entry.verb)
        if self.before.secret_stock and entry.verb == HOLDS:
            words = entry.words
        elif form is None or self.before.has_as_its_own(entry):
            words = self._chosen(entry, referee)
        elif form.verb == ANY_VERB:
            words = self._mentioned(entry.words)
        else:
            words = self._filled(form, entry.words)
        return evolve(entry, words=words, players=tuple(map(self._name, entry.players)))

    def check(self, was: Iterable[Consequence], now: Iterable[Consequence]) -> None:
        """Refuse the renaming unless the entry still moves things between the same pools, with the same owners."""
        for old, new in zip(_pools(was), _pools(now), strict=False):
            owner, rest = self.before.split_pool(old)
            owner_now, rest_now = self.after.split_pool(new)
            if (owner_now, fold(rest_now)) == (owner and self._name(owner), fold(rest)):
                continue
            if owner_now is None:
                raise Refusal("conflict", f"The pool {quoted(old)} would be read as {quoted(new)}.")
            raise Refusal("conflict", f"The pool {quoted(old)} would merge with what {owner_now} holds.")

    def _name(self, name: str) -> str:
        return self.new if name == self.old else name

    def _chosen(self, entry: Chose, referee: Referee) -> tuple[str, ...]:
        """Rename the player in a choice.

        A word that is still on offer, such as `all`, only looks like the name, and stays.
        """
        if self.old not in entry.words:
            return entry.words
        for offer in (*referee.offers, *referee.offers_out_of_turn(entry.actor)):
            is_on_offer = offer.faces is not None or isinstance(offer, Card | Reveal) or (self.old,) in offer.picks()
            if is_on_offer and (offer.actor, offer.verb) == (entry.actor, entry.verb):
                return entry.words
        return tuple(map(self._name, entry.words))

    def _mentioned(self, words: Sequence[str]) -> tuple[str, ...]:
        """Rename the player in free words, where the name is spelled exactly. "Ann Lee" is not Ann, if both play."""
        left, renamed = " ".join(words).split(), list[str]()
        names = [player.split() for player in self.before.players if self.old.split()[0] in player.split()]
        names.sort(key=len, reverse=True)
        while left:
            found = next((name for name in names if left[: len(name)] == name), left[:1])
            renamed += self._name(" ".join(found)).split()
            del left[: len(found)]
        return tuple(renamed)

    def _filled(self, form: Form, words: tuple[str, ...]) -> tuple[str, ...]:
        """Rename the player in a form's entry. Only a slot for a pool, or for a newcomer's name, can name a player."""
        if [slot.name for slot in form.slots] == ["name"]:
            return (self.new,) if find_typed(" ".join(words), [self.old]) else words
        if not any(slot.among for slot in form.slots) or form.lists_players:
            return words
        as_it_was = next(other for other in self.before.forms if other.verb == form.verb)
        values = as_it_was.read(" ".join(words))
        for slot in form.slots:
            if slot.among and slot.name in values:
                owner, rest = self.before.split_pool(values[slot.name])
                if owner == self.old:
                    values[slot.name] = self.new + rest
        return form.words(values)


def _pools(caused: Iterable[Consequence]) -> list[str]:
    return [pool for event in caused if isinstance(event, Moved) for pool in (event.source, event.target)]
