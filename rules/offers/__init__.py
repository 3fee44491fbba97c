"""What may be entered next. Legality is written once, here.

Each kind of offer checks an entry, and lists, samples and describes its own moves. `base.py` has what they share.
"""

from .base import ANYONE, Chance, Decision, Foul, Offer, Possible, move_behind, verb_of
from .choose import Choose, Fact, Order, only_reported
from .draw import ANY_CARD, AnyCard, Draw, Pile
from .figures import Figures
from .roll import ANY_NUMBER, MISCOUNTED, Roll, Show
from .take import Take, as_faces

__all__ = [
    "ANYONE", "ANY_CARD", "ANY_NUMBER", "MISCOUNTED", "AnyCard", "Chance", "Choose", "Decision", "Draw", "Fact",
    "Figures", "Foul", "Offer", "Order", "Pile", "Possible", "Roll", "Show", "Take", "as_faces", "move_behind",
    "only_reported", "verb_of",
]  # fmt: skip
