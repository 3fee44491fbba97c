"""Any other game: the table says what happened, and nobody referees."""

from .game import Freeform

__all__ = ["Freeform"]
