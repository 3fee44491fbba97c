"""What events add up to. They apply no rule and refuse nothing, so every stored game can be read."""

from .decks import Deck
from .pools import Loan
from .table import Table
from .tracks import Item

__all__ = ["Deck", "Item", "Loan", "Table"]
