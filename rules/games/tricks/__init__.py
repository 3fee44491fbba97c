"""Hearts, Spades, Oh Hell and Wizard, scored from each hand's bids and result."""

from .hearts import Hearts
from .oh_hell import OhHell, Wizard
from .spades import Spades

__all__ = ["Hearts", "OhHell", "Spades", "Wizard"]
