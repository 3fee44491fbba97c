"""Hearts, Spades and Oh Hell, card by card or by each hand's result, and Wizard by its results."""

from .hearts import Hearts
from .oh_hell import OhHell, Wizard
from .spades import Spades

__all__ = ["Hearts", "OhHell", "Spades", "Wizard"]
