"""What may be entered next. Legality is written once, here.

Each kind of offer checks an entry, and lists, samples and describes its own moves. `base.py` has what they share.
"""

from .base import ANYONE, Chance, Decision, Foul, Offer, Possible, move_behind, verb_of
from .choose import Choose, Fact, Order, Presumed, only_reported
from .draw import ANY_CARD, AnyCard, Draw, Pile
from .figures import Figures
from .hand import Card, Lack, Look, OfHand, Outcome, Reveal
from .named_dice import NO_KINDS, DieKinds, NamedDice, Names, face_of, kinds_of
from .roll import ANY_NUMBER, MISCOUNTED, Roll, Show
from .take import Take, as_faces
from .throw import Throw

__all__ = [
    "ANYONE", "ANY_CARD", "ANY_NUMBER", "MISCOUNTED", "NO_KINDS", "AnyCard", "Card", "Chance", "Choose", "Decision",
    "DieKinds", "Draw", "Fact", "Figures", "Foul", "Lack", "Look", "NamedDice", "Names", "OfHand", "Offer", "Order",
    "Outcome", "Pile", "Possible", "Presumed", "Reveal", "Roll", "Show", "Take", "Throw", "as_faces", "face_of",
    "kinds_of", "move_behind", "only_reported", "verb_of",
]  # fmt: skip
