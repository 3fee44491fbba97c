"""The lines that a what-if compares: what was entered, and what could have been."""

from ....events import Chose
from ....rules.offers import Chance
from ....rules.referee import Referee
from ...notation.canonical import entry_text
from ...store.store import Location
from .choices import (
    Choice,
    ChoicePoint,
    after,
    choice_of,
    decisions,
    is_barred_card,
    moves_to_weigh,
    start_after,
    starting_point,
    typed_choice,
)
from .reasons import reason_for
from .remarks import declined


def _player_concerned(choice: Choice, played: Choice, referee: Referee) -> str:
    """Whose chances a choice is judged by: one who volunteers it, or else the player whose decision it was."""
    names = [played.actor, choice.actor, referee.table.turns.actor]
    own = [offer for offer in referee.offers if offer.actor == choice.actor]
    if all(offer.optional for offer in own) or any(
        o.optional and choice.text.startswith(f"{o.actor}: {o.verb}") for o in own
    ):
        names.insert(0, choice.actor)
    return next((name for name in names if name in referee.rules.players), referee.rules.players[0])


class Lines:
    """The choices at an entry, numbered so that 0 is the one that was made, before any dice.

    The player's other legal choices follow it, up to `legal`. After those come what others could have volunteered, the
    entry as its dice fell, and a typed line.
    """

    def __init__(self, location: Location, moment: ChoicePoint, typed: str | None) -> None:
        referee, entry = moment.referee(), moment.entry
        is_unknown = referee.rules.secret_stock and not moment.hands
        self.referee, self.origin, moves = (
            referee,
            moment.position,
            [] if is_unknown else moves_to_weigh(referee, entry),
        )
        self.is_barred = bool(moment.hands) and not moves and is_barred_card(referee, entry)
        if self.is_barred and isinstance(entry, Chose):
            moves = [entry, *decisions(referee, entry.actor)]
        start = starting_point(after(self.origin, entry), location.timeline.owed(location.at))
        turns = Referee(start.position).table.turns
        # An entry that ends a hand, such as its result, is valued in that hand and not in the next.
        if moment.hands and (moves or turns.over or turns.round != referee.table.turns.round):
            start = start_after(referee, entry)
        played, typed = (
            Choice(entry_text(entry, referee.rules), entry.actor, start, *moves[:1]),
            None if is_unknown else typed,
        )
        self.choices = [choice_of(referee, move) for move in moves] or [played]
        self.legal = len(self.choices)
        if moves and typed is None:
            volunteered = (move for move in decisions(referee, entry.actor, with_others=True) if move not in moves)
            self.choices += [choice_of(referee, move) for move in volunteered if move.actor != entry.actor]
        self.others = list(range(1, len(self.choices)))
        self.played = 0
        if moves and isinstance(moves[0], Chance):
            self.played, self.choices = len(self.choices), [*self.choices, played]
        if typed is not None:
            choice, texts = typed_choice(moment, typed), [each.text for each in self.choices[: self.legal]]
            self.others = [texts.index(choice.text) if choice.text in texts[1:] else len(self.choices)]
            self.choices += [choice] * (choice.text not in texts[1:])
        self.whose = [_player_concerned(choice, played, referee) for choice in self.choices]

    def seat(self, line: int) -> int:
        return self.origin.rules.players.index(self.whose[line])

    def declines(self, line: int) -> str:
        played, move = self.choices[0].move, self.choices[line].move
        return declined(self.referee, played, move) if played and move and line < self.legal else ""

    def label(self, line: int) -> str:
        deed = self.declines(line)
        return f"{self.whose[line]} does not {deed}" if deed else self.choices[line].text

    def reason(self, moment: ChoicePoint, line: int) -> str | None:
        """A move that was the only one needs no reason."""
        move, had_a_choice = self.choices[line].move, self.legal > 1 or self.whose[line] != self.whose[0]
        return reason_for(moment, move) if move and had_a_choice and not self.declines(line) else None

    def baseline(self, line: int) -> int:
        """A line with other faces is compared with the dice as they fell."""
        has_other_faces = (
            self.played and line != self.played and self.choices[line].text.startswith(self.choices[0].text)
        )
        return self.played if has_other_faces else 0
