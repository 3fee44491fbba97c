"""The choices that a position offers, each as a line to play out."""

from typing import NamedTuple

from ....events import Chose, Entry, Intent, Refusal
from ....rules.offers import Chance, Decision, move_behind
from ....rules.referee import Position, Referee
from ....rules.search.node import optional_offers
from ...notation.canonical import entry_text
from ...notation.line import read_line
from ...notation.pending_roll import read_pending_roll
from ..playout import StartingPoint


class Choice(NamedTuple):
    text: str
    actor: str
    start: StartingPoint


class ChoicePoint(NamedTuple):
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
    """Turn a move into a choice to play out. Dice and cards are left to luck, so `Ann: roll` is the choice to roll."""
    position = referee.position()
    if isinstance(decision, Chose):
        return Choice(entry_text(decision, referee.rules), decision.actor, StartingPoint(after(position, decision)))
    index = next(
        n for n, offer in enumerate(referee.offers) if (offer.actor, offer.verb) == (decision.actor, decision.verb)
    )
    return Choice(f"{decision.actor}: {decision.verb}", decision.actor, StartingPoint(position, index))


def decisions(referee: Referee, actor: str, with_others: bool = False, in_full: bool = False) -> list[Decision]:
    """An actor's legal moves. One who has only optional offers may also let the awaited roll or draw go ahead."""
    offers, found = referee.offers, list[Decision]()
    for offer in offers:
        if offer.is_play and (offer.actor == actor or (with_others and offer in optional_offers(offers))):
            found += offer.moves() if in_full else offer.main_moves()
    may_only_volunteer = found and all(offer.optional for offer in offers if offer.actor == actor)
    if may_only_volunteer and isinstance(awaited := offers[0], Chance) and not awaited.optional:
        found.append(awaited)
    return found


def is_a_choice(referee: Referee, entry: Entry) -> bool:
    is_offered = entry.actor in referee.rules.players and move_behind(entry, referee.offers) is not None
    return is_offered and len(decisions(referee, entry.actor)) > 1


def starting_point(position: Position, owed: Intent | None) -> StartingPoint:
    """Start playouts at a position. If a roll or a draw is owed there, they make it first."""
    offers = Referee(position).offers if owed else ()
    met = (n for n, offer in enumerate(offers) if owed and (offer.actor, offer.verb) == (owed.actor, owed.verb))
    return StartingPoint(position, next(met, None))


def typed_choice(position: Position, text: str) -> Choice:
    """Read a choice from a typed line, which may end in a `roll` with no faces."""
    referee, pending = Referee(position), read_pending_roll(text, position.rules)
    entries = [entry for entry, _ in read_line(referee, pending.before if pending else text).entered]
    texts = [entry_text(entry, referee.rules) for entry in entries]
    if pending:
        last = choice_of(referee, pending.offer(referee))
        return Choice(" / ".join([*texts, last.text]), entries[0].actor if entries else last.actor, last.start)
    if not entries:
        raise Refusal("unreadable", "The line has no entry in it.", referee.expected())
    return Choice(" / ".join(texts), entries[0].actor, StartingPoint(referee.position()))
