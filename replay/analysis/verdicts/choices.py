"""The choices that a position offers, each as a line to play out."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from ....events import Chose, Entry, Intent, Refusal
from ....rules import Choose, Draw, Roll, Take
from ....rules.analysis import Decision
from ....rules.offers import verb_of
from ....rules.referee import Position, Referee
from ...notation.canonical import entry_text
from ...notation.faceless import read_faceless
from ...notation.line import read_line
from ..playout import Outset

_MOST_TAKES = 32


class Choice(NamedTuple):
    text: str
    actor: str
    outset: Outset


class Moment(NamedTuple):
    """An entry for which a player had more than one choice, and the position before it."""

    at: int
    position: Position
    entry: Entry


def after(position: Position, *entries: Entry) -> Position:
    referee = Referee(position)
    for entry in entries:
        referee.enter(entry)
    return referee.position()


def choice_of(referee: Referee, decision: Decision) -> Choice:
    """Dice and cards are left to luck: `Ann: roll` is the choice to roll."""
    position = referee.position()
    if isinstance(decision, Chose):
        return Choice(entry_text(decision, referee.rules), decision.actor, Outset(after(position, decision)))
    index = next(
        n for n, offer in enumerate(referee.offers) if (offer.actor, offer.verb) == (decision.actor, decision.verb)
    )
    return Choice(f"{decision.actor}: {decision.verb}", decision.actor, Outset(position, index))


def decision_behind(referee: Referee, entry: Entry) -> Decision | None:
    """What was chosen in making an entry, in the form that `decisions` has it. None if it was not on offer."""
    for offer in referee.offers:
        if (offer.actor, offer.verb) == (entry.actor, verb_of(entry)):
            if isinstance(offer, Roll | Draw):
                return offer
            if isinstance(entry, Chose) and isinstance(offer, Take):
                return offer.entry(sorted(offer.chosen(entry, offer.faces)))
            if isinstance(entry, Chose) and type(offer) is Choose and entry.words in (offer.words or [()]):
                return Chose(entry.actor, entry.verb, entry.words)
    return None


def _takes(offer: Take, in_full: bool) -> Iterator[Chose]:
    """Every different handful. If there are too many: all, none, one of each, and all but one value."""
    if offer.legal or in_full:
        yield from map(offer.entry, offer.handfuls())
        return
    counts = sorted(Counter(offer.faces).items())
    handfuls = (
        list(product(*(range(n, -1, -1) for _, n in counts)))
        if prod(n + 1 for _, n in counts) <= _MOST_TAKES
        else [
            [n for _, n in counts],
            *([0 if face == left else n for face, n in counts] for left, _ in counts),
            [1] * len(counts),
            [0] * len(counts),
        ]
    )
    yield from dict.fromkeys(
        offer.entry(face for (face, _), n in zip(counts, handful, strict=True) for _ in range(n))
        for handful in handfuls
    )


def decisions(referee: Referee, actor: str, with_others: bool, in_full: bool = False) -> list[Decision]:
    """An actor's legal choices. One who has only an optional offer may also let the awaited roll go ahead."""
    found: list[Decision] = []
    for offer in referee.offers:
        if type(offer) is Choose and (offer.actor == actor or (with_others and offer.optional)):
            found += offer.entries()
        elif isinstance(offer, Take) and offer.actor == actor:
            found += _takes(offer, in_full)
        elif isinstance(offer, Roll | Draw) and offer.actor == actor:
            found.append(offer)
    awaited = referee.offers[0] if referee.offers else None
    if isinstance(awaited, Roll) and all(offer.optional for offer in referee.offers if offer.actor == actor) and found:
        found.append(awaited)
    return found


def is_a_choice(referee: Referee, entry: Entry) -> bool:
    is_offered = entry.actor in referee.rules.players and decision_behind(referee, entry) is not None
    return is_offered and len(decisions(referee, entry.actor, False)) > 1


def outset_from(position: Position, owed: Intent | None) -> Outset:
    """Playouts from a position take up what is owed there first."""
    offers = Referee(position).offers if owed else ()
    met = (n for n, offer in enumerate(offers) if owed and (offer.actor, offer.verb) == (owed.actor, owed.verb))
    return Outset(position, next(met, None))


def typed_choice(position: Position, text: str) -> Choice:
    """A typed line, which may end in a `roll` with no faces."""
    referee, faceless = Referee(position), read_faceless(text, position.rules)
    entries = [entry for entry, _ in read_line(referee, faceless.before if faceless else text).entered]
    texts = [entry_text(entry, referee.rules) for entry in entries]
    if faceless:
        last = choice_of(referee, faceless.offer(referee))
        return Choice(" / ".join([*texts, last.text]), entries[0].actor if entries else last.actor, last.outset)
    if not entries:
        raise Refusal("unreadable", "The line has no entry in it.", referee.expected())
    return Choice(" / ".join(texts), entries[0].actor, Outset(referee.position()))
