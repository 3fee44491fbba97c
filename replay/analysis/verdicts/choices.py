"""The choices that a position offers, each as a line to play out."""

from typing import NamedTuple

from ....events import Chose, Entry, Intent, Refusal
from ....projections.hands import Hands
from ....rules import Card, RuleSet
from ....rules.offers import Chance, Decision, Offer, Presumed, move_behind
from ....rules.offers.hand import is_a_question
from ....rules.referee import Position, Referee
from ....rules.search.node import optional_offers
from ....rules.wording import listed
from ...notation.canonical import entry_text
from ...notation.line import read_line
from ...notation.pending_roll import read_pending_roll
from ...store.store import Location
from ...views.secrets import views_of
from ..playout import StartingPoint


class Choice(NamedTuple):
    text: str
    actor: str
    start: StartingPoint
    move: Decision | None = None
    """A typed line has none."""


class ChoicePoint(NamedTuple):
    """An entry for which a player had more than one choice, and the position before it.

    Where hands are secret, `hands` is what the player knew of them.
    """

    at: int
    position: Position
    entry: Entry
    hands: Hands | None = None

    def referee(self, rewinds: bool = True) -> Referee:
        referee = Referee(self.position, rewinds)
        if self.hands:
            referee.suppose(self.hands)
        return referee


def after(position: Position, *entries: Entry) -> Position:
    referee = Referee(position)
    for entry in entries:
        referee.enter(entry)
    return referee.position()


def _known_hands(referee: Referee) -> Hands | None:
    return referee.table.hands.copy() if referee.rules.secret_stock else None


def start_after(referee: Referee, entry: Entry) -> StartingPoint:
    """An entry can bring secret cards into sight, so each game guesses the hands before it is made."""
    if hands := _known_hands(referee):
        return StartingPoint(referee.position(), None, hands, entry)
    return StartingPoint(after(referee.position(), entry))


def text_of(decision: Decision, rules: RuleSet) -> str:
    """Dice and cards are left to luck, so `Ann: roll` is the choice to roll."""
    return entry_text(decision, rules) if isinstance(decision, Chose) else f"{decision.actor}: {decision.verb}"


def choice_of(referee: Referee, decision: Decision) -> Choice:
    """Turn a move into a choice to play out."""
    position, text = referee.position(), text_of(decision, referee.rules)
    if isinstance(decision, Chose):
        return Choice(text, decision.actor, start_after(referee, decision), decision)
    index = next(
        n for n, offer in enumerate(referee.offers) if (offer.actor, offer.verb) == (decision.actor, decision.verb)
    )
    return Choice(text, decision.actor, StartingPoint(position, index, _known_hands(referee)), decision)


def _is_a_move(offer: Offer) -> bool:
    """Dice or a card that may be left out, such as a cut for who picks first, only lead up to the real choice."""
    return offer.is_play and not (offer.optional and isinstance(offer, Chance))


def decisions(referee: Referee, actor: str, with_others: bool = False) -> list[Decision]:
    """An actor's legal moves. One who has only optional offers may also let the awaited roll or draw go ahead."""
    offers, found = referee.offers, list[Decision]()
    for offer in offers:
        if _is_a_move(offer) and (offer.actor == actor or (with_others and offer in optional_offers(offers))):
            found += offer.main_moves()
    may_only_volunteer = found and all(offer.optional for offer in offers if offer.actor == actor)
    if may_only_volunteer and isinstance(awaited := offers[0], Chance) and not awaited.optional:
        found.append(awaited)
    return found


def moves_to_weigh(referee: Referee, entry: Entry) -> list[Decision]:
    """The move that was made, and then its actor's others. A note or a ruling was no move."""
    if (chosen := move_behind(entry, filter(_is_a_move, referee.offers))) is None:
        return []
    return [chosen, *(other for other in decisions(referee, entry.actor) if other != chosen)]


def is_barred_card(referee: Referee, entry: Entry) -> bool:
    """Whether an entry laid a card that its player's hand did not allow, as in a revoke."""
    if not isinstance(entry, Chose) or entry.ruling is not None:
        return False
    own = (each for each in referee.offers if (each.actor, each.verb) == (entry.actor, entry.verb))
    return any(isinstance(each, Card) and each.barred_by and entry.words not in each.picks() for each in own)


def is_a_choice(referee: Referee, entry: Entry) -> bool:
    if is_a_question(referee.offers):
        return False
    return entry.actor in referee.rules.players and len(moves_to_weigh(referee, entry)) > 1


def starting_point(position: Position, owed: Intent | None) -> StartingPoint:
    """Start playouts at a position. If a roll or a draw is owed there, they make it first."""
    offers = Referee(position).offers if owed else ()
    met = (n for n, offer in enumerate(offers) if owed and (offer.actor, offer.verb) == (owed.actor, owed.verb))
    return StartingPoint(position, next(met, None))


def typed_choice(moment: ChoicePoint, text: str) -> Choice:
    """Read a choice from a typed line, which may end in a `roll` with no faces."""
    referee, pending = moment.referee(), read_pending_roll(text, moment.position.rules)
    entries = [entry for entry, _ in read_line(referee, pending.before if pending else text).entered]
    texts = [entry_text(entry, referee.rules) for entry in entries]
    if moment.hands and entries:
        if pending or entries[1:] or not moves_to_weigh(before := moment.referee(), entries[0]):
            expected = [text_of(move, referee.rules) for move in decisions(moment.referee(), moment.entry.actor)]
            why = "With secret hands, a line to weigh must be one choice that the player had."
            raise Refusal("illegal", why, f"Expected {listed(expected, 'or')}.")
        return Choice(texts[0], entries[0].actor, start_after(before, entries[0]))
    if pending:
        last = choice_of(referee, pending.offer(referee))
        return Choice(" / ".join([*texts, last.text]), entries[0].actor if entries else last.actor, last.start)
    if not entries:
        raise Refusal("unreadable", "The line has no entry in it.", referee.expected())
    return Choice(" / ".join(texts), entries[0].actor, StartingPoint(referee.position()))


def as_the_player_saw(location: Location, moment: ChoicePoint) -> list[ChoicePoint]:
    """A moment for each thing that its player may have known. There are none if too little is known of their hand."""
    rules, who = moment.position.rules, moment.entry.actor
    if not rules.secret_stock:
        return [moment]
    table = (referee := moment.referee()).table
    if who not in rules.players:
        return [moment._replace(hands=table.hands.seen_by(None))]
    if any(isinstance(offer, Presumed) and offer.outcome_count() > 1 for offer in referee.offers):
        return []  # The player knew a fact, such as the trump, that the log has not been told.
    return [moment._replace(hands=view) for view in views_of(location.timeline, moment.at - 1, table, who)]
