"""Any other game: the table says what happened, and nobody referees."""

from .pad import Freeform

__all__ = ["Freeform"]
