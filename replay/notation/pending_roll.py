"""Reading a line that ends in `roll` or `draw` with no faces or card: the choice to leave the rest to luck."""

import re
from typing import Literal, NamedTuple

from ...events.names import find_typed
from ...rules import RuleSet
from ...rules.offers import Chance
from ...rules.reader import unknown_actor
from ...rules.referee import Referee
from .text import clean

_PENDING_ROLL = re.compile(r"(?:(.*?)[\s:：,-]+)?(roll|draw)", re.IGNORECASE)
_NOTE = re.compile(r"(?:^|[\s:：])note\b", re.IGNORECASE)


class PendingRoll(NamedTuple):
    """`before` is the part of the line that holds entries. With none, the line may name an `actor`."""

    before: str
    actor: str | None
    verb: Literal["roll", "draw"]

    def offer(self, referee: Referee) -> Chance:
        """The offer that it takes up, once the entries before it have been made."""
        for offer in referee.offers:
            if isinstance(offer, Chance) and offer.verb == self.verb and self.actor in (None, offer.actor):
                return offer
        raise referee.not_now(self.actor or "The table", self.verb)


def read_pending_roll(line: str, rules: RuleSet) -> PendingRoll | None:
    """None for any other line. A rule set with its own reader has no such lines."""
    text = clean(line)
    found = _PENDING_ROLL.fullmatch(text)
    if found is None or rules.line_reader or "!" in text or "#" in text or _NOTE.search(text):
        return None
    before, verb = found[1] or "", "roll" if found[2].lower() == "roll" else "draw"
    if actor := find_typed(before, rules.everyone):
        return PendingRoll("", actor, verb)
    name, colon, _ = text.replace("：", ":").partition(":")
    if colon and not find_typed(name, rules.everyone):
        raise unknown_actor(name.strip(), rules.everyone)
    return PendingRoll(before, None, verb)
